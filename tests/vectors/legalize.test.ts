import { readFileSync } from 'node:fs';
import { bitsOf, interpret, isVector, legalize, opInfo, parseModule, printModule, verifyModule } from '@callframe/ir';
import { describe, expect, it } from 'vitest';
import { vectorCases } from '../../packages/conformance/src/families/vectors.ts';
import { MACHINES } from '../../packages/ir/test/legalize/machines.ts';

const desktop = MACHINES['64 bits'];
const withVectors = (bits, names) => {
  const cost = (op) => (names.test(opInfo(op).name) ? 1 : undefined);
  return { ...desktop, capabilities: { ...desktop.capabilities, vectors: { bits, registers: 16, cost } } };
};
const values = readFileSync(new URL('../../packages/conformance/cases/vectors/values.ir', import.meta.url), 'utf8');

describe.each([
  ['no vectors', desktop, /./, 0],
  ['all of 128 bits', withVectors(128, /./), /x(32|16|8|4)$/, 1],
  ['only what formulas need', withVectors(256, /^(add|sub|shl|lshr|ashr|eq|sgt)$/), /./, 2],
])('a backend with %s', (_, backend, chosen, phase) => {
  const run = (module) => {
    verifyModule(module);
    legalize(module, backend);
    verifyModule(module);
    const widest = backend.capabilities.vectors?.bits ?? 0;
    for (const fn of module.functions) {
      fn.forEachUse((used) => {
        if (isVector(fn.type(used)) && bitsOf(fn.type(used)) > widest) throw new Error('a vector is too wide');
      });
    }
    return interpret(module, 'main', []);
  };

  it('gets the same results from a sample of the operations', () => {
    const every = Number(process.env.VECTOR_SAMPLE ?? 7);
    const cases = vectorCases().filter(({ name }, index) => chosen.test(name) && index % every === phase % every);
    const failed = cases.filter((each) => run(each.modules()[0]).value !== 0n);
    expect(failed.map(({ name }) => name)).toEqual([]);
    expect(cases.length).toBeGreaterThan(20);
  });

  it('passes vectors to functions and blocks', () => {
    expect(run(parseModule(values))).toEqual({ kind: 'return', value: 0n });
  });
});

it('prints vectors as it reads them', () => {
  const text = printModule(parseModule(values), { positions: false });
  expect(text).toContain('<6, 120, -1800, 21>');
  expect(printModule(parseModule(text), { positions: false })).toBe(text);
});

it.each([
  ['%r: i32x4 = add %a, %b', /has i16 as operand 2, but needs i32/],
  ['%r: i32 = slt %a, %a', /cannot make i32 from i32x4 and i32x4/],
  ['%r: i32 = extractlane %a, 4', /not from 0 to 3/],
  ['%r: i32x4 = shuffle %a, %a, [0, 1]', /must list 4 lanes/],
  ['%r: i64x4 = sext %a', /gives an integer/],
  ['%r: i32x4 = uwidenlow %a', /cannot make i32x4 from i32x4/],
  ['%r: i32x4 = add %a, <1, 2>', /not a constant of type i32x4/],
])('refuses %s', (line, message) => {
  expect(() => parseModule(`callframe-ir 2\nfunction @f(%a: i32x4, %b: i16x8) {\n${line}\nreturn\n}`)).toThrow(message);
});
