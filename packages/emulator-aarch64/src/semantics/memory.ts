// Loads and stores of one register or two.

import { add, constant, type Expression, I64, loadRaw, typeOfSize } from '@callframe/emulator-core/tree';
import type { Immediate, Memory, Register } from '@callframe/isa-aarch64';
import { type Builder, extend, isGeneral, type Semantics, type SemanticsTable, sizeOf } from './builder.ts';

/** How many bytes an instruction moves for a register, which its last letter may say, and how it extends them. */
export function accessOf(mnemonic: string, register: Register): { size: number; isSigned: boolean } {
  const scale = 'bhw'.indexOf(mnemonic[mnemonic.length - 1]);
  return {
    size: scale < 0 ? sizeOf(register) : 1 << scale,
    isSigned: scale >= 0 && mnemonic.at(-2) === 's' && mnemonic[0] === 'l',
  };
}

function sumOf(build: Builder, { base, value, index, shift }: Memory): Expression {
  return add(build.read(base), index === undefined ? value : build.read(index, shift, 8));
}

export function addressOf(build: Builder, operand: Memory | Immediate): Expression {
  if (operand.kind === 'immediate') return constant(I64, build.target);
  return operand.indexing === 'post' ? build.read(operand.base) : sumOf(build, operand);
}

/** Updates the base of a pre-indexed or post-indexed address. */
export function writeBack(build: Builder, operand: Memory | Immediate): void {
  if (operand.kind === 'memory' && operand.indexing !== 'offset') build.write(operand.base, sumOf(build, operand));
}

/** The low 4, 8 or 16 bytes of a vector, with zeros above, from a place that has been checked. */
export function loadVector(build: Builder, place: Expression, size: number): Expression {
  return size === 16
    ? build.loadAt(place, size)
    : loadRaw(size === 8 ? 'v128.load64_zero' : 'v128.load32_zero', 0, place);
}

/** The registers of a load or store, each with its checked place in memory. */
function placesOf(build: Builder, operands: readonly unknown[], write: boolean) {
  const registers = operands.slice(0, -1) as Register[];
  const operand = operands.at(-1) as Memory | Immediate;
  const { size, isSigned } = accessOf(build.operation.instruction.mnemonic, registers[0]);
  const address = addressOf(build, operand);
  const places = registers.map((_, index) => build.access(add(address, index * size), size, write));
  return { registers, operand, size, isSigned, places };
}

export const load: Semantics = (build, ...operands) => {
  const { registers, operand, size, isSigned, places } = placesOf(build, operands, false);
  const isWhole = !isGeneral(registers[0]) && size >= 4;
  const values = places.map((place) => {
    const value = isWhole ? loadVector(build, place, size) : build.loadAt(place, size);
    return build.keep(isSigned ? extend(value, size, true, typeOfSize(sizeOf(registers[0]))) : value);
  });
  writeBack(build, operand);
  for (const [index, register] of registers.entries()) {
    if (isWhole) build.assign(build.vector(register), values[index]);
    else build.setBits(register, values[index]);
  }
};

export const store: Semantics = (build, ...operands) => {
  const { registers, operand, size, places } = placesOf(build, operands, true);
  for (const [index, register] of registers.entries())
    build.storeAt(places[index], size, size === 16 ? build.vector(register) : build.bits(register));
  writeBack(build, operand);
};

/** Unscaled (`ldur`) and unprivileged (`ldtr`) accesses differ only in their encoding. */
function family(verb: string, suffixes: readonly string[]): string {
  return ['r', 'ur', 'tr'].flatMap((kind) => suffixes.map((suffix) => verb + kind + suffix)).join(' ');
}

export const loadsAndStores = (): SemanticsTable => ({
  [`${family('ld', ['', 'b', 'h', 'sb', 'sh', 'sw'])} ldp ldnp ldpsw`]: load,
  [`${family('st', ['', 'b', 'h'])} stp stnp`]: store,
});
