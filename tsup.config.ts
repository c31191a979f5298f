import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { defineConfig } from 'tsup';

// Every library builds with this file. Its entry points are the source files that its `exports` name.
const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const entry = Object.values<Record<string, string>>(exports).map((conditions) => conditions['@callframe/source']);

// tsup's own `dts` does not work with TypeScript 7. Types are checked by `npm run check`, not here.
const declare = [
  'tsc --ignoreConfig --declaration --emitDeclarationOnly --noCheck --stripInternal --rootDir src --outDir dist',
  '--strict --module nodenext --target es2023 --lib es2023,webworker --types node',
  ...entry,
].join(' ');

export default defineConfig({
  entry,
  format: 'esm',
  target: 'es2023',
  removeNodeProtocol: false,
  sourcemap: true,
  clean: true,
  onSuccess: async () => void execSync(declare, { stdio: 'inherit' }),
});
