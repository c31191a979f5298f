/** Collects the names of an ELF string table. */
export class StringTable {
  private readonly names: string[] = [''];
  private size = 1;

  /** Gives the offset of the name in the table. */
  add(name: string): number {
    if (name === '') return 0;
    const offset = this.size;
    this.names.push(name);
    this.size += (/\P{ASCII}/u.test(name) ? new TextEncoder().encode(name).length : name.length) + 1;
    return offset;
  }

  finish(): Uint8Array {
    return new TextEncoder().encode(`${this.names.join('\0')}\0`);
  }
}

/** Looks names up by offset in a table of zero-terminated strings. */
export function stringReader(table: Uint8Array): (offset: number) => string {
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  const text = `${decoder.decode(table)}\0`;
  // Where each byte became one character, slicing one string is much quicker than decoding each name.
  if (text.length === table.length + 1) return (offset) => text.slice(offset, text.indexOf('\0', offset));
  return (offset) => decoder.decode(table.subarray(offset, table.indexOf(0, offset)));
}
