// Loads, stores, and whole blocks of memory. A narrow load always leaves zeros above its value.
import { Access, forEachChunk, type Mover, type Register } from '@callframe/codegen';
import { Flag, Op, type Value } from '@callframe/ir';
import {
  addressOf,
  immediate,
  memory,
  type Register as Named,
  register,
  shift,
  View,
  ZERO_NUMBER,
} from '@callframe/isa-aarch64';
import { Address, type Argument, def, Opcode, type Place, use } from '../code.ts';
import { Bank, named, V31, viewOf, X17 } from '../registers.ts';
import { addressOfPointer, inRegister, placeAt, placeOf } from './addresses.ts';
import { EVERY_BYTE, type Selector } from './selector.ts';

/** Legalisation turns longer copies and fills into calls. Only an argument or result is still copied by a loop. */
export const LONGEST_UNROLLED = 256;

/** The ending of the mnemonic that moves `size` bytes to or from a general register. */
export function suffixOf(size: number): string {
  return ['', 'b', 'h'][size] ?? '';
}

function access(s: Selector, mnemonic: string, data: Argument, place: Place, origin: Value = s.origin): void {
  const isVolatile = origin && s.fn.flags(origin) & Flag.Volatile;
  s.begin(isVolatile ? Opcode.Ordered : Opcode.Plain).describe({
    mnemonic: mnemonic + suffixOf(place.size),
    operands: [data, place],
  });
}

function store(s: Selector, place: Place, value: Value): void {
  const isZero = s.fn.op(value) === Op.Constant && place.size <= 8 && s.fn.bits(value) === 0n;
  access(s, 'str', isZero ? register(viewOf(true, place.size), ZERO_NUMBER) : s.read(value), place);
}

export function selectLoad(s: Selector, value: Value): void {
  access(s, 'ldr', s.write(value), placeOf(s, s.fn.operand(value, 0), s.size(value)));
}

/** Gives `value` what a `load` reads, with its sign extended. */
export function loadSigned(s: Selector, value: Value, load: Value): void {
  const place = placeOf(s, s.fn.operand(load, 0), s.size(load));
  access(s, place.size === 4 ? 'ldrsw' : 'ldrs', s.write(value), place);
}

export function selectStore(s: Selector, value: Value): void {
  const [pointer, stored] = s.fn.operands(value);
  store(s, placeOf(s, pointer, s.size(stored)), stored);
}

/** By locality: the level of the cache, and whether the line is kept there. */
const PREFETCH_TARGETS = ['l1strm', 'l3keep', 'l2keep', 'l1keep'];

export function selectPrefetch(s: Selector, value: Value): void {
  const { intent, locality } = s.fn.detail<Op.Prefetch>(value);
  const name = (intent === 'read' ? 'pld' : 'pst') + PREFETCH_TARGETS[locality];
  access(s, 'prfm', name, placeOf(s, s.fn.operand(value, 0), 8));
}

/** The low `size` bytes of a new register. An odd size is put together from pieces, so that no byte beyond is read. */
function loadPart(s: Selector, address: Address, size: number, bank: Bank): Register {
  const first = 1 << (31 - Math.clz32(size));
  const isGeneral = bank === Bank.General;
  const lower = isGeneral ? s.temporary() : s.temporary(size, size > 8 ? Bank.Vector : Bank.Float);
  access(s, 'ldr', def(lower, viewOf(isGeneral, first)), placeAt(s, address, first));
  if (first === size) return lower;
  const upper = loadPart(s, address.plus(first), size - first, bank);
  return s.compute('orr', View.X, use(lower, View.X), use(upper, View.X), shift('lsl', 8 * first)).register;
}

function storePart(s: Selector, address: Address, source: Register, size: number, bank: Bank): void {
  const first = 1 << (31 - Math.clz32(size));
  access(s, 'str', use(source, viewOf(bank === Bank.General, first)), placeAt(s, address, first));
  if (first === size) return;
  const rest = s.compute('lsr', View.X, use(source, View.X), immediate(8 * first));
  storePart(s, address.plus(first), rest.register, size - first, bank);
}

/** Copies 16 bytes at a time, and leaves what remains to the caller. */
function copyInLoop(s: Selector, to: Address, from: Address, count: number): void {
  const cursors = [to, from].map((address) => {
    const cursor = s.temporary();
    s.copy(cursor, inRegister(s, address));
    return use(cursor, View.X, Access.Read | Access.Write);
  });
  s.expand(cursors, (writer) => {
    const [destination, source] = cursors.map((cursor) => memory(writer.resolve(cursor) as Named, 16, 'post'));
    writer.materialize(X17, { kind: 'integer', value: count, size: 8 });
    const again = writer.here();
    writer.emit('ldr', named(V31, View.Q), source);
    writer.emit('str', named(V31, View.Q), destination);
    writer.emit('sub', named(X17), named(X17), immediate(1));
    writer.emit('cbnz', named(X17), addressOf(again));
  });
}

/** Two chunks are loaded before either is stored, so that the writer can join each two accesses in one. */
function copyMemory(s: Selector, to: Address, from: Address, size: number): void {
  const done = size > LONGEST_UNROLLED ? size - (size % 16) : 0;
  if (done > 0) copyInLoop(s, to, from, done / 16);
  const stores: (() => void)[] = [];
  const storeAll = (): void => {
    for (const write of stores.splice(0)) write();
  };
  forEachChunk(size - done, (offset, chunk) => {
    const bank = chunk > 8 ? Bank.Vector : Bank.General;
    const held = loadPart(s, from.plus(done + offset), chunk, bank);
    if (stores.push(() => storePart(s, to.plus(done + offset), held, chunk, bank)) === 2) storeAll();
  });
  storeAll();
}

export function selectCopy(s: Selector, value: Value): void {
  const [to, from, count] = s.fn.operands(value);
  copyMemory(s, addressOfPointer(s, to), addressOfPointer(s, from), Number(s.fn.bits(count)));
}

export function selectFill(s: Selector, value: Value): void {
  const [to, filling, count] = s.fn.operands(value);
  const [address, size, constant] = [addressOfPointer(s, to), Number(s.fn.bits(count)), s.fn.smallConstant(filling)];
  let vector: Register | undefined;
  forEachChunk(size, (offset, chunk) => {
    if (constant === 0 && size <= 32) {
      for (let part = 0; part < chunk; part += 8)
        access(
          s,
          'str',
          register(viewOf(true, chunk), ZERO_NUMBER),
          placeAt(s, address.plus(offset + part), Math.min(chunk, 8)),
        );
      return;
    }
    vector ??= (
      constant === undefined
        ? s.compute('dup', View.V16B, s.read(filling, View.W))
        : s.readVector(BigInt(constant & 255) * EVERY_BYTE)
    ).register;
    s.emit('str', use(vector, viewOf(false, chunk)), placeAt(s, address.plus(offset), chunk));
  });
}

/** The instructions with which the kit moves arguments and results. */
export const MOVER: Mover<Selector, Address> = {
  atPlace: (place) => new Address(place),
  atRegister: (base) => new Address(base),
  atPointer: addressOfPointer,
  load: (s, value, address) => access(s, 'ldr', s.write(value), placeAt(s, address, s.size(value))),
  store: (s, address, value) => store(s, placeAt(s, address, s.size(value)), value),
  copyMemory,
  loadPart,
  storePart,
  loadRemat: (s, place, size) => s.addRemat({ kind: 'load', place, size }),
  // Under this convention it is the receiver that extends a narrow integer.
  extend: (s, value) => s.copySource(value),
  bitsOfFloat: (s, value) => s.compute('fmov', viewOf(true, s.size(value)), s.read(value)).register,
};
