// The registers that an embedder can name, beyond those that the core knows.
import type { RegisterAccess } from '@callframe/emulator-core';
import { generalRegister, registerName } from '@callframe/isa-x86';
import type { X86Processor } from './processor.ts';
import { firstUpperHalf, X86State } from './registers.ts';

/** A part such as `eax` or `ah`. As in an instruction, writing four bytes clears the rest and writing fewer keeps it. */
function partNamed(cpu: X86Processor, name: string): RegisterAccess | undefined {
  const part = (number: number, bits: number, shift: bigint): RegisterAccess => {
    const get = (): bigint => BigInt.asUintN(bits, cpu.register(number) >> shift);
    const kept = (): bigint => (bits === 32 ? 0n : cpu.register(number) ^ (get() << shift));
    return { get, set: (value) => cpu.setRegister(number, kept() | (BigInt.asUintN(bits, value) << shift)) };
  };
  const high = ['ah', 'ch', 'dh', 'bh'].indexOf(name);
  if (high >= 0) return part(high, 8, 8n);
  for (const size of [4, 2, 1]) {
    const number = cpu.architecture.registerNames.findIndex(
      (_, each) => registerName(generalRegister(each, size)) === name,
    );
    if (number >= 0) return part(number, size * 8, 0n);
  }
  return undefined;
}

export function findOtherRegister(cpu: X86Processor, name: string): RegisterAccess | undefined {
  const { x87 } = cpu;
  const word = (get: () => number, set: (value: number) => unknown): RegisterAccess => ({
    get: () => BigInt(get()),
    set: (value) => void set(Number(BigInt.asUintN(16, value))),
  });
  if (/^st[0-7]$/.test(name)) {
    const index = Number(name[2]);
    return {
      get: () => (x87.isEmpty(index) ? 0n : x87.peek(index)),
      set: (value) => x87.setBits(index, BigInt.asUintN(80, value)),
    };
  }
  const wide = cpu.architecture.vectorNames.indexOf(name.replace(/^y/, 'x'));
  if (wide >= 0) {
    return {
      get: () => cpu.wideVector(wide),
      set: (value) => {
        cpu.setVector(wide, value);
        cpu.setVector(firstUpperHalf + wide, value >> 128n);
      },
    };
  }
  switch (name) {
    case 'eflags':
      return {
        get: () => BigInt(cpu.eflags),
        set: (value) => {
          cpu.eflags = Number(BigInt.asUintN(32, value));
        },
      };
    case 'mxcsr':
      return word(
        () => cpu.mxcsr,
        (mxcsr) => Object.assign(cpu, { mxcsr }),
      );
    case 'fctrl':
      return word(
        () => x87.control,
        (control) => Object.assign(x87, { control }),
      );
    case 'fstat':
      return word(
        () => x87.status,
        (status) => Object.assign(x87, { status }),
      );
    case 'fs_base':
    case 'gs_base': {
      const place = name === 'fs_base' ? X86State.FsBase : X86State.GsBase;
      return {
        get: () => cpu.state.getBigUint64(place, true),
        set: (value) => cpu.state.setBigUint64(place, value, true),
      };
    }
    default:
      return partNamed(cpu, name);
  }
}
