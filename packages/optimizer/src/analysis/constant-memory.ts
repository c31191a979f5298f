import { type Address, type Global, type Image, type IrFunction, sizeOf, Type, type Value } from '@callframe/ir';
import type { Program } from '../program.ts';
import { baseOf, displacementOf } from './pointers.ts';

const ZEROS: Image = { kind: 'image', units: new Uint8Array(0), relocations: [] };

/** The global that an address is in, if it is read-only and no other definition can replace it. */
export function constantGlobalAt(program: Program, fn: IrFunction, address: Value): Global | undefined {
  const symbol = program.definitionAt(fn, baseOf(fn, address));
  return symbol?.kind === 'global' && symbol.readOnly ? symbol : undefined;
}

/** What a load gives, if `address + moved` is a fixed place in constant memory. */
export function readConstant(
  program: Program,
  fn: IrFunction,
  address: Value,
  type: Type,
  moved = 0,
): bigint | Address | undefined {
  const global = constantGlobalAt(program, fn, address);
  if (!global) return undefined;
  const image = global.initializer ?? ZEROS;
  const start = displacementOf(fn, address) + moved;
  const end = start + program.unitsOf(type);
  if (image.kind !== 'image' || start < 0 || end > sizeOf(program.layout, global.type)) return undefined;
  const relocation = lastRelocationBefore(image, end);
  if (relocation && relocation.offset + program.unitsOf(Type.Ptr) > start) {
    return relocation.offset === start && type === Type.Ptr ? relocation : undefined;
  }
  let bits = 0n;
  for (let at = end - 1; at >= start; at--)
    bits = (bits << BigInt(program.layout.unitBits)) | BigInt(image.units[at] ?? 0);
  return bits;
}

function lastRelocationBefore({ relocations }: Image, end: number): Image['relocations'][number] | undefined {
  let [from, to] = [0, relocations.length];
  while (from < to) {
    const middle = (from + to) >> 1;
    if (relocations[middle].offset < end) from = middle + 1;
    else to = middle;
  }
  return relocations[from - 1];
}
