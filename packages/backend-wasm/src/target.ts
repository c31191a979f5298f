import type { Target } from '@callframe/driver';
import { cLibrary } from '@callframe/libc';
import { wasm } from './backend.ts';
import { loadWasi } from './run/process.ts';
import { files, version } from './system.generated.ts';

const portable = cLibrary('imported');

/**
 * V8 moves a function to its optimising tier only at its next call, so a long loop in `main` would never get there.
 * And Node 20 crashes if it collects garbage during one of its fast calls into WASI.
 */
const NODE_FLAGS = ['--no-liftoff', '--no-turbo-fast-api-calls', '--no-warnings'];

/** Runs the module named by its first argument on Node's own WASI, with every file in reach, as a native program has. */
const NODE_RUNNER = `
const { WASI } = require('node:wasi');
const args = process.argv.slice(1);
const wasi = new WASI({ version: 'preview1', args, env: { ...process.env, PWD: process.cwd() }, preopens: { '/': '/' } });
WebAssembly.instantiate(require('node:fs').readFileSync(args[0]), wasi.getImportObject())
  .then(({ instance }) => { process.exitCode = wasi.start(instance); });`;

/** The backend with the C library over WASI, and a way to run what it makes. This is what `-t` loads. */
export const target: Target = {
  backend: wasm,
  library: {
    ...portable,
    async loadSources() {
      const shared = await portable.loadSources();
      const units = Object.keys(files).filter((path) => path.endsWith('.c'));
      return { units: [...shared.units, ...units], files: { ...shared.files, ...files } };
    },
  },
  version,
  uninterruptible: true,
  load: (program, options) => loadWasi(program.files[0].bytes, { symbols: program.symbols, ...options }),
  nativeCommand: (path) => ['node', ...NODE_FLAGS, '-e', NODE_RUNNER, '--', path],
};
