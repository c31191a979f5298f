import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { linkSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { callframe, describeWith, inRepository, scratchDirectory } from '#support';

const cwd = scratchDirectory();
const CLI = inRepository('apps/cli/dist/cli.js');
const FILES = {
  'a.c': '#include "a.h"\nint one(void) { return 1; }\nint main(void) { return one() - 1; }',
  'a.h': 'int one(void);',
  'Loop.asm': '@32000\nD=A\n(DOWN)\nD=D-1\n@DOWN\nD;JGT\n(END)\n@END\n0;JMP\n',
  'Loop.tst': 'load Loop.asm, output-file Loop.out, compare-to Loop.out;',
  'Loop.out': '|expected|',
  'Port.asm': '@24577\nM=1\n',
  'Port.tst': 'load Port.asm; repeat 2 { ticktock; }',
  'broken.mjs': 'export default {',
};
for (const [name, text] of Object.entries(FILES)) writeFileSync(join(cwd, name), text);
const command = (line) => callframe(line.split(' '), { cwd });

describeWith(['linux'], 'on Linux', () => {
  linkSync(join(cwd, 'a.c'), join(cwd, 'hard'));
  symlinkSync('a.c', join(cwd, 'soft'));

  it.each([
    'build a.c -o a.h',
    'build a.c -o hard',
    'run a.c -o soft',
    'frames a.c -o a.c',
    'run Loop.asm --screen Loop.asm',
    'test Loop.tst --write-output',
  ])('`%s` replaces no input', (line) => {
    expect(command(line)).toMatchObject({ status: 2, stderr: expect.stringContaining('is also an input') });
    for (const [name, text] of Object.entries(FILES)) expect(readFileSync(join(cwd, name), 'utf8')).toBe(text);
  });

  it.each([
    ['callframe --help >/dev/full', 1, /^error: ENOSPC/],
    ['callframe build Loop.asm -o /dev/full', 1, /^error: ENOSPC/],
    ['callframe build Loop.asm -o missing/Loop.hack', 1, /^error: ENOENT.*missing\/Loop.hack/],
    ['callframe build missing.c 2>/dev/full', 1, /^$/],
    ['callframe build a.c -t ./broken.mjs', 2, /^error: .*cannot be loaded: SyntaxError/],
    ['ulimit -v 4000000; callframe run a.c', 1, /^error: .*ulimit -v/],
    ['ulimit -v 4000000; callframe run Loop.asm', 0, /^$/],
  ])('`%s` ends without a stack trace', (line, expected, message) => {
    const script = `node="$1" cli="$2"; callframe() { "$node" "$cli" "$@"; }; ${line}`;
    const { status, stderr } = spawnSync('sh', ['-c', script, 'sh', process.execPath, CLI], { cwd, encoding: 'utf8' });
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^ +at /m);
    expect(status).toBe(expected);
  });
});

it("gives a test script's program no ports", () => {
  expect(command('test Port.tst')).toMatchObject({ status: 1, stdout: expect.stringContaining('address 24577') });
});

it("keeps the playground's server alive through bad requests", async () => {
  const server = spawn(process.execPath, [CLI, 'playground']);
  try {
    const [site] = /http\S+/.exec(await once(server.stdout, 'data'));
    const statusOf = async (path, range) => (await fetch(site + path, { headers: range ? { range } : {} })).status;
    expect(await statusOf('', 'bytes=50-10')).toBe(416);
    expect(await statusOf('', 'bytes=99999999-')).toBe(416);
    expect(await statusOf('', 'bytes=-5')).toBe(206);
    for (const path of ['%', '%00', '..%2fcli.js', 'missing']) expect(await statusOf(path)).toBeGreaterThanOrEqual(400);
    expect(await statusOf('')).toBe(200);
  } finally {
    server.kill();
  }
});
