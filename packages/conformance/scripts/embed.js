// Turns the files under cases/ into a module, so that the package needs no file system.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

const paths = readdirSync('cases', { recursive: true }).map((path) => path.replaceAll('\\', '/'));
const sources = paths.filter((path) => /\.(c|h|ir)$/.test(path)).sort();
const texts = Object.fromEntries(sources.map((path) => [path, readFileSync(`cases/${path}`, 'utf8')]));
writeFileSync(
  'src/files.generated.ts',
  `export const files: Record<string, string> = ${JSON.stringify(texts, null, 2)};\n`,
);
