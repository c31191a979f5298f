import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig } from 'tsup';

const folder = '../../examples';
const examples = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  .filter((path) => /\.(c|in|jack|s|j|vm|asm|ir)$/.test(path) && !path.includes('node_modules'))
  .sort()
  .map((path) => [path.replaceAll('\\', '/'), readFileSync(`${folder}/${path}`, 'utf8')]);

export default defineConfig({
  entry: { page: 'src/page/main.ts', worker: 'src/worker/main.ts' },
  format: 'esm',
  platform: 'browser',
  target: 'es2023',
  publicDir: 'public',
  clean: true,
  minify: true,
  define: { EXAMPLE_FILES: JSON.stringify(Object.fromEntries(examples)) },
  esbuildOptions(options) {
    options.conditions = ['@callframe/source'];
  },
});
