import { loadHack, loadHackVm } from '@callframe/emulator-hack';
import { assemble, printHackFile } from '@callframe/isa-hack';
import { describe, expect, it } from 'vitest';

/** `Main.main` adds `Main.price(2)` to a static 20,000 times, which is long enough to be translated. */
const SYS = `function Sys.init 0; push constant 7; pop static 1; call Main.main 0; label halt; goto halt
function Main.main 1; label again; push static 0; push constant 2; call Main.price 1; add; pop static 0
  push local 0; push constant 1; add; pop local 0; push local 0; push constant 20000; lt; if-goto again; push constant 0; return
function Main.price 0; push constant 0; return
function Main.less 0; push argument 0; push argument 1; sub; push static 1; add; return
function Main.bump 0; push argument 0; pop pointer 1; push that 1; push constant 1; add; pop that 1; push argument 0; return
function Main.wide 0; push argument 0; pop temp 1; push argument 1; return
function Main.crash 0; push constant 1; pop pointer 1; push constant 1; pop that 0; push constant 0; return`;
const vm = () => loadHackVm([{ name: 'Sys.vm', content: SYS.replaceAll(';', '\n') }]);
const cpu = (text) =>
  loadHack(Buffer.from(printHackFile(assemble({ name: 'a.asm', content: text.replaceAll(' ', '\n') }).words)));
const total = (machine) => machine.readMemory(machine.addressOf('Sys.0'), 1)[0];

describe('calling VM code', () => {
  it('passes numbers, strings and arrays, after starting the program', () => {
    const machine = vm();
    expect(machine.call('Main.less', [3, 20])).toBe(3 - 20 + 7);
    const registers = machine.registers();
    expect(machine.call('bump', ['HAL'], { result: 'string' })).toBe('HBL');
    const words = Int16Array.of(5, -2);
    machine.call('bump', [words]);
    expect([...words]).toEqual([5, -1]);
    expect(machine.call('wide', [0x12345678], { parameters: ['u32'], result: 'u32' })).toBe(0x56781234);
    expect(machine.registers()).toEqual(registers);
  });

  it('stays usable after a fault or the end of a budget', () => {
    const machine = vm();
    expect(() => machine.call('crash')).toThrow(/crash faulted: write to address 1/);
    expect(() => machine.call('main', [], { budget: 100 })).toThrow('ran out of budget');
    expect(machine.run()).toEqual({ kind: 'exit', status: 0 });
    expect(machine.call('less', [1, 1])).toBe(7);
  });

  it('lets a hook answer for a function, and call another', () => {
    const machine = vm();
    machine.hookCall('price', (count) => machine.call('less', [count, 8]), { parameters: ['i16'] });
    machine.run();
    expect(total(machine)).toBe(20_000);
  });
});

it('pauses from a hook without running the hook twice, and forgets a removed hook', () => {
  const machine = vm();
  const start = machine.addressOf('price');
  let count = 0;
  const unhook = machine.hookInstructions(() => ++count % 5000 === 0 && machine.pause(), { start, end: start + 1 });
  expect([machine.run().kind, machine.run().kind, count]).toEqual(['breakpoint', 'breakpoint', 10_000]);
  expect(machine.readMemory(machine.frames(2)[1].pointers.LCL, 1)[0]).toBe(9_999);
  unhook();
  expect([machine.run().kind, count]).toEqual(['exit', 10_000]);
});

it('does not take a loop that waits for a hook to be the end of the program', () => {
  const machine = cpu('(WAIT) @100 D=M @WAIT D;JEQ');
  let reads = 0;
  machine.hookMemory(() => ++reads === 5000 && machine.writeMemory(100, [1]), { start: 100, end: 101 });
  machine.run();
  expect(reads).toBe(5000);
});

it("writes and watches the CPU's memory and registers", () => {
  const machine = cpu('M=D+M @101 M=1');
  const seen = [];
  machine.setRegister('A', 100n);
  machine.setRegister('D', -2);
  machine.writeMemory(machine.register('A'), [44]);
  machine.hookMemory(({ kind }) => seen.push([kind, machine.readMemory(100, 1)[0]]), { start: 100, end: 101 });
  machine.run();
  expect(seen).toEqual([
    ['read', 44],
    ['write', 42],
  ]);
  for (const wrong of [() => machine.call(0), () => machine.register('X'), () => machine.writeMemory(24576, [1, 2])])
    expect(wrong).toThrow(RangeError);
});
