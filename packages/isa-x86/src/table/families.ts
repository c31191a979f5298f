/** Repeats rows for each of some names, which are numbered from 0. */
export function family(names: string, rows: (name: string, number: number) => string): string {
  return names.split(' ').map(rows).join('\n');
}

/** Repeats rows for each `name:opcode` pair. */
export function opcodes(pairs: string, rows: (name: string, opcode: string) => string): string {
  return pairs
    .split(/\s+/)
    .map((pair) => rows(pair.slice(0, -3), pair.slice(-2)))
    .join('\n');
}

export function hex(byte: number): string {
  return byte.toString(16).toUpperCase().padStart(2, '0');
}
