import type { SourcePosition } from '../model/details.ts';
import type { Scanner } from './scanner.ts';

/** Reads `!"file":line:column:length`, if it is next. After `in @function` may come the position of the inlined call. */
export function parsePosition(scanner: Scanner, defaultFile: string): SourcePosition | undefined {
  const chain: SourcePosition[] = [];
  while (scanner.accept('!')) {
    let file = defaultFile;
    if (scanner.token[0] === '"') {
      file = scanner.string();
      scanner.expect(':');
    }
    const line = scanner.integer();
    scanner.expect(':');
    const column = scanner.integer();
    const length = scanner.accept(':') ? scanner.integer() : undefined;
    const inlined = scanner.accept('in') ? { function: scanner.name('@') } : undefined;
    chain.push({ file, line, column, length, inlined });
    if (!inlined) break;
  }
  return chain.reduceRight<SourcePosition | undefined>(
    (at, position) => (position.inlined ? { ...position, inlined: { ...position.inlined, at } } : position),
    undefined,
  );
}
