import { EXTENSION_HANDLE, Request } from './extension.ts';

/**
 * V8 moves a function to its optimising tier only at its next call, so a long loop in `main` would never get there.
 * And Node 20 crashes if it collects garbage during one of its fast calls into WASI.
 */
const FLAGS = ['--no-liftoff', '--no-turbo-fast-api-calls', '--no-warnings'];

/**
 * Runs the module named by its first argument on Node's own WASI, with every file in reach, as a native program has.
 * Node does not tell which file a handle stands for, so of extension.ts this answers only what needs no open file.
 */
const RUNNER = `
const fs = require('node:fs');
const { WASI } = require('node:wasi');
const args = process.argv.slice(1);
const wasi = new WASI({ version: 'preview1', args, env: { ...process.env, PWD: process.cwd() }, preopens: { '/': '/' } });
const calls = wasi.wasiImport;
const mask = process.umask();
const answers = {
  ${Request.AskCreationMask}: () => mask,
  ${Request.SetNextPermissions}: (_, permissions) => void process.umask(~permissions & 0o777),
  ${Request.AskMode}: (path) => fs.lstatSync(path).mode,
  ${Request.SetPermissions}: fs.chmodSync,
  ${Request.AskAccess}: fs.accessSync,
};
const errors = { EACCES: 2, ELOOP: 32, ENOENT: 44, ENOTDIR: 54, EROFS: 69, EPERM: 63 };
let memory;
function fd_advise(handle, address, request, advice) {
  if (handle !== ${EXTENSION_HANDLE} || !answers[request]) return calls.fd_advise(handle, address, request, advice);
  const record = new Int32Array(memory.buffer, Number(address), 6);
  const [, , , subject, size, detail] = record;
  record[0] = subject !== 0 || request <= ${Request.SetNextPermissions};
  try {
    if (record[0]) record[1] = answers[request](Buffer.concat([Buffer.from('/'), Buffer.from(memory.buffer, subject, size)]), detail);
    return 0;
  } catch ({ code }) {
    return errors[code] ?? errors.EPERM;
  }
}
WebAssembly.instantiate(fs.readFileSync(args[0]), { wasi_snapshot_preview1: { ...calls, fd_advise } })
  .then(({ instance }) => { memory = instance.exports.memory; process.exitCode = wasi.start(instance); });`;

/** The command that runs a module outside Callframe. */
export const nodeCommand = (path: string): string[] => ['node', ...FLAGS, '-e', RUNNER, '--', path];
