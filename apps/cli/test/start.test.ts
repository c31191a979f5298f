import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { callframe, inRepository, scratchDirectory } from '#support';

const cwd = scratchDirectory();
writeFileSync(join(cwd, 'line.c'), 'int next(int n) { return n + __SIZEOF_INT__; }\n');

function listing(cache) {
  const env = { ...process.env, CALLFRAME_CACHE: cache };
  const { status, stdout, stderr } = callframe(['cc', '-S', 'line.c', '-o', '-'], { cwd, env });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return stdout;
}

it('compiles alike with its bytecode fresh, kept, damaged, cut short or impossible to keep', () => {
  const cache = join(cwd, 'cache');
  const expected = listing(cache);
  expect(expected).toContain('next:');
  const [entry] = readdirSync(cache).map((name) => join(cache, name));
  const bytes = readFileSync(entry);
  const flipped = bytes.map((byte, index) => (index > 1000 && index % 997 === 0 ? ~byte : byte));
  for (const content of [bytes, flipped, bytes.subarray(0, 5000)]) {
    writeFileSync(entry, content);
    expect(listing(cache)).toBe(expected);
  }
  expect(listing(join(cwd, 'line.c/cache'))).toBe(expected);
});

/** Large enough for the command to start Node again on a small machine. */
const PADDING = `/* ${'padding '.repeat(20_000)} */\n`;

it('gives the output, the diagnostics and the status of a long build', () => {
  writeFileSync(join(cwd, 'long.c'), `${PADDING}int next(int n) { return n + 1; }\n`);
  writeFileSync(join(cwd, 'wrong.c'), `${PADDING}int next(int n) { return m; }\n`);
  const built = callframe(['cc', '-S', 'long.c', '-o', '-'], { cwd });
  expect(built).toMatchObject({ status: 0, stderr: '', stdout: expect.stringContaining('next:') });
  const refused = callframe(['cc', '-c', 'wrong.c'], { cwd });
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining('wrong.c:2:26: error') });
});

it('ends a long build when it is told to, and writes nothing afterwards', async () => {
  const functions = Array.from({ length: 20_000 }, (_, index) => `int f${index}(int n) { return n * ${index}; }\n`);
  writeFileSync(join(cwd, 'first.c'), '#warning started\n');
  writeFileSync(join(cwd, 'many.c'), functions.join(''));
  const words = [inRepository('apps/cli/dist/cc.js'), '-O2', '-c', 'first.c', 'many.c'];
  const child = spawn(process.execPath, words, { cwd });
  await once(child.stderr, 'data');
  child.kill('SIGTERM');
  // The streams close only when every process that shares them has ended.
  expect(await once(child, 'close')).toEqual([null, 'SIGTERM']);
  expect(readdirSync(cwd)).not.toContain('many.o');
});
