import { readFileSync } from 'node:fs';
import { defineConfig } from 'tsup';

// Every library builds with this file. Its entry points are the source files that its `exports` name.
const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));

export default defineConfig({
  entry: Object.values<Record<string, string>>(exports).map((conditions) => conditions['@callframe/source']),
  format: 'esm',
  target: 'es2023',
  removeNodeProtocol: false,
  sourcemap: true,
  clean: true,
});
