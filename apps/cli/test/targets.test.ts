import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { callframe, inRepository, scratchDirectory } from '#support';

const cwd = scratchDirectory();
const command = (line) => callframe(line.split(' '), { cwd });
writeFileSync(join(cwd, 'a.c'), 'int main(void) { return 5; }');

/** A package that exports only `import`, whose backend emits the settings that it was given. */
const folder = join(cwd, 'node_modules/@callframe/backend-echo');
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, 'package.json'), JSON.stringify({ type: 'module', exports: { import: './echo.js' } }));
writeFileSync(
  join(folder, 'echo.js'),
  `import pocket from '${pathToFileURL(inRepository('examples/target/pocket.js'))}';
  const settings = {
    loud: { kind: 'switch', description: 'shout' },
    syntax: { kind: 'choice', choices: ['plain', 'att'], description: 'spelling' },
    tag: { kind: 'list', placeholder: 'word', description: 'a mark' },
    inner: { kind: 'switch', hidden: true, description: 'not a flag' },
  };
  const compile = (_, { settings }) =>
    ({ kind: 'exe', files: [{ name: 'a', bytes: Buffer.from(JSON.stringify(settings)) }], frames: [] });
  export default { load: pocket.load, backend: { ...pocket.backend, name: 'echo', settings, compile } };`,
);

describe("a target's flags", () => {
  it("reach a third party's backend, before or after -t", () => {
    const { stdout } = command('build --tag one --loud a.c -t echo --tag=two --syntax plain -o -');
    expect(JSON.parse(stdout)).toEqual({ tag: ['one', 'two'], loud: true, syntax: 'plain' });
  });

  it('are in the help', () => {
    expect(command('build -t @callframe/backend-echo --help').stdout).toMatch(
      /--tag <word> +a mark \(echo\)[\s\S]*--class/,
    );
  });

  it.each([
    ['build a.c -t jvm --syntax att', '--syntax is not an option of jvm'],
    ['run a.c --console screen', '--console is not an option of x86-64'],
    ['frames a.c -t hack,jvm --debug-frames', '--debug-frames is not an option of hack or jvm'],
    ['build a.c -t echo,x86-32 --syntax plain', 'takes intel or att, not "plain"'],
    ['build a.c -t echo --inner', "unknown option '--inner'"],
    ['build a.c -t jvm,', "unknown target ''"],
  ])('are checked in `%s`', (line, message) => {
    expect(command(line)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});

describe('a list of targets', () => {
  it('is built into a folder, each with the flags that it has', () => {
    expect(command('build a.c -t x86-32,hack,jvm --emit asm --syntax att -o listings').stderr).toBe('');
    expect(readdirSync(join(cwd, 'listings')).sort()).toEqual(['a-hack.asm', 'a-jvm.j', 'a-x86-32.s']);
  });

  it('is compared, and may have the short name of a package that is installed beside the command', () => {
    expect(command('run a.c -t wasm,hack')).toMatchObject({
      status: 5,
      stderr: expect.stringContaining('All 2 targets agree'),
    });
  });
});

it('runs a Jack program that was saved as IR text', () => {
  callframe(['build', inRepository('examples/jack/queens'), '--emit', 'ir'], { cwd });
  expect(command('run queens.ir -t hack --screen -').stdout).toContain('6 queens: 4');
});

it('builds a library without main', async () => {
  writeFileSync(join(cwd, 'lib.c'), 'int twice(int n) { return 2 * n; }');
  expect(command('build lib.c --library -t wasm,x86-64 -o libraries').stderr).toBe('');
  expect(readdirSync(join(cwd, 'libraries')).sort()).toEqual(['lib-wasm.wasm', 'lib-x86-64.o']);
  const module = new WebAssembly.Module(readFileSync(join(cwd, 'libraries/lib-wasm.wasm')));
  expect(WebAssembly.Module.exports(module).map(({ name }) => name)).toContain('twice');
});
