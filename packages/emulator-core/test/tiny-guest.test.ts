import { MemoryHost } from '@callframe/machine';
import { describe, expect, it, vi } from 'vitest';
import { BELOW, CALLS, EQUAL, LINK, loadTiny, SP } from './tiny-guest.ts';

const system = (name) => `set 8 0 ${CALLS.indexOf(name)}; system`;
const register = (machine, name) => machine.registers().find((each) => each.name === name).value;

/** r0 = fibonacci(r0). It counts its calls in every lane of v31. */
const FIBONACCI = `fibonacci:
  vadd 31 30; set 29 0 2; compare 0 29; branch ${BELOW} .done
  addi ${SP} ${SP} -32; store ${LINK} ${SP} 24; store 0 ${SP} 0
  addi 0 0 -1; call fibonacci; store 0 ${SP} 8
  load 0 ${SP} 0; addi 0 0 -2; call fibonacci; load 28 ${SP} 8; add 0 0 28
  load ${LINK} ${SP} 24; addi ${SP} ${SP} 32
  .done:; return`;
const PROGRAM = `start:
  set 0 0 1; splat 30 0; set 0 0 20; call fibonacci; digits 27 0
  store 0 ${SP} 0; set 0 0 1; addi 1 ${SP} 0; set 2 0 8; ${system('write')}
  addi 0 27 0; ${system('exit_group')}
  ${FIBONACCI}`;

describe.each([
  ['interpreted', Number.POSITIVE_INFINITY],
  ['translated', 0],
])('a guest that is not x86, %s', (way, translateAfter) => {
  const load = (source, host = new MemoryHost()) => loadTiny(source, { host, translateAfter });

  it('computes with all its registers, and writes through Linux', () => {
    const functions = vi.spyOn(WebAssembly.Table.prototype, 'set');
    const host = new MemoryHost();
    const machine = load(PROGRAM, host);
    expect(machine.run()).toEqual({ kind: 'exit', status: 4 });
    expect(new BigUint64Array(host.bytes().buffer)[0]).toBe(6765n);
    expect(register(machine, 'v31')).toBe(21891n * 0x1_0000_0001_0000_0001_0000_0001n);
    // 10,946 calls that return at once, 10,945 that recurse, and the start.
    expect(machine.steps).toBe(10946 * 5 + 10945 * 18 + 14);
    expect(functions.mock.calls.length > 0).toBe(way === 'translated');
    functions.mockRestore();
  });

  it('finds return addresses in the link register and on the stack', () => {
    const machine = load(PROGRAM);
    expect(machine.calls).toMatchObject({ kind: 'processor', linkRegister: 'r30' });
    machine.setBreakpoints([machine.symbols.at(-1).address + 17 * 4]);
    expect(machine.run()).toEqual({ kind: 'breakpoint' });
    expect(machine.backtrace().map((frame) => frame.function)).toEqual([...new Array(20).fill('fibonacci'), 'start']);
    const [leaf, caller] = machine.frames(2);
    expect(leaf).toMatchObject({ returnSlot: undefined, entryPointer: machine.stackPointer });
    expect(caller).toMatchObject({ returnSlot: machine.stackPointer + 24, entryPointer: machine.stackPointer + 32 });
  });

  it('stops at its budget, and repeats itself from a snapshot', () => {
    const machine = load(PROGRAM);
    machine.run(100_003);
    const snapshot = machine.snapshot();
    expect(machine.run(50_000)).toEqual({ kind: 'budget' });
    const later = [machine.steps, machine.registers(), machine.backtrace()];
    machine.restore(snapshot);
    machine.run(50_000);
    expect([machine.steps, machine.registers(), machine.backtrace()]).toEqual(later);
    expect(later[0]).toBe(150_003);
  });

  it('has functions that the host can call and answer', () => {
    const machine = load(PROGRAM);
    expect(machine.call('fibonacci', [15])).toBe(610);
    machine.hookCall('fibonacci', (n) => (n === 1 ? 2 : undefined), { parameters: ['i32'] });
    expect(machine.call('fibonacci', [15])).toBe(1220);
    expect(machine.backtrace()).toMatchObject([{ function: 'start', offset: 0 }]);
  });

  it('reports faults, and describes instructions', () => {
    const machine = load('start:; call inner; inner:; load 30 29 8');
    expect(machine.instructionAt(machine.programCounter + 4)).toMatchObject({
      size: 4,
      reads: ['r29'],
      writes: ['r30'],
    });
    expect(machine.run().fault).toMatchObject({
      message: 'read of unmapped address 0x8',
      backtrace: [{ function: 'inner' }, { function: 'start' }],
    });
  });

  it('gets structures in its own layout', () => {
    const machine = load(
      `start:; set 0 0 1; addi 1 ${SP} 0; ${system('fstat')}; load 20 ${SP} 0; ${system('exit_group')}`,
    );
    expect(machine.run()).toEqual({ kind: 'exit', status: 0 });
    expect(register(machine, 'r20')).toBe(0o10600n);
  });

  it('is interrupted in a busy loop by its alarm', () => {
    let time = 0;
    const host = Object.assign(new MemoryHost(), { now: () => (time += 400) });
    const machine = load(
      `start:
        addi ${SP} ${SP} -64; addi 20 ${SP} 0; address 9 handler; store 9 ${SP} 0; address 9 restorer; store 9 ${SP} 16
        set 0 0 14; addi 1 ${SP} 0; set 2 0 0; ${system('rt_sigaction')}; set 0 0 1; ${system('alarm')}
        .spin:; load 0 20 40; compare 0 2; branch ${EQUAL} .spin; ${system('exit_group')}
      handler:; set 9 0 7; store 9 20 40; return
      restorer:; ${system('rt_sigreturn')}`,
      host,
    );
    expect(machine.run(5_000_000)).toEqual({ kind: 'exit', status: 7 });
  });
});
