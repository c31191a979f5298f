// passes/NAME.ir tests the pass NAME alone. Comments in each function say what must hold of it afterwards:
//
//   ; has PATTERN, ; lacks PATTERN     a regular expression over the function's text, in which `.` also matches a newline
//   ; unchanged
//   ; 1, 2 gives 3                     the result for these arguments, both before and after the pass
//   ; 1, 2 gives 3 and writes nothing  the same, and no global is written
//
// A line `; passes A B` in the file runs those instead, where the pass needs another to prepare for it or to tidy up.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Builder, bind, interpret, linkModules, Op, parseModule, printModule, Type } from '@callframe/ir';
import { defaultPasses, optimize, passNames, runPasses, runPassesOnText } from '@callframe/optimizer';
import { describe, expect, it } from 'vitest';

const { I8, I32, I64, F32, F64, Ptr } = Type;
const MACHINE = {
  layout: {
    unitBits: 8,
    pointer: I64,
    maxAlignment: 8,
    vaList: Ptr,
    c: { char: I8, int: I32, long: I64, double: F64, longDouble: F64 },
  },
  capabilities: {
    widestInteger: I64,
    floats: [F32, F64],
    supports: () => true,
    aggregates: true,
    variadics: true,
    processor: { registers: 15, scales: [2, 4, 8] },
    vectors: { bits: 128, registers: 16, cost: () => 1 },
  },
  verify: true,
};

function functionsIn(text) {
  return new Map([...text.matchAll(/^[a-z ]*function @(\w+).*?^}/gms)].map(([whole, name]) => [name, whole]));
}

function run(text, name, values) {
  const writes = [];
  const onAccess = ({ isWrite, global }) => isWrite && global && writes.push(global.symbol);
  return { ...interpret(parseModule(text), name, values, { onAccess, maxSteps: 10_000 }), writes };
}

describe.each(passNames)('%s', (pass) => {
  const text = `callframe-ir 2\n${readFileSync(join(import.meta.dirname, 'passes', `${pass}.ir`), 'utf8')}`;
  const passes = text.match(/^; passes (.*)/m)?.[1].split(' ') ?? [pass];
  const claims = /^ {2}; (?:(has|lacks) (.*)|(unchanged)|(.*?) ?gives (\S+)( and writes nothing)?)$/gm;
  const tested = [...functionsIn(text)].filter(([, source]) => source.match(claims));

  it.each(tested)('%s', (name, source) => {
    const stages = [[], passes].map((list) => runPassesOnText(text, list, MACHINE));
    const [before, after] = stages.map((stage) => functionsIn(stage).get(name) ?? '');
    for (const [, verb, pattern, unchanged, values, result, writesNothing] of source.matchAll(claims)) {
      if (verb === 'has') expect(after).toMatch(new RegExp(pattern, 's'));
      if (verb === 'lacks') expect(after).not.toMatch(new RegExp(pattern, 's'));
      if (unchanged) expect(after).toBe(before);
      for (const stage of result ? stages : []) {
        const outcome = run(stage, name, values ? values.split(',').map(BigInt) : []);
        expect(outcome, after).toMatchObject({ value: BigInt(result), ...(writesNothing && { writes: [] }) });
      }
    }
  });
});

describe('a definition of memcpy', () => {
  const definition = () =>
    parseModule(`callframe-ir 1
      function @memcpy(%to: ptr, %from: ptr, %size: i64) -> ptr {
        store volatile %to, %size
        return %to
      }`);
  const program = () =>
    parseModule(`callframe-ir 1
      import @memcpy(ptr, ptr, i64) -> ptr
      internal function @copy(%to: ptr, %from: ptr, %size: i64) {
        %same: ptr = call @memcpy(%to, %from, %size)
        return
      }
      function @word(%at: ptr) -> i32 {
        slot %value: i32
        call @copy(%value, %at, 4)
        %v: i32 = load %value
        return %v
      }`);
  const optimized = (module) => {
    bind(module, MACHINE.layout);
    optimize(module, MACHINE);
    return functionsIn(printModule(module)).get('word');
  };

  it("has its standard meaning if it is the library's", () => {
    expect(optimized(linkModules([program()], { library: definition }))).toMatch(/\{\s+%0: i32 = load %at\s+return %0/);
  });

  it("is judged by its code if it is the program's", () => {
    expect(optimized(linkModules([program(), definition()]))).toContain('store volatile');
  });
});

describe('runPasses', () => {
  const COUNTED = `callframe-ir 1
    global @calls: i32
    internal function @twice(%n: i32) -> i32 inline never {
      %sum: i32 = add %n, %n
      return %sum
    }
    function @main() -> i32 {
      %unused: i32 = call @twice(1)
      %count: i32 = load @calls
      return %count
    }`;
  const countCalls = {
    name: 'count-calls',
    run(fn, { module }) {
      const builder = new Builder(module, fn);
      builder.moveBefore(fn.entry.first);
      builder.store(fn.symbol('calls'), builder.binary(Op.Add, builder.load(I32, fn.symbol('calls')), 1n));
      return true;
    },
  };

  it('runs a custom pass among the others, which then see its effects', () => {
    const seen = [];
    const options = { ...MACHINE, afterPass: (name) => seen.push(name) };
    const text = runPassesOnText(COUNTED, ['infer-attributes', countCalls, 'dead-code', ...defaultPasses], options);
    expect(seen.slice(0, 3)).toEqual(['infer-attributes', 'count-calls', 'dead-code']);
    expect(run(text, 'main', []).value).toBe(2n);
  });

  it('names a custom pass that leaves a malformed module', () => {
    const dropReturn = { name: 'drop-return', run: (fn) => fn.remove(fn.entry.last) ?? true };
    expect(() => runPassesOnText(COUNTED, [dropReturn], MACHINE)).toThrow("the pass 'drop-return' left a malformed");
  });

  it('refuses an unknown name before it changes anything', () => {
    const text = runPassesOnText(COUNTED, [], MACHINE);
    const module = parseModule(text);
    expect(() => runPasses(module, [countCalls, 'vectorise-all'], MACHINE)).toThrow("unknown pass 'vectorise-all'");
    expect(printModule(module, { positions: false })).toBe(text);
  });
});
