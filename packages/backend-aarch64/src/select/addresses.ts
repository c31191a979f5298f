// An access adds to its base register either a constant or one index, which it can extend and scale by its own size.
import type { Register } from '@callframe/codegen';
import { alignmentOf, Op, type Value } from '@callframe/ir';
import { addressOf, immediate, shift, View } from '@callframe/isa-aarch64';
import { Address, fitsAccess, fitsSum, type Place, use } from '../code.ts';
import { LAYOUT } from '../machine.ts';
import { Bank } from '../registers.ts';
import { asExtended, asScaled } from './operands.ts';
import type { Selector } from './selector.ts';

/** An address further than this from its symbol or slot might be out of the code's reach. */
const FARTHEST = 1 << 20;

/** A pointer as another plus a constant. */
function splitOffset(s: Selector, pointer: Value): [base: Value, offset: number] {
  const { fn } = s;
  const step = fn.op(pointer) === Op.Offset ? fn.smallConstant(fn.operand(pointer, 1)) : undefined;
  if (step === undefined) return [pointer, 0];
  const [base, offset] = splitOffset(s, fn.operand(pointer, 0));
  return Math.abs(offset + step) < FARTHEST ? [base, offset + step] : [pointer, 0];
}

/** The name of the symbol that a value is, if code can reach that without the GOT or the thread pointer. */
function nearSymbol({ fn, unit }: Selector, value: Value): string | undefined {
  const name = fn.op(value) === Op.Symbol ? fn.detail<Op.Symbol>(value) : undefined;
  return name === undefined || unit.isPreemptible(name) || unit.threadLocals.has(name) ? undefined : name;
}

/** A remat for a pointer that is a constant distance from a slot or a symbol. */
export function addressOfConstant(s: Selector, pointer: Value): Register | undefined {
  const [base, offset] = splitOffset(s, pointer);
  const [place, name] = [s.framePlace(base), nearSymbol(s, base)];
  if (place) return s.addressRemat({ ...place, displacement: place.displacement + offset });
  return name === undefined ? undefined : s.addRemat({ kind: 'symbol', name, offset });
}

export function addressOfPointer(s: Selector, pointer: Value): Address {
  const [base, offset] = splitOffset(s, pointer);
  const place = s.framePlace(base);
  if (place) return new Address(place, offset);
  return s.isNeeded(pointer) || Math.abs(offset) >= 4096
    ? new Address(s.register(pointer))
    : new Address(s.register(base), offset);
}

/** An address in a register. */
export function inRegister(s: Selector, { base, offset }: Address): Register {
  if (typeof base !== 'number')
    return s.fromRemat(s.addressRemat({ ...base, displacement: base.displacement + offset }), Bank.General, 8);
  if (offset === 0) return base;
  return s.compute('add', View.X, use(base, View.X), fitsSum(offset) ? immediate(offset) : s.readConstant(offset, 8))
    .register;
}

/** The operand for `size` bytes at an address. */
export function placeAt(s: Selector, address: Address, size: number): Place {
  const { base, offset } = address;
  if (typeof base !== 'number') return { kind: 'place', size, base, offset };
  if (fitsAccess(offset, size)) return { kind: 'place', size, base: use(base, View.X), offset };
  return { kind: 'place', size, base: use(inRegister(s, address), View.X), offset: 0 };
}

/** The low bits of a symbol's address can be the offset from its page, if they are sure to count whole accesses. */
function placeInPage(s: Selector, name: string, offset: number, size: number): Place | undefined {
  const symbol = s.unit.module.symbols.get(name);
  const alignment = symbol?.kind === 'global' ? (symbol.alignment ?? alignmentOf(LAYOUT, symbol.type)) : 1;
  if (alignment < size || offset % size !== 0) return undefined;
  const page = s.fromRemat(s.addRemat({ kind: 'page', name, offset }), Bank.General, 8);
  return { kind: 'place', size, base: use(page, View.X), offset: addressOf(name, offset, 'lo12') };
}

function indexedPlace(s: Selector, pointer: Value, size: number): Place {
  const [start, distance] = s.fn.operands(pointer);
  let scaled = asScaled(s, distance, 8);
  if (scaled.amount > 0 && 1 << scaled.amount !== size) scaled = asExtended(s, distance);
  const { source, extension, amount } = scaled;
  const base = s.read(start);
  const scale = amount > 0 ? shift('lsl', amount) : undefined;
  if (!extension) return { kind: 'place', size, base, offset: 0, index: s.read(source), shift: scale };
  // An index can be extended only from 32 bits.
  if (s.size(source) === 4)
    return {
      kind: 'place',
      size,
      base,
      offset: 0,
      index: s.read(source),
      shift: shift(extension, amount || undefined),
    };
  const extended = s.compute(extension, extension[0] === 's' ? View.X : View.W, s.read(source));
  s.code.sizes[extended.register] = 8;
  return { kind: 'place', size, base, offset: 0, index: use(extended.register, View.X), shift: scale };
}

/** Whether a pointer is better computed by each of its accesses than once. */
function isIndexed(s: Selector, pointer: Value, size: number): boolean {
  if (!s.repeats(pointer, Op.Offset) || s.fn.op(s.fn.operand(pointer, 1)) === Op.Constant) return false;
  const distance = s.fn.operand(pointer, 1);
  const { amount } = asScaled(s, distance, 8);
  return (amount === 0 || 1 << amount === size) && !s.absorbs(distance, Op.Mul);
}

/** The operand for the `size` bytes that a pointer points at. */
export function placeOf(s: Selector, pointer: Value, size: number): Place {
  if (isIndexed(s, pointer, size)) return indexedPlace(s, pointer, size);
  const [base, offset] = splitOffset(s, pointer);
  const name = nearSymbol(s, base);
  // In a loop, one register with the whole address serves all of a symbol's fields.
  const paged = name === undefined || s.hoistsConstants ? undefined : placeInPage(s, name, offset, size);
  if (paged) return paged;
  if (fitsAccess(offset, size) && !s.framePlace(base) && !s.isNeeded(pointer))
    return { kind: 'place', size, base: s.read(base), offset };
  return placeAt(s, addressOfPointer(s, pointer), size);
}
