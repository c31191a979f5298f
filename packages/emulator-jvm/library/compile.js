// Compiles the part of the class library that is written in Java, and stores the classes in a module. That module is
// committed, so that building needs no JDK. Run `node library/compile.js` in this package after changing a .java file.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('.', import.meta.url));
const modulePath = join(root, '../src/library/compiled-classes.ts');
const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => path.endsWith(ending))
    .sort();

const sources = filesIn(root, '.java').map((path) => join(root, path));
const texts = sources.map((path) => readFileSync(path, 'utf8').replaceAll('\r\n', '\n'));
const hash = createHash('sha256').update(texts.sort().join('')).digest('hex').slice(0, 16);

if (process.argv.includes('--check')) {
  if (!readFileSync(modulePath, 'utf8').includes(hash)) throw new Error('the compiled classes are out of date');
} else {
  const output = mkdtempSync(join(tmpdir(), 'callframe-'));
  const options = ['--patch-module', `java.base=${root}`, '-g:none', '-nowarn', '-d', output];
  execFileSync('javac', [...options, ...sources], { stdio: 'inherit' });
  const entries = filesIn(output, '.class').map((path) => {
    const name = path.replaceAll('\\', '/').replace('.class', '');
    return `  '${name}':\n    '${readFileSync(join(output, path), 'base64')}',\n`;
  });
  rmSync(output, { recursive: true });
  writeFileSync(
    modulePath,
    `// Written by library/compile.js, from sources with the hash ${hash}.\n\n/** Class files in base 64, by name. */
export const COMPILED_CLASSES: Readonly<Record<string, string>> = {\n${entries.join('')}};\n`,
  );
}
