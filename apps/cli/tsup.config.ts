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
  define: { BUILD_NAME: JSON.stringify(process.env.TURBO_HASH ?? randomUUID()) },
  esbuildOptions: (options) => Object.assign(options, { conditions }),
};
const commonJs: Options = { ...common, format: 'cjs', outExtension: () => ({ js: '.js' }) };

/**
 * Rewrites each enum as an object literal. The bundler builds one with two assignments for each member, and since each
 * of those runs only once, it takes V8's slowest path: the mnemonics of x86 alone would cost 2.5 ms at every start.
 */
function withLiteralEnums(code: string): string {
  const ENUM = /\(([\w$]+)=>\(((?:\1\[\1\.\w+=[-\de]+\]="\w+",)+)\1\)\)\([\w$]+\|\|\{\}\)/g;
  const MEMBER = /[\w$]+\[[\w$]+\.(\w+)=([-\de]+)\]="\w+"/g;
  const asProperties = (_: string, name: string, value: string) => `${name}:${value},"${Number(value)}":"${name}"`;
  return code.replace(ENUM, (_, _parameter, members) => `({${members.replace(MEMBER, asProperties)}})`);
}

/** A script that src/start/start-tool.ts runs. Each of its modules is initialised when it is first imported. */
function toolScript(name: string, leftOut: readonly RegExp[]): Options {
  return {
    ...commonJs,
    entry: { [name]: 'src/cc/tools.ts' },
    external: [/\/import-module\.ts$/, /\/sources\.generated\.ts$/, ...leftOut],
    define: { ...common.define, 'import.meta.url': 'scriptUrl' },
    minifyWhitespace: true,
    plugins: [{ name: 'literal-enums', renderChunk: (code) => ({ code: withLiteralEnums(code) }) }],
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
    clean: ['!{cli,cc,ld,ar,ranlib,tools,native-tools,library-sources}.js', '!package.json'],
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
  },
  toolScript('tools', []),
  // A third of the size, for `cc` with an x86 target and for `ar`: it has no other target, no emulator and no other command.
  {
    ...toolScript('native-tools', [
      /^\.\/(jvm|hack\/target)\.ts$/,
      /^@callframe\/(emulator-|frontend-jack)/,
      /\/build-or-run\.ts$/,
      /^import-meta-resolve$/,
    ]),
    minifyIdentifiers: true,
  },
  // The scripts leave out the C library's text, which few runs need.
  { ...commonJs, entry: { 'library-sources': '../../packages/libc/src/sources.generated.ts' } },
]);
