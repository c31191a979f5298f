import { readFileSync } from 'node:fs';
import { UsageError } from '../report.ts';

const DEEPEST = 64;
const WORD = /(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\\.|\S)+/gs;
const QUOTING = /\\(.)|"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'/gs;

/** Replaces each `@FILE` with the words in the file, quoted as gcc has them. The files' paths are added to `read`. */
export function expandResponseFiles(words: readonly string[], read: string[], depth = 0): string[] {
  return words.flatMap((word) => {
    if (!word.startsWith('@')) return word;
    if (depth === DEEPEST) throw new UsageError(`response files are nested more than ${DEEPEST} deep at ${word}`);
    read.push(word.slice(1));
    const text = new TextDecoder().decode(readFileSync(word.slice(1)));
    if (text.includes('\0')) throw new UsageError(`the response file ${word.slice(1)} must be in UTF-8`);
    const unquoted = (text.match(WORD) ?? []).map((each) =>
      each.replace(QUOTING, (_, escaped, double, single) => escaped ?? (double ?? single).replace(/\\(.)/gs, '$1')),
    );
    return expandResponseFiles(unquoted, read, depth + 1);
  });
}
