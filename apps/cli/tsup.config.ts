import { randomUUID } from 'node:crypto';
import { cp, writeFile } from 'node:fs/promises';
import { defineConfig, type Options } from 'tsup';

// The command is bundled from the packages' sources: it then installs alone, starts quickly, and has enum members
// inlined across packages.
const conditions = ['@callframe/source'];
const common: Options = {
  target: 'es2023',
  removeNodeProtocol: false,
  minifySyntax: true,
  esbuildOptions: (options) => Object.assign(options, { conditions }),
};
const commonJs: Options = { ...common, format: 'cjs', outExtension: () => ({ js: '.js' }) };

/** A script that src/start/start-tool.ts runs. Each of its modules is initialised when it is first imported. */
function toolScript(name: string, leftOut: readonly RegExp[]): Options {
  return {
    ...commonJs,
    entry: { [name]: 'src/cc/tools.ts' },
    external: [/\/import-module\.ts$/, ...leftOut],
    define: { 'import.meta.url': 'scriptUrl' },
    minifyWhitespace: true,
    banner: { js: "(function (module, require, scriptUrl) { 'use strict';" },
    footer: { js: '})' },
    esbuildOptions: (options) =>
      Object.assign(options, {
        conditions,
        alias: { 'fflate/browser': './src/cc/inflate.ts' },
        supported: { 'dynamic-import': false, 'template-literal': false },
      }),
  };
}

export default defineConfig([
  // Dynamic imports become chunks, so a run loads only the targets that it uses.
  {
    ...common,
    entry: ['src/main.ts'],
    format: 'esm',
    outExtension: () => ({ js: '.mjs' }),
    clean: ['!{cli,cc,ld,ar,ranlib,tools,native-tools}.js', '!package.json'],
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
    async onSuccess() {
      await cp('../playground/dist', 'dist/playground', { recursive: true });
      await writeFile('dist/playground/package.json', '{ "type": "module" }\n');
      await writeFile('dist/package.json', '{ "type": "commonjs" }\n');
    },
  },
  // The commands' own files are small, and CommonJS, which Node starts sooner.
  {
    ...commonJs,
    entry: ['src/start/{cli,cc,ld,ar,ranlib}.ts'],
    define: { BUILD_NAME: JSON.stringify(process.env.TURBO_HASH ?? randomUUID()) },
  },
  toolScript('tools', []),
  // Half the size, for `cc` with an x86 target and for `ar`: it has no other target, no emulator and no other command.
  toolScript('native-tools', [
    /^\.\/(jvm|hack\/target)\.ts$/,
    /^@callframe\/(emulator-|frontend-jack)/,
    /\/build-or-run\.ts$/,
    /^import-meta-resolve$/,
  ]),
]);
