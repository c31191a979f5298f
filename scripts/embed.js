// Writes a module that holds the text of source files, so that a package needs no file system. Run in a package:
//
//   node ../../scripts/embed.js MODULE CONSTANT=FOLDER[,FOLDER…] …
//
// A folder that ends in `/` is left out of its files' names. The module also exports a `version`: turbo's hash, which
// covers every package that this one depends on, and so changes whenever a compiled library may.
import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

function textsUnder(folder) {
  const paths = readdirSync(folder, { recursive: true }).map((path) => path.replaceAll('\\', '/'));
  const prefix = folder.endsWith('/') ? '' : `${folder}/`;
  const sources = paths.filter((path) => /\.(c|h|ir|jack|txt)$/.test(path)).sort();
  return sources.map((path) => [prefix + path, readFileSync(`${folder}/${path}`, 'utf8')]);
}

const [name, ...records] = process.argv.slice(2);
const lines = records.map((record) => {
  const [constant, folders] = record.split('=');
  const texts = Object.fromEntries(folders.split(',').flatMap(textsUnder));
  return `export const ${constant}: Record<string, string> = ${JSON.stringify(texts, null, 2)};\n`;
});
const version = `export const version = '${process.env.TURBO_HASH ?? randomUUID()}';\n`;
writeFileSync(`src/${name}.generated.ts`, [...lines, version].join(''));
