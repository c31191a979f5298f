import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { callframe, scratchDirectory } from '#support';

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
