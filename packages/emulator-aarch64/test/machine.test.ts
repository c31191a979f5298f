import { link } from '@callframe/elf';
import { createAArch64, loadAArch64 } from '@callframe/emulator-aarch64';
import { assemble, ObjectStream } from '@callframe/isa-aarch64';
import { LoadError } from '@callframe/machine';
import { completeObject } from '@callframe/object';
import { describe, expect, it } from 'vitest';

function load(source, options) {
  const stream = new ObjectStream();
  assemble(`.globl _start; _start: bl main; mov x8, 93; svc 0\n${source}`, stream);
  return loadAArch64(link([{ name: 'a.o', content: completeObject(stream.finish()) }]).bytes, options);
}

const CALLS = `
  main: stp x29, x30, [sp, -16]!; mov x29, sp; mov x0, 20; bl outer; ldp x29, x30, [sp], 16; ret
  outer: stp x29, x30, [sp, -16]!; bl twice; add x0, x0, 2; ldp x29, x30, [sp], 16; ret
  twice: add x0, x0, x0; ret
  scale: scvtf d1, w0; fmul d0, d0, d1; ret`;

describe.each([0, Infinity])('translating after %d', (translateAfter) => {
  it('finds return addresses in the link register and in frames', () => {
    const machine = load(CALLS, { translateAfter });
    machine.setBreakpoints([machine.addressOf('twice')]);
    expect(machine.run()).toEqual({ kind: 'breakpoint' });
    const { stackPointer } = machine;
    expect(machine.calls).toMatchObject({ kind: 'processor', linkRegister: 'x30' });
    expect(machine.frames(9).map((frame) => [frame.function, frame.returnSlot])).toEqual([
      ['twice', undefined],
      ['outer', stackPointer + 8],
      ['main', stackPointer + 24],
      ['_start', undefined],
    ]);
    expect(machine.run()).toEqual({ kind: 'exit', status: 42 });
  });

  it('counts instructions in the virtual counter', () => {
    const machine = load('main: mrs x1, cntvct_el0; nop; nop; mrs x0, cntvct_el0; sub x0, x0, x1; ret', {
      translateAfter,
    });
    expect(machine.run()).toEqual({ kind: 'exit', status: 3 });
  });

  it('calls and hooks functions', () => {
    const machine = load(CALLS, { translateAfter });
    expect(machine.call('scale', [3, 1.5], { result: 'f64' })).toBe(4.5);
    machine.hookCall('twice', (value) => value + 1, { parameters: ['i32'] });
    expect(machine.run()).toEqual({ kind: 'exit', status: 23 });
  });

  it('leaves the base and the registers alone when the second half of a pair faults', () => {
    const machine = createAArch64({ translateAfter });
    // ldp x0, x1, [x2], 16
    machine.map(0x1000, [0x40, 0x04, 0xc1, 0xa8], 'rx');
    machine.map(0x2ff8, [9], 'r');
    machine.setRegister('x2', 0x2ff8);
    expect(machine.runBetween(0x1000, 0x1004).fault.message).toBe('read of unmapped address 0x3000');
    expect(['x0', 'x2'].map((name) => machine.register(name))).toEqual([0n, 0x2ff8n]);
  });

  it.each([
    ['.inst 0xffffffff', 'bad-instruction'],
    ['adr x0, . + 2; br x0', 'bad-instruction'],
    ['msr ctr_el0, x0', 'bad-instruction'],
    ['mov x8, 178; svc 0; mov x1, 8; mov x8, 130; svc 0', 'division-by-zero'],
    ['brk 1000', 'breakpoint-trap'],
    ['add x0, sp, 1; ldadd w1, w1, [x0]', 'bad-address'],
    ['stp x29, x30, [sp, -256]!; bl main', 'stack-overflow'],
  ])('reports `%s`', (body, kind) => {
    expect(load(`main: ${body}`, { translateAfter }).run(1e6).fault.kind).toBe(kind);
  });
});

it('describes instructions by the registers that they use', () => {
  const machine = load(CALLS);
  const at = (index) => machine.instructionAt(machine.addressOf('main') + 4 * index);
  expect(at(0)).toEqual({
    text: 'stp x29, x30, [sp, #-16]!',
    size: 4,
    effect: 'copy',
    reads: ['x29', 'x30', 'sp'],
    writes: ['sp'],
  });
  expect(at(3)).toMatchObject({ text: 'bl outer', effect: 'call', writes: ['x30'] });
  expect(at(5)).toMatchObject({ text: 'ret', effect: 'return' });
});

it('names the parts of registers', () => {
  const machine = createAArch64();
  for (const name of ['x3', 'v3']) machine.setRegister(name, -1n);
  for (const name of ['w3', 's3', 'lr']) machine.setRegister(name, 5);
  expect(['x3', 'v3', 'x30'].map((name) => machine.register(name))).toEqual([5n, 5n, 5n]);
  expect(() => machine.register('xzr')).toThrow(RangeError);
});

it('refuses what is not an AArch64 program', () => {
  expect(() => loadAArch64(new Uint8Array(100))).toThrow(LoadError);
});
