import { cp } from 'node:fs/promises';
import { defineConfig } from 'tsup';

// The command is bundled from the packages' sources: it then installs alone, starts quickly, and has enum members
// inlined across packages. Dynamic imports become chunks, so a run loads only the targets that it uses.
export default defineConfig({
  entry: ['src/cli.ts', 'src/cc.ts'],
  format: 'esm',
  target: 'es2023',
  removeNodeProtocol: false,
  clean: true,
  minifySyntax: true,
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
  onSuccess: () => cp('../playground/dist', 'dist/playground', { recursive: true }),
  esbuildOptions(options) {
    options.conditions = ['@callframe/source'];
  },
});
