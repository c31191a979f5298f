import { readFileSync } from 'node:fs';
import {
  FunctionBuilder,
  interpret,
  legalize,
  Module,
  normalize,
  parseModule,
  printModule,
  signatureOf,
  Type,
} from '@callframe/ir';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '#support';
import { legalized, MACHINES } from './machines.ts';

const parse = (text) => parseModule(`callframe-ir 1\n${text.replaceAll(' / ', '\n')}`, 'test.ir');
const calls = readFileSync(new URL('calls.ir', import.meta.url), 'utf8');

function randomCases(type, { below, pick }) {
  const cases = [];
  let next = normalize(type, pick([0n, 1n, -20n, 100n, 0x7fff_fff0n, -(2n ** 63n), 2n ** 40n]));
  const targets = pick([1, 2, 9]);
  for (let count = below(25); count > 0; count--) {
    const high = next + BigInt(pick([0, 0, 0, 0, 3]));
    if (normalize(type, high) !== high) break;
    cases.push({ low: next, high, result: BigInt(1 + below(targets)) });
    next = high + BigInt(pick([1, 1, 1, 1, 2, 5, 1000]));
  }
  return cases;
}

describe.each(Object.entries(MACHINES))('legalize for %s', (_name, backend) => {
  it('passes aggregates and variadic arguments by value', () => {
    const module = legalized(parseModule(calls, 'calls.ir'), backend);
    expect(interpret(module, 'aggregates').value).toBe(0x1_0000_0002n + 0x1_0000_0007n);
    expect(interpret(module, 'variadics').value).toBe(-3n + 0x5_0000_0000n + 2n + 40n);
  });

  it.each([Type.I8, Type.I16, Type.I32, Type.I64])('sends each value of type %i to its case', (type) => {
    for (let seed = 1; seed <= 6; seed++) {
      const cases = randomCases(type, seededRandom(seed * 8 + type));
      const probes = [0n, ...cases.flatMap(({ low, high }) => [low - 1n, low, high, high + 1n, low + 2n ** 32n])];
      const module = new Module();
      const choose = new FunctionBuilder(module, 'choose', signatureOf([type], Type.I32));
      const exit = choose.addBlock(Type.I32);
      const to = (result) => [exit, choose.constant(Type.I32, result)];
      choose.switch(
        choose.parameters[0],
        cases.map((each) => ({ ...each, to: to(each.result) })),
        to(0),
      );
      choose.moveTo(exit);
      choose.return(exit.parameters[0]);
      choose.finish();
      module.import('report', signatureOf([Type.I32]));
      const main = new FunctionBuilder(module, 'main', signatureOf([]));
      for (const probe of probes) main.call('report', [main.call('choose', [main.constant(type, probe)])]);
      main.finish();
      const results = [];
      interpret(legalized(module, backend), 'main', [], {
        externals: { report: ([value]) => void results.push(value) },
      });
      const expected = (value) => cases.find(({ low, high }) => low <= value && value <= high)?.result ?? 0n;
      expect(results).toEqual(probes.map((probe) => expected(normalize(type, probe))));
    }
  });

  it.each([0, 1, 3, 7, 15, 150])('copies and fills just %i units', (size) => {
    const unit = `i${backend.layout.unitBits}`;
    const module = parse(`global @from: [160 x ${unit}] / global @to: [160 x ${unit}]
      function @unit(%value: ${unit}, %index: i16) -> ${unit} {
        fill @from, i8 1, i16 160 / %start: ptr = offset @from, i16 1 / fill %start, %value, i16 ${size}
        copy @to, %start, i16 ${size + 1} / %at: ptr = offset @to, %index / %found: ${unit} = load %at / return %found
      }`);
    legalized(module, backend);
    for (const index of [0, size >> 1, Math.max(size - 1, 0), size, size + 1]) {
      const expected = index < size ? -86n : index === size ? 1n : 0n;
      expect(interpret(module, 'unit', [-86n, BigInt(index)]).value).toBe(expected);
    }
  });

  it('tests every bit of a condition', () => {
    const module = parse(`function @f(%wide: i64, %narrow: i8) -> i64 {
      %a: i64 = select %wide, 0x100000000, 0 / %b: i64 = select %narrow, 2, 0 / %c: i64 = or %a, %b
      branch %wide, yes, no / yes: / return %c / no: / %d: i64 = sub 0, %c / return %d / }`);
    legalized(module, backend);
    expect(interpret(module, 'f', [1n << 62n, 0n]).value).toBe(0x1_0000_0000n);
    expect(interpret(module, 'f', [0n, -128n]).value).toBe(-2n);
  });
});

describe('legalize', () => {
  const minimal = MACHINES['minimal, 32 bits'];
  const bigCopy = (name) =>
    `function @${name}(%to: ptr, %from: ptr, %size: i32) -> ptr { / copy %to, %from, %size / return %to / }`;

  it('adds only the routines that are used, once', () => {
    const module = parse('function @f(%a: i32) -> i32 { / %b: i32 = mul %a, %a / %c: i32 = mul %b, %a / return %c / }');
    expect([...legalized(module, minimal).symbols.keys()]).toEqual(['f', '__mul_i32']);
  });

  it("calls the module's memcpy, but not from inside it", () => {
    const imported = legalized(parse(`import @memcpy(ptr, ptr, i32) -> ptr / ${bigCopy('f')}`), minimal);
    expect([...imported.symbols.keys()]).toEqual(['memcpy', 'f']);
    expect([...legalized(parse(bigCopy('memcpy')), minimal).symbols.keys()]).toEqual(['memcpy', '__copy']);
  });

  it('makes a loop of demanded tail calls of the function itself, with aggregates that swap places', () => {
    const module = parse(`type $box = {i64}
      function @swap(%a: $box, %b: $box, %n: i32) -> $box {
        slot %next: $box / branch %n, again, done / again: / %m: i32 = sub %n, 1
        call musttail @swap(%next, %b, %a, %m) / return %next / done: / return %a
      }
      function @main(%n: i32) -> i64 {
        slot %x: $box / slot %y: $box / slot %z: $box / store %x, i64 10 / store %y, i64 20
        call @swap(%z, %x, %y, %n) / %found: i64 = load %z / return %found
      }`);
    legalized(module, minimal);
    expect(printModule(module).match(/call .*@swap/g)).toHaveLength(1);
    expect([0n, 1n, 2n, 7n].map((n) => interpret(module, 'main', [n]).value)).toEqual([10n, 20n, 10n, 20n]);
  });

  it.each([
    ['%p: ptr = alloca %n', "test.c:3:4: this target does not support 'alloca'"],
    ['%x: f80 = stof %n', 'test.c:3:4: this target has no f80'],
    ['assembly "nop", [], [], []', 'test.c:3:4: this target does not support inline assembly'],
  ])('refuses %s at its place', (instruction, message) => {
    const module = parse(`import @other() / function @f(%n: i32) { / ${instruction} !"test.c":3:4 / return / }`);
    expect(() => legalize(module, minimal)).toThrow(message);
  });
});
