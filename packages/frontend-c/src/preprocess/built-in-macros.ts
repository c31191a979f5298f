import type { Spelling } from '../source/spellings.ts';
import type { Unit } from '../source/unit.ts';
import type { Lexer } from './lexer.ts';
import { type Macro, MacroReader } from './macro.ts';

const UNDERSCORE = 95;
const DIRECTIVE = '#define ';

/**
 * The compiler's own macros. There are hundreds and a file uses few, so each is read only once its name has been met.
 * `text` is ASCII, and has only `#define` lines for names that start with an underscore. `lexer` reads the same text.
 */
export class BuiltInMacros {
  private readonly reader: MacroReader;

  constructor(
    private readonly unit: Unit,
    private readonly text: string,
    private readonly lexer: Lexer,
  ) {
    this.reader = new MacroReader(unit);
    lexer.inDirective = true;
  }

  names(): Spelling[] {
    return Array.from(this.text.matchAll(/^#define (\w+)/gm), ([, name]) => this.unit.spellings.of(name));
  }

  read(name: Spelling): Macro | undefined {
    const { text, lexer, unit } = this;
    if (unit.spellings.bytes(name)[0] !== UNDERSCORE) return undefined;
    const start = DIRECTIVE + unit.spellings.text(name);
    for (let at = text.indexOf(start); at >= 0; at = text.indexOf(start, at + 1)) {
      if (!' (\n'.includes(text[at + start.length])) continue;
      lexer.moveTo(at + DIRECTIVE.length);
      lexer.next();
      const { position } = lexer;
      const line = lexer.restOfLine();
      line.push(lexer.next(), lexer.position);
      return this.reader.read(line, position);
    }
    return undefined;
  }
}
