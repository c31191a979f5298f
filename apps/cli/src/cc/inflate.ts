// The bundler puts this in the place of the linker's portable inflater, which builds its tables at every start.
import { inflateSync } from 'node:zlib';

export function unzlibSync(bytes: Uint8Array, { out }: { out: Uint8Array }): Uint8Array {
  return inflateSync(bytes, { maxOutputLength: out.length });
}
