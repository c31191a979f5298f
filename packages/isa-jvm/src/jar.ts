import { compileError } from '@callframe/ir/diagnostics';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';

/** A JAR's classes and its entry point, by internal names such as `com/example/Main`. */
export interface Jar {
  readonly mainClass?: string;
  readonly classes: ReadonlyMap<string, Uint8Array>;
  /** Packages that `java -jar` opens to the program's reflection, such as `java.base/java.io`. */
  readonly opens?: readonly string[];
}

const MANIFEST = 'META-INF/MANIFEST.MF';
const MOST_UNPACKED_BYTES = 1 << 30;
/** A manifest's lines have at most 72 bytes, and a character takes up to four. */
const MANIFEST_LINE = /[ -~]{1,70}|.{1,17}/gu;

/** Packs a JAR. The same content always gives the same bytes. */
export function writeJar({ mainClass, classes, opens = [] }: Jar, compresses = true): Uint8Array {
  const headers = ['Manifest-Version: 1.0', ...(mainClass ? [`Main-Class: ${mainClass.replaceAll('/', '.')}`] : [])];
  if (opens.length > 0) headers.push(`Add-Opens: ${opens.join(' ')}`);
  const manifest = headers.map((header) => `${header.match(MANIFEST_LINE)?.join('\r\n ')}\r\n`).join('');
  const files: Record<string, Uint8Array> = { [MANIFEST]: strToU8(`${manifest}\r\n`) };
  for (const [name, bytes] of classes) files[`${name}.class`] = bytes;
  // Zip files hold local time, so a local date is the one that is stored alike everywhere.
  return zipSync(files, { mtime: new Date(2000, 0, 1), level: compresses ? 4 : 0 });
}

/** Whether the bytes start as a zip file does. */
export function isJar(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b;
}

/** Unpacks a JAR's classes, leaving other files out. Throws a `CompileError` if it is damaged. */
export function readJar(bytes: Uint8Array): Jar {
  const { [MANIFEST]: manifest, ...files } = unpack(bytes);
  const headers = manifest ? strFromU8(manifest).replace(/(\r\n?|\n) /g, '') : '';
  return {
    mainClass: /^Main-Class: *(\S+)/im.exec(headers)?.[1].replaceAll('.', '/'),
    classes: new Map(Object.entries(files).map(([name, content]) => [name.slice(0, -'.class'.length), content])),
  };
}

function unpack(bytes: Uint8Array): Record<string, Uint8Array> {
  const smallestEntry = 46;
  let entries = 0;
  let unpacked = 0;
  try {
    return unzipSync(bytes, {
      filter: ({ name, originalSize }) => {
        if (++entries * smallestEntry > bytes.length) throw new Error('it lists more files than it has room for');
        if (name !== MANIFEST && !name.endsWith('.class')) return false;
        unpacked += originalSize;
        if (unpacked > MOST_UNPACKED_BYTES) throw new Error('its classes would unpack to more than 1 GiB');
        return true;
      },
    });
  } catch (thrown) {
    throw compileError('malformed-jar', `the JAR is damaged: ${thrown instanceof Error ? thrown.message : thrown}`);
  }
}
