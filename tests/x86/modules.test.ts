import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { x86_32 } from '@callframe/backend-x86-32';
import { x86_64 } from '@callframe/backend-x86-64';
import { c } from '@callframe/frontend-c';
import { describe, expect, it } from 'vitest';
import { describeWith, execute, scratchDirectory } from '#support';

const cwd = scratchDirectory();

function moduleOf({ layout }, source) {
  return c.compile([{ name: 'ours.c', bytes: new TextEncoder().encode(source) }], { layout }).modules[0];
}

describe.each([x86_64, x86_32])('on $name', (backend) => {
  const OTHER = 'double other(double x) { return x * 7.5 + 1.25; }';
  const SOURCE = `double pick(int n, double x) {
    switch (n) { case 0: return x * 1.25; case 1: return -x; case 2: return 3; case 3: return x / 9; case 4: return x; }
    return pick(n - 5, x) + 1;
  }`;

  it('a listing describes its frames as an object does, whatever happens to the module afterwards', () => {
    const compile = (emit) => {
      const module = moduleOf(backend, SOURCE);
      const artifact = backend.compile(module, { emit, level: 0 });
      module.symbols.clear();
      return artifact.frames;
    };
    const frames = compile('obj');
    expect(frames).toMatchObject([{ function: 'pick', lines: expect.arrayContaining([expect.anything()]) }]);
    expect(compile('asm')).toEqual(frames);
  });

  it("a function's code is the same whatever else its module holds", () => {
    const codeOf = (source) => {
      const listing = new TextDecoder().decode(
        backend.compile(moduleOf(backend, source), { emit: 'asm' }).files[0].bytes,
      );
      return /^pick:.*?endproc/ms.exec(listing)[0].replace(/\.L(?!C)\w+/g, 'label');
    };
    expect(codeOf(OTHER + SOURCE)).toBe(codeOf(SOURCE));
  });
});

describeWith(['x86-linux', 'gcc', 'gcc-m32'], 'named sections', () => {
  it.each([x86_64, x86_32])('hold their definitions side by side on $name', (backend) => {
    const module = moduleOf(
      backend,
      `struct entry { int a, b, c, d, e; };
      const struct entry first = {1}; struct entry second = {2}, third;
      extern struct entry __start_entries[], __stop_entries[]; extern char __start_code[];
      int answer(void) { return 40; }
      int main(void) {
        third.a = 4;
        int sum = __start_entries[0].a + __start_entries[1].a + __start_entries[2].a;
        return ((int (*)(void))__start_code)() + ((char *)__stop_entries - (char *)__start_entries) + sum;
      }`,
    );
    for (const name of ['first', 'second', 'third']) module.symbols.get(name).section = 'entries';
    module.symbols.get('answer').section = 'code';
    module.import('unused');
    module.symbols.get('unused').visibility = 'hidden';
    writeFileSync(join(cwd, 'ours.o'), backend.compile(module, { emit: 'obj' }).files[0].bytes);
    const linked = execute('gcc', [`-m${backend.name.slice(4)}`, '-no-pie', 'ours.o', '-o', 'program'], { cwd });
    expect(linked).toMatchObject({ status: 0, stderr: '' });
    expect(execute('./program', [], { cwd }).status).toBe(40 + 3 * 20 + 7);
  });
});
