// The images of `fxsave` and `xsave`, which signal frames hold too.
import { State } from '@callframe/emulator-core';
import { constant, I32 } from '@callframe/emulator-core/tree';
import type { Memory } from '@callframe/isa-x86';
import type { X86Processor } from '../processor/processor.ts';
import { firstUpperHalf, General } from '../processor/registers.ts';
import { protectionFault, type Semantics, type SemanticsTable } from './builder.ts';
import { loadMxcsr } from './vector/floats.ts';
import { restoreRegisters } from './x87/environment.ts';

/** The parts of the state, as `xcr0` numbers them. */
export enum Component {
  X87 = 1,
  Sse = 2,
  Avx = 4,
  All = 7,
}

/** Offsets in an image. That of `fxsave` ends at the header. */
export enum Image {
  Mxcsr = 24,
  Stack = 32,
  Vectors = 160,
  Header = 512,
  UpperHalves = 576,
  End = 832,
}

const vectorParts = [
  { component: Component.Sse, offset: Image.Vectors, first: 0 },
  { component: Component.Avx, offset: Image.UpperHalves, first: firstUpperHalf },
];

function vectorBytes({ memory, architecture }: X86Processor, first: number): Uint8Array {
  const start = State.Vectors + 16 * first;
  return memory.bytes.subarray(start, start + 16 * architecture.vectorNames.length);
}

function saveX87(cpu: X86Processor, address: number): void {
  const { x87, memory } = cpu;
  const image = memory.record(address, Image.Mxcsr, true);
  memory.span(address, Image.Mxcsr, true).fill(0);
  image.setUint16(0, x87.control, true);
  image.setUint16(2, x87.status, true);
  for (let index = 0; index < 8; index++) {
    if (!x87.isEmpty(index)) image.setUint8(4, image.getUint8(4) | (1 << ((x87.top + index) & 7)));
    cpu.store(address + Image.Stack + index * 16, 16, x87.peek(index));
  }
  image.setUint16(6, x87.last.opcode, true);
  image.setUint32(8, x87.last.address, true);
  image.setUint32(16, x87.last.operand, true);
}

function restoreX87(cpu: X86Processor, address: number): void {
  const { x87, memory } = cpu;
  const image = memory.record(address, Image.Mxcsr, false);
  x87.control = image.getUint16(0, true);
  x87.status = image.getUint16(2, true);
  restoreRegisters(
    x87,
    (index) => cpu.load(address + Image.Stack + index * 16, 10),
    (physical) => (image.getUint8(4) & (1 << physical)) !== 0,
  );
  x87.last = {
    address: image.getUint32(8, true),
    opcode: image.getUint16(6, true),
    operand: image.getUint32(16, true),
  };
}

function save(cpu: X86Processor, address: number, components: number): void {
  cpu.memory.require(address, components & Component.Avx ? Image.End : Image.Header, true);
  if (components & Component.X87) saveX87(cpu, address);
  // `mxcsr` is followed by a mask of the bits that it has.
  if (components & ~Component.X87) cpu.store(address + Image.Mxcsr, 8, BigInt(cpu.mxcsr) | (0xffffn << 32n));
  for (const { component, offset, first } of vectorParts) {
    const bytes = vectorBytes(cpu, first);
    if (components & component) cpu.memory.span(address + offset, bytes.length, true).set(bytes);
  }
}

/** A component that is not `stored` gets its initial state. */
function restore(cpu: X86Processor, address: number, components: number, stored: number = components): void {
  cpu.memory.require(address, components & stored & Component.Avx ? Image.End : Image.Header, false);
  if (components & ~Component.X87) loadMxcsr(cpu, address + Image.Mxcsr);
  if (components & stored & Component.X87) restoreX87(cpu, address);
  else if (components & Component.X87) cpu.x87.reset();
  for (const { component, offset, first } of vectorParts) {
    const bytes = vectorBytes(cpu, first);
    if (components & stored & component) bytes.set(cpu.memory.span(address + offset, bytes.length, false));
    else if (components & component) bytes.fill(0);
  }
}

export function saveExtended(cpu: X86Processor, address: number, components: number): void {
  cpu.memory.require(address + Image.Header, 8, true);
  save(cpu, address, components);
  cpu.store(address + Image.Header, 8, cpu.load(address + Image.Header, 8) | BigInt(components));
}

export function restoreExtended(cpu: X86Processor, address: number, components: number): void {
  const stored = cpu.load(address + Image.Header, 24);
  if (stored > Component.All) throw protectionFault('a reserved bit is set in the header of an xsave image');
  restore(cpu, address, components, Number(stored));
}

function withImage(
  run: (cpu: X86Processor, address: number, components: number) => void,
  isExtended: boolean,
): Semantics {
  return (build, operand) => {
    const address = build.address(operand as Memory);
    build.requireAlignment(address, isExtended ? 64 : 16);
    build.operation.interpreted = true;
    build.helper((cpu) => {
      const components = isExtended ? cpu.unsigned(General.Ax, 4) & Component.All : Component.X87 | Component.Sse;
      run(cpu, cpu.addressIn(address), components);
    });
  };
}

// The 64-bit forms differ only in having wider places for addresses, all of which are below 2³² here.
export const savedState: SemanticsTable = {
  Fxsave: withImage(save, false),
  Fxsave64: withImage(save, false),
  Fxrstor: withImage(restore, false),
  Fxrstor64: withImage(restore, false),
  Xsave: withImage(saveExtended, true),
  Xsave64: withImage(saveExtended, true),
  Xrstor: withImage(restoreExtended, true),
  Xrstor64: withImage(restoreExtended, true),
  Xgetbv: (build) => {
    build.guard(build.get(General.Cx, 4), () => protectionFault('xgetbv names a register that does not exist'));
    build.set(General.Ax, 4, constant(I32, Component.All));
    build.set(General.Dx, 4, constant(I32, 0));
  },
};
