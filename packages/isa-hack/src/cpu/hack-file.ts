import { ROM_SIZE } from '../memory-map.ts';
import { type HackSource, quote, SourceLines } from '../source-lines.ts';

/** The text of a `.hack` file: each word as a line of 16 binary digits. */
export function printHackFile(words: Uint16Array): string {
  return Array.from(words, (word) => `${word.toString(2).padStart(16, '0')}\n`).join('');
}

/** The words of a `.hack` file. Throws a `CompileError`. */
export function parseHackFile(file: HackSource): Uint16Array {
  const source = new SourceLines(file);
  const words: number[] = [];
  source.lines.forEach((line, index) => {
    const digits = line.trim();
    if (!digits) return;
    if (!/^[01]{16}$/.test(digits)) {
      source.report('syntax', `expected 16 binary digits, not ${quote(digits)}`, source.range(index));
    } else if (words.length === ROM_SIZE) {
      source.report('rom-overflow', `the ROM holds only ${ROM_SIZE} instructions`, source.range(index));
    }
    source.finish();
    words.push(Number.parseInt(digits, 2));
  });
  source.finish();
  return Uint16Array.from(words);
}
