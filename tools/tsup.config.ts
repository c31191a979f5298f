import { defineConfig } from 'tsup';

// Each file directly in src/ is a command. They are bundled from the packages' sources, as the command line is.
export default defineConfig({
  entry: ['src/*.ts'],
  format: 'esm',
  target: 'es2023',
  removeNodeProtocol: false,
  clean: true,
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
  esbuildOptions(options) {
    options.conditions = ['@callframe/source'];
  },
});
