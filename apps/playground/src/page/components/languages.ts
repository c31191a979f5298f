import { StreamLanguage } from '@codemirror/language';
import { c, clike } from '@codemirror/legacy-modes/mode/clike';
import { simpleMode } from '@codemirror/legacy-modes/mode/simple-mode';
import type { Extension } from '@codemirror/state';

function words(list: string): Record<string, boolean> {
  return Object.fromEntries(list.split(' ').map((word) => [word, true]));
}

const jack = clike({
  name: 'jack',
  keywords: words('class constructor function method field static var let do if else while return this'),
  types: words('int char boolean void'),
  atoms: words('true false null'),
});

/** IR and the assembly languages: a line is a label, a directive or an operation with operands. */
function lineByLine(comment: RegExp): Extension {
  return StreamLanguage.define(
    simpleMode({
      start: [
        { regex: comment, token: 'comment' },
        { regex: /"(?:[^\\"]|\\.)*"?/, token: 'string' },
        { regex: /\s*(?:[\w.$]+:|\([\w.$:]+\))/, token: 'def', sol: true },
        { regex: /\s*[a-z.][\w.-]*/, token: 'keyword', sol: true },
        { regex: /= [a-z]\w*/, token: 'keyword' },
        { regex: /-?\d\w*/, token: 'number' },
        { regex: /[%@\w.$]+/, token: 'variable' },
      ],
    }),
  );
}

const LANGUAGES: Readonly<Record<string, Extension>> = {
  c: StreamLanguage.define(c),
  h: StreamLanguage.define(c),
  jack: StreamLanguage.define(jack),
  ir: lineByLine(/\s*;.*/),
  j: lineByLine(/(?:^|\s+);.*/),
  s: lineByLine(/\s*#.*/),
  vm: lineByLine(/\s*\/\/.*/),
  asm: lineByLine(/\s*\/\/.*/),
};

export function languageOf(fileName: string): Extension {
  const ending = fileName.replace(/.*\./, '');
  return Object.hasOwn(LANGUAGES, ending) ? LANGUAGES[ending] : [];
}
