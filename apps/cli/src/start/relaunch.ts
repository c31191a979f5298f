/*
 * Node gives V8 four threads for optimising and collecting, however few cores there are. In a long build they are all busy,
 * and on a small machine they take a fifth of the compiler's own time from it. Their number can be set only when Node
 * starts, so such a build starts it again.
 */

/** These leave one core to the main thread, and put off full collections, which find little garbage in a build. */
const NODE_OPTIONS = ['--v8-pool-size=0', '--initial-old-space-size=200'];
const USUAL_POOL_SIZE = 4;

/** Whether a second start would gain. Options that were given to Node itself are a sign that it should not be made. */
export function shouldRelaunch(words: readonly string[]): boolean {
  // A child would not inherit the file that a path such as /dev/fd/63 names.
  if (process.execArgv.length > 0 || words.some((word) => word.includes('/fd/'))) return false;
  return (require('node:os') as typeof import('node:os')).availableParallelism() <= USUAL_POOL_SIZE;
}

/** Runs this command in a child, and ends as that does. */
export function relaunch(): void {
  const { spawn } = require('node:child_process') as typeof import('node:child_process');
  const child = spawn(process.execPath, [...NODE_OPTIONS, ...process.argv.slice(1)], { stdio: 'inherit' });
  for (const signal of ['SIGHUP', 'SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
  child.on('exit', (status, signal) => {
    if (!signal) process.exit(status);
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  });
}
