import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createX86, loadX86 } from '@callframe/emulator-x86-core';
import { MemoryHost } from '@callframe/machine';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { describeWith, execute, scratchDirectory } from '#support';

const bytes = (hex) => Buffer.from(hex.replaceAll(' ', ''), 'hex');
const integers = (machine, address, count) => [...new Int32Array(machine.readMemory(address, 4 * count).buffer)];

describe.each([Number.POSITIVE_INFINITY, 0])('raw bytes, translated after %d arrivals', (translateAfter) => {
  function start(hex) {
    const machine = createX86(64, { translateAfter });
    machine.map(0x1000, bytes(hex), 'rx');
    machine.map(0x2000, 4096, 'rw');
    return { machine, end: 0x1000 + bytes(hex).length };
  }

  it('run with a memory hook and a handled system call', () => {
    // mov edi, [0x2000]; mov eax, 500; syscall; add [0x2004], eax; mov [0x2008], eax
    const { machine, end } = start('8b3c2500200000 b8f4010000 0f05 01042504200000 89042508200000');
    const seen = [];
    const hook = ({ kind, address }) => {
      if (address === 0x2000) machine.writeMemory(address, [21]);
      seen.push(`${kind} ${integers(machine, address, 1)}`);
    };
    machine.hookMemory(hook, { start: 0x2000, end: 0x2008 });
    machine.hookSystemCalls(({ number, arguments: [first] }) => (number === 500 ? first * 2n : undefined));
    expect(machine.runBetween(0x1000, end)).toEqual({ kind: 'breakpoint' });
    expect(seen).toEqual(['read 21', 'read 0', 'write 42']);
    expect(integers(machine, 0x2000, 3)).toEqual([21, 42, 42]);
  });

  it('have ymm registers that can be set, listed and restored', () => {
    // vpaddq ymm2, ymm1, ymm1
    const { machine, end } = start('c5f5d4d1');
    machine.setRegister('ymm1', (3n << 192n) | 1n);
    const snapshot = machine.snapshot();
    machine.runBetween(0x1000, end);
    expect(machine.registers()).toContainEqual(expect.objectContaining({ name: 'ymm2', value: (6n << 192n) | 2n }));
    machine.restore(snapshot);
    expect(['ymm1', 'ymm2'].map((name) => machine.register(name))).toEqual([(3n << 192n) | 1n, 0n]);
  });

  it('can be hooked, paused, redirected and patched in a loop', () => {
    // again: add eax, 1; add ebx, 2; dec ecx; jnz again
    const { machine, end } = start('83c001 83c302 ffc9 75f6');
    machine.setRegister('ecx', 5000);
    let visits = 0;
    const unhook = machine.hookInstructions(
      () => {
        if (++visits === 2000) machine.pause();
        else if (visits > 2000) machine.setRegister('rip', 0x1006);
      },
      { start: 0x1003, end: 0x1004 },
    );
    machine.runBetween(0x1000, end);
    expect([machine.programCounter, machine.register('eax'), machine.register('ebx')]).toEqual([0x1003, 2000n, 3998n]);
    machine.runBetween(machine.programCounter, end);
    expect([visits, machine.register('eax'), machine.register('ebx')]).toEqual([5000, 5000n, 4000n]);
    unhook();
    machine.writeMemory(0x1002, [3]);
    machine.setRegister('cx', 1000);
    machine.runBetween(0x1000, end);
    expect([visits, machine.register('rax'), machine.register('ah')]).toEqual([5000, 8000n, 8000n >> 8n]);
  });

  it('can be called, and a loop to the first instruction is not another call', () => {
    // again: dec edi; jnz again; lea eax, [rsi + 1]; ret
    const machine = createX86(64, { translateAfter, symbols: [{ name: 'f', address: 0, size: 8 }] });
    machine.map(0, bytes('ffcf 75fc 8d4601 c3'));
    const hook = vi.fn();
    machine.hookCall('f', hook, { parameters: ['i32'] });
    expect(machine.call('f', [3000, -8])).toBe(-7);
    expect(hook.mock.calls).toEqual([[3000]]);
  });
});

it('names what it cannot do', () => {
  const machine = createX86(32);
  expect(() => machine.setRegister('rax', 1)).toThrow("no register named 'rax'");
  expect(() => machine.writeMemory(16n, [1])).toThrow('unmapped address 0x10');
  expect(() => machine.call('missing')).toThrow("named 'missing'");
  expect(() => machine.call(0, [], { convention: 'pascal' })).toThrow('cdecl, stdcall');
  expect(() => machine.map(2 ** 40, 1)).toThrow('can be mapped');
  expect(machine.readMemory(machine.register('esp'), 4)).toEqual(Uint8Array.of(1, 0, 0, 0));
});

describeWith(['x86-linux', 'gcc', 'gcc-m32'], "functions of gcc's static program", () => {
  describe.each([64, 32])('on x86-%i', (mode) => {
    const program = join(scratchDirectory(), 'library');
    const convention = mode === 64 ? 'ms_abi' : 'fastcall';
    const otherSignature = { parameters: ['i32', 'f64', 'i32', 'i32', 'i32'], result: 'i64', convention };
    const load = (host) => loadX86(mode, readFileSync(program), { host });
    beforeAll(() => {
      const source = join(import.meta.dirname, 'programs/library.c');
      expect(execute('gcc', [`-m${mode}`, '-O2', '-static', '-Wl,-u,printf', source, '-o', program]).stderr).toBe('');
    });

    it('take and give JavaScript values, before and after main', () => {
      const host = new MemoryHost();
      const machine = load(host);
      expect(
        machine.call('mix', [-1, 0.5, 2n ** 40n, 0.25, 1, 2, 3, 4, 5], { parameters: ['i8', 'f32'], result: 'f64' }),
      ).toBe(2 ** 40 + 14.75);
      expect(machine.call('other', [1, 2, 3, 4, 5], otherSignature)).toBe(15n << 32n);
      expect(machine.call('last_word', ['a naïve café'], { result: 'string' })).toBe('café');
      const values = Int16Array.of(1, -2, 3);
      machine.call('twice', [values, 2], { result: 'void' });
      expect([...values]).toEqual([2, -4, 3]);
      expect(() => machine.call('peek', [null])).toThrow('peek faulted: read of unmapped address 0x0');
      expect(() => machine.call('work', [1e9], { budget: 1000 })).toThrow('ran out of budget');
      expect(machine.dataSymbols).toContainEqual({ name: 'total', address: machine.addressOf('total'), size: 4 });
      machine.writeMemory(machine.addressOf('total'), [9]);
      expect(machine.run()).toEqual({ kind: 'exit', status: 9 });
      machine.call('printf', ['%s %d %.1f\n', 'got', 7, 1.5]);
      machine.call('fflush', [null]);
      expect(host.text()).toBe('got 7 1.5\n');
    });

    it('can be answered by hooks that call back in, while the rest is translated', () => {
      const machine = load();
      const table = machine.addressOf('table');
      const written = [];
      machine.hookCall('price', (item) => item / 10000 + machine.call('peek', [machine.addressOf('total')]), {
        parameters: ['i32'],
        result: 'f64',
      });
      machine.hookCall('other', () => 100n, otherSignature);
      machine.hookMemory(({ kind }) => kind === 'write' && written.push(integers(machine, table + 4, 1)[0]), {
        start: table + 4,
        end: table + 8,
      });
      const translations = vi.spyOn(WebAssembly.Table.prototype, 'set');
      expect(machine.call('work', [30000])).toBe(0 + 1 + 2 + 3 * 105);
      expect(translations).toHaveBeenCalled();
      translations.mockRestore();
      expect([written.length, written[1]]).toEqual([30, 999 + 1999]);
      expect(integers(machine, table + 12, 1)).toEqual([30000]);
    });
  });
});
