// Turns the OS's files into a module, so that the package needs no file system.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

const files = Object.fromEntries(readdirSync('os').map((name) => [name, readFileSync(`os/${name}`, 'utf8')]));
const text = `export const files: Record<string, string> = ${JSON.stringify(files, null, 2)};\n`;
writeFileSync('src/os/files.generated.ts', text);
