import { dataMemory, jvm } from '@callframe/backend-jvm';
import { loadJvm } from '@callframe/emulator-jvm';
import { parseModule } from '@callframe/ir';
import { CallError } from '@callframe/machine';
import { expect, it } from 'vitest';

const artifact = jvm.compile(
  parseModule(`callframe-ir 1
global @total: i32
function @divide(%a: i32, %b: i32) -> i32 {
  %q: i32 = sdiv %a, %b
  return %q
}
function @scale(%p: ptr, %by: f64) -> ptr {
  %x: f64 = load %p
  %y: f64 = fmul %x, %by
  store %p, %y
  return %p
}
function @same(%p: ptr) -> ptr {
  return %p
}
function @main() -> i32 {
  %q: i32 = call @divide(84, 2)
  store @total, %q
  %t: i32 = load @total
  return %t
}`),
);
const load = () =>
  loadJvm(artifact.files[0].bytes, { dataMemory, dataSymbols: artifact.dataSymbols, translateAfter: 0 });

it('calls functions with numbers, strings and arrays, and goes on after one faults', () => {
  const machine = load();
  const numbers = Float64Array.of(1.5);
  expect(machine.call('divide', [-9, 2])).toBe(-4);
  expect(machine.call('divide', [-2, 1], { result: 'u32' })).toBe(2 ** 32 - 2);
  expect(machine.call('same', ['één'], { result: 'string' })).toBe('één');
  machine.call('scale', [numbers, 3]);
  expect(numbers[0]).toBe(4.5);
  expect(() => machine.call('divide', [1, 0])).toThrow(CallError);
  expect(() => machine.call('absent')).toThrow(RangeError);
  expect(machine.run()).toEqual({ kind: 'exit', status: 42 });
});

it('lets a hook answer a call, by a call of its own', () => {
  const machine = load();
  const unhook = machine.hookCall('divide', (a, b) => {
    unhook();
    return machine.call('divide', [a, b * 2]);
  });
  expect(machine.run()).toEqual({ kind: 'exit', status: 21 });
});

it('shows accesses to a hook, which can change memory', () => {
  const machine = load();
  const start = machine.addressOf('total');
  const seen = [];
  const hook = ({ kind, address, size }) => {
    seen.push([kind, address - start, size, machine.readMemory(start, 1)[0]]);
    machine.writeMemory(BigInt(start), [7]);
  };
  machine.hookMemory(hook, { start, end: start + 4 });
  expect(machine.run()).toEqual({ kind: 'exit', status: 7 });
  expect(seen).toEqual([
    ['write', 0, 4, 42],
    ['read', 0, 4, 7],
  ]);
});

it("pauses at an instruction, sets a local, and passes a hook's exception on", () => {
  const machine = load();
  const start = machine.addressOf('divide');
  machine.hookInstructions(() => machine.pause(), { start, end: start + 1 });
  expect(machine.run()).toEqual({ kind: 'breakpoint' });
  expect(machine.register('local0')).toBe(84n);
  machine.setRegister('local1', 12);
  const unhook = machine.hookInstructions(() => machine.addressOf('absent'));
  expect(() => machine.run()).toThrow(RangeError);
  unhook();
  expect(machine.run()).toEqual({ kind: 'exit', status: 7 });
});
