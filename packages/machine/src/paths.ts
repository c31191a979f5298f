/*
 * A POSIX file name is any string of bytes, while the `FileSystem` contract takes text. So that two names stay two
 * files, a byte that is not part of a UTF-8 character becomes a lone surrogate, U+DC00 plus the byte, which no valid
 * text contains. This is the "surrogate escape" of Python's PEP 383.
 */

const ESCAPE = 0xdc00;

/** A UTF-8 character of several bytes (RFC 3629, section 4), or else one stray byte. */
const NON_ASCII =
  /([\xc2-\xdf]|\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef][\x80-\xbf]|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf])[\x80-\xbf]|[\x80-\xff]/g;

/** The text that stands for a guest's path. `encodePath` gives the same bytes back, whatever they are. */
export function decodePath(bytes: Uint8Array): string {
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  return Array.from(bytes, (byte) => String.fromCharCode(byte))
    .join('')
    .replace(NON_ASCII, (found) =>
      found.length === 1
        ? String.fromCharCode(ESCAPE + found.charCodeAt(0))
        : decoder.decode(Uint8Array.from(found, (byte) => byte.charCodeAt(0))),
    );
}

/** The bytes of a path, or of a name that a `FileSystem` gave. */
export function encodePath(path: string): Uint8Array {
  const encoder = new TextEncoder();
  // Splitting at a captured pattern puts the escapes at the odd indices.
  const pieces = path.split(/([\udc80-\udcff])/u);
  return Uint8Array.from(
    pieces.flatMap((piece, index) => (index % 2 ? piece.charCodeAt(0) - ESCAPE : [...encoder.encode(piece)])),
  );
}
