// Turns the C files into modules, so that the package needs no file system.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

/** Every C file under a folder, by its path from there. */
function textsUnder(folder, prefix = '') {
  const paths = readdirSync(folder, { recursive: true }).map((path) => path.replaceAll('\\', '/'));
  const sorted = paths.filter((path) => /\.[ch]$/.test(path)).sort();
  return Object.fromEntries(sorted.map((path) => [prefix + path, readFileSync(`${folder}/${path}`, 'utf8')]));
}

function writeModule(name, records) {
  const lines = Object.entries(records).map(
    ([constant, texts]) => `export const ${constant}: Record<string, string> = ${JSON.stringify(texts, null, 2)};\n`,
  );
  writeFileSync(`src/${name}.generated.ts`, lines.join(''));
}

writeModule('headers', { headers: textsUnder('include'), freestandingHeaders: textsUnder('freestanding') });
writeModule('sources', { files: { ...textsUnder('source', 'source/'), ...textsUnder('system', 'system/') } });
