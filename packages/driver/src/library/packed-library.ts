// A compiled library as one run of bytes: a line of JSON that lists the entries, and then their contents. A build reads
// a few of the entries, and decodes nothing else.

interface Contents {
  /** The `version` of the target that it was made for. */
  readonly version: string;
  /** The library's source files. */
  readonly units: readonly string[];
  /** By name, where each entry starts and ends, counted from the end of the line. */
  readonly entries: Readonly<Record<string, readonly [start: number, end: number]>>;
}

export function packLibrary(
  version: string,
  units: readonly string[],
  entries: ReadonlyMap<string, Uint8Array>,
): Uint8Array {
  const places: Record<string, [number, number]> = {};
  let size = 0;
  for (const [name, { length }] of entries) {
    places[name] = [size, size + length];
    size += length;
  }
  const line = new TextEncoder().encode(`${JSON.stringify({ version, units, entries: places } satisfies Contents)}\n`);
  const bytes = new Uint8Array(line.length + size);
  bytes.set(line);
  for (const [name, entry] of entries) bytes.set(entry, line.length + places[name][0]);
  return bytes;
}

export class PackedLibrary {
  readonly contents: Contents;
  private readonly body: Uint8Array;

  constructor(bytes: Uint8Array) {
    const lineEnd = bytes.indexOf('\n'.charCodeAt(0));
    this.contents = JSON.parse(new TextDecoder().decode(bytes.subarray(0, lineEnd)));
    this.body = bytes.subarray(lineEnd + 1);
  }

  entry(name: string): Uint8Array {
    return this.body.subarray(...this.contents.entries[name]);
  }
}
