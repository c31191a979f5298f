import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { x86_32 } from '@callframe/backend-x86-32';
import { x86_64 } from '@callframe/backend-x86-64';
import { interpret, parseModule } from '@callframe/ir';
import { describe, expect, it } from 'vitest';
import { describeWith, execute, scratchDirectory } from '#support';

const cwd = scratchDirectory();
const parse = (text) => parseModule(`callframe-ir 2\n${text}`);
const listingOf = (text) => new TextDecoder().decode(x86_64.compile(parse(text), { emit: 'asm' }).files[0].bytes);

/** Runs `@run` on the processor and in the interpreter. */
function expectSameResult(backend, text) {
  const { value } = interpret(parse(text), 'run');
  const main = `\nfunction @main() -> i32 {\n%h: i64 = call @run()\n%wrong: i32 = ne %h, ${value}\nreturn %wrong\n}`;
  for (const level of [0, 2]) {
    const { bytes } = backend.compile(parse(text + main), { level, verify: true }).files[0];
    writeFileSync(join(cwd, 'program'), bytes, { mode: 0o755 });
    expect(execute(join(cwd, 'program')).status, `level ${level}`).toBe(0);
  }
}

/** Folds `%NAME0` and so on, of these integer or float types, into `%hash`. */
function hashOf(name, types) {
  const toLong = (type) =>
    ({ i64: 'add VALUE, 0', f32: 'ftos VALUE', f64: 'ftos VALUE', f80: 'ftos VALUE' })[type] ?? 'sext VALUE';
  const steps = types.map(
    (type, n) => `%w${n}: i64 = ${toLong(type).replace('VALUE', `%${name}${n}`)}
    %m${n}: i64 = mul %h${n}, 1000003\n%h${n + 1}: i64 = add %m${n}, %w${n}`,
  );
  return `%h0: i64 = add 1, 0\n${steps.join('\n')}\nreturn %h${types.length}`;
}

const divide = (type, sign) => `function @divide_${sign}${type}(%a: ${type}, %b: ${type}) -> (${type}, ${type}) {
  %r: ${type} = ${sign}rem %a, %b
  %q: ${type} = ${sign}div %a, %b
  return %q, %r
}\n`;

const checked = (type, sign, op) => `function @${sign}${op}_${type}(%a: ${type}, %b: ${type}) -> ${type} {
  %r: ${type} = ${op} %a, %b
  %o: i32 = ${sign}${op}overflow %a, %b
  branch %o, failed, done
failed:
  %n: ${type} = not %r
  return %n
done:
  return %r
}\n`;

describeWith(['x86-linux', 'gcc'], 'on the processor', () => {
  describe.each([x86_64, x86_32])('$name', (backend) => {
    it.each(backend.conventions)(
      'returns more results than it has registers through a tail call, under %s',
      (convention) => {
        const types = ['f64', 'i8', 'f80', 'f32', ...new Array(9).fill('i64'), 'i16', 'f64'];
        const signature = `(%n: i32, %x: f64) -> (${types}) convention "${convention}"`;
        const receive = (call) =>
          types.map((type, n) => `%r${n}: ${type} = ${n ? `result %r0, ${n}` : call}`).join('\n');
        const values = types.map((type, n) =>
          n === 0 ? '%x' : type[0] === 'f' ? `${n}.0` : -n * (type === 'i64' ? 2 ** 33 + 1 : 1),
        );
        expectSameResult(
          backend,
          `function @many${signature} {\nreturn ${values}\n}
        function @forward${signature} {\n${receive('call musttail @many(%n, %x)')}\nreturn ${types.map((_, n) => `%r${n}`)}\n}
        function @run() -> i64 {\n${receive('call @forward(1, 77.0)')}\n${hashOf('r', types)}\n}`,
        );
      },
    );

    it('computes quotients with remainders, and sums, differences and products with their overflow', () => {
      const [functions, calls, types] = [[], [], []];
      const add = (type, instruction) => calls.push(`%r${types.push(type) - 1}: ${type} = ${instruction}`);
      for (const [type, top] of [
        ['i32', 2n ** 31n - 1n],
        ['i64', 2n ** 63n - 1n],
      ]) {
        for (const sign of 'su') {
          functions.push(divide(type, sign), ...['add', 'sub', 'mul'].map((op) => checked(type, sign, op)));
          for (const operands of [
            [7, 2],
            [top, 2],
            [-3, 5],
            [2, top],
            [-top, 3],
          ]) {
            add(type, `call @divide_${sign}${type}(${operands})`);
            add(type, `result %r${types.length - 1}, 1`);
            for (const op of ['add', 'sub', 'mul']) add(type, `call @${sign}${op}_${type}(${operands})`);
          }
        }
      }
      expectSameResult(
        backend,
        `${functions.join('')}function @run() -> i64 {\n${calls.join('\n')}\n${hashOf('r', types)}\n}`,
      );
    });
  });

  it('passes 128-bit integers as gcc does, where one register is left and where the stack needs padding', () => {
    const parameters = 'i128, i64, i64, i64, i128, i64, i64, i128';
    const named = parameters.split(', ').map((type, n) => `%p${n}: ${type}`);
    const text = `import @theirs(${parameters}) -> i128
    function @ours(${named}) -> i128 {
      %r: i128 = call @theirs(%p7, %p6, %p5, %p1, %p0, %p2, %p3, %p4)
      %s: i128 = add %r, %p4
      return %s
    }`;
    const main = `typedef __int128 wide; wide ours(wide, long, long, long, wide, long, long, wide);
    wide theirs(wide a, long b, long c, long d, wide e, long f, long g, wide h) { return a + 2*b + 3*c + 5*d + 7*e + 11*f + 13*g + 17*h; }
    int main(void) { wide x = (wide)3 << 70 | 1, y = (wide)5 << 80 | 2, z = (wide)7 << 90 | 3;
      return ours(x, 10, 200, 3000, y, 40000, 500000, z) != theirs(z, 500000, 40000, 10, x, 200, 3000, y) + y; }`;
    writeFileSync(join(cwd, 'main.c'), main);
    for (const level of [0, 2]) {
      writeFileSync(join(cwd, 'ours.o'), x86_64.compile(parse(text), { emit: 'obj', level }).files[0].bytes);
      execute('gcc', ['main.c', 'ours.o', '-o', 'wide'], { cwd });
      expect(execute('./wide', [], { cwd }).status).toBe(0);
    }
  });
});

it('divides once for a quotient and its remainder, and returns both in registers', () => {
  const listing = listingOf(divide('i64', 's'));
  expect(listing.match(/idiv/g)).toHaveLength(1);
  expect(listing).not.toContain('ptr');
});

it('branches on the overflow flag of the addition itself', () => {
  const listing = listingOf(checked('i64', 's', 'add'));
  expect(listing).toMatch(/add r\w+, r\w+\n\tjo /);
  expect(listing.match(/\t(add|lea) /g)).toHaveLength(1);
});
