// Helps the table to say once what several rows share.

export function hex(word: number): string {
  return (word >>> 0).toString(16).padStart(8, '0');
}

/** Repeats rows for each line of a smaller table, whose first column is a name and whose last is an encoding. */
export function each(
  table: string,
  rows: (name: string, bits: (more: number) => string, rest: string[]) => string,
): string {
  const lines = table.trim().split(/\s*[\n;]\s*/);
  return lines
    .map((line) => {
      const [name, ...rest] = line.split(/ +/);
      const encoding = Number.parseInt(rest.pop() ?? '', 16);
      return rows(name, (more) => hex(encoding + more), rest);
    })
    .join('\n');
}
