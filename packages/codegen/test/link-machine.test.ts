import { locate } from '@callframe/codegen';
import { bind, interpret, parseModule, signatureOf, Type } from '@callframe/ir';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '#support';
import { compile, machine, simulate } from './link-machine.ts';

function parse(text) {
  const module = parseModule(`callframe-ir 1\n${text}`);
  bind(module, machine.layout);
  return module;
}

const FIBONACCI = `
function @fibonacci(%n: i64) -> i64 {
  branch %n, more, done
more:
  %less: i64 = sub %n, 1
  branch %less, recurse, done
recurse:
  %least: i64 = sub %n, 2
  %a: i64 = call @fibonacci(%less)
  %b: i64 = call @fibonacci(%least)
  %sum: i64 = add %a, %b
  return %sum
done:
  return 1
}`;

/** A loop that shuffles `count` integers and as many floats, around a call with arguments on the stack. */
function shuffling(seed, count) {
  const { below } = seededRandom(seed);
  const indices = Array.from({ length: count }, (_, index) => index);
  const list = (make, from = indices) => from.map(make).join(', ');
  const lines = (make, from = indices) => from.map(make).join('\n');
  const shuffled = () =>
    indices
      .map((index) => [below(1000), index])
      .sort(([a], [b]) => a - b)
      .map(([, index]) => index);
  const six = indices.slice(0, 6);
  const fold = (from) =>
    lines(
      (n) => `
    %g${n}: i64 = bitcast %f${n}
    %m${n}: i64 = mul %s${n}, 31
    %t${n}: i64 = add %m${n}, %g${n}
    %s${n + 1}: i64 = sub %t${n}, %i${n}`,
      from,
    );
  return `
internal function @mix(%s0: i64, ${list((n) => `%i${n}: i64, %f${n}: f64`, six)}) -> i64 {
  ${fold(six)}
  return %s6
}
function @run(%n: i64) -> i64 {
  ${lines((n) => `%a${n}: i64 = add %n, ${below(1000)}\n%b${n}: f64 = bitcast %a${n}`)}
  jump loop(%n, 1, ${list((n) => `%a${n}, %b${n}`)})
loop(%left: i64, %s0: i64, ${list((n) => `%i${n}: i64, %f${n}: f64`)}):
  branch %left, again, done
again:
  %next: i64 = sub %left, 1
  %mixed: i64 = call @mix(%s0, ${list((n) => `%i${n}, %f${n}`, shuffled().slice(0, 6))})
  jump loop(%next, %mixed, ${list((n, place) => `${place === 0 ? 7 : `%i${n}`}, %f${(n + seed) % count}`, shuffled())})
done:
  ${fold(indices)}
  return %s${count}
}`;
}

describe.each([0, 2])('a machine with a link register and 72 registers, at level %i', (level) => {
  it('recurses', () => {
    expect(simulate(compile(parse(FIBONACCI), level).program, 'fibonacci', 14n).value).toBe(610n);
  });

  it("gives the interpreter's result when values are shuffled, spilled and passed on the stack", () => {
    for (const [seed, count] of [6, 9, 14, 25, 35, 50].entries()) {
      const text = shuffling(seed + 1, count);
      const expected = interpret(parse(text), 'run', [5n]).value;
      expect(simulate(compile(parse(text), level).program, 'run', 5n).value, `${count} values`).toBe(expected);
    }
  });

  it('passes and returns aggregates in memory, and makes tail calls in constant stack', () => {
    const { program } = compile(
      parse(`type $pair = {i64, i64}
function @swap(%p: $pair) -> $pair {
  slot %swapped: $pair
  %upper: ptr = offset %p, i64 8
  %a: i64 = load %p
  %b: i64 = load %upper
  %second: ptr = offset %swapped, i64 8
  store %swapped, %b
  store %second, %a
  return %swapped
}
function @count(%n: i64, %a: i64, %b: i64, %c: i64, %sum: i64) -> i64 {
  slot %pair: $pair
  slot %result: $pair
  branch %n, again, done
again:
  %upper: ptr = offset %pair, i64 8
  store %pair, %sum
  store %upper, %n
  call @swap(%result, %pair)
  %same: i64 = load %result
  %more: i64 = add %sum, %same
  %less: i64 = sub %n, 1
  %total: i64 = call musttail @count(%less, %b, %c, %a, %more)
  return %total
done:
  return %sum
}
function @run(%n: i64) -> i64 {
  %total: i64 = call @count(%n, 1, 2, 3, 0)
  return %total
}`),
      level,
    );
    expect(simulate(program, 'run', 100n)).toEqual({ ...simulate(program, 'run', 1n), value: 5050n });
  });
});

describe('the frames of a machine with a link register', () => {
  it('are not built on a path that returns early', () => {
    expect(simulate(compile(parse(FIBONACCI), 2).program, 'fibonacci', 1n)).toEqual({ value: 1n, stackUsed: 0 });
  });

  it('hold the return address above the saved frame pointer', () => {
    expect(compile(parse(FIBONACCI), 0).frames[0].slots.slice(0, 3)).toMatchObject([
      { role: 'argument', name: 'n', place: { register: 'r0' } },
      { role: 'return-address', place: { base: 'fp', offset: 8 } },
      { role: 'saved-register', name: 'fp', place: { base: 'fp', offset: 0 } },
    ]);
  });

  it('leave the return address of a leaf in its register', () => {
    const { frames } = compile(parse('function @f() -> i64 {\n return 1\n}'), 2);
    expect(frames[0].slots).toMatchObject([{ role: 'return-address', place: { register: 'lr' } }]);
  });

  it('start with the stack pointer at the first argument on the stack', () => {
    const located = locate(machine, machine.plan(signatureOf(new Array(5).fill(Type.I64))));
    expect(located.arguments[4].pieces[0].place).toEqual({ kind: 'memory', base: 'sp', offset: 0 });
  });
});
