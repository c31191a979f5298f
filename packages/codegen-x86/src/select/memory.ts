// Loads, stores, and whole blocks of memory.
import { Access, Anchor, forEachChunk, type Register } from '@callframe/codegen';
import { Flag, hasTrait, Op, Trait, type Value } from '@callframe/ir';
import { immediate, Mnemonic } from '@callframe/isa-x86';
import { Form } from '../code/code.ts';
import { MNEMONICS, vectorMove } from '../code/mnemonics.ts';
import { Address, isImmediate, type Source } from '../code/operands.ts';
import { Bank, General } from '../code/registers.ts';
import { writeProbedAllocation } from '../code/stack-probes.ts';
import type { Selector } from './selector.ts';
import { EXTENDED_SIZE } from './values.ts';
import { loadExtended, pushFloat } from './x87.ts';

/** Longer blocks are left to the string instructions, which are slow to start. */
const LONGEST_UNROLLED = 256;
/** Sixteen bytes of 1. Times a byte, it gives sixteen of that byte. */
const EVERY_BYTE = (1n << 128n) / 255n;

/** Loads an IR value from an address. */
export function load(s: Selector, value: Value, address: Address): void {
  const bank = s.classOf(value);
  const size = s.size(value);
  if (bank === Bank.Extended) {
    loadExtended(s, s.result(value), address);
  } else if (bank === Bank.Vector) {
    s.unary(vectorMove(size), s.result(value), size, address, size);
  } else {
    if (s.isLowerNeeded(value) || !s.isUpperNeeded(value)) s.move(s.result(value), address, Math.min(size, s.word));
    if (s.isUpperNeeded(value)) s.move(s.upperResult(value), address.plus(4), 4);
  }
}

export function selectLoad(s: Selector, value: Value): void {
  // A volatile load reads both halves, whichever are needed.
  if (s.isPair(value) && s.fn.flags(value) & Flag.Volatile) {
    s.result(value);
    s.upperResult(value);
  }
  load(s, value, s.address(s.fn.operand(value, 0)));
}

/** By locality. `prefetchw` is an extension, so a prefetch for writing uses these too. */
const PREFETCHES = [Mnemonic.Prefetchnta, Mnemonic.Prefetcht2, Mnemonic.Prefetcht1, Mnemonic.Prefetcht0];

export function selectPrefetch(s: Selector, value: Value): void {
  const address = s.address(s.fn.operand(value, 0));
  s.begin(Form.Plain, PREFETCHES[s.fn.detail<Op.Prefetch>(value).locality]).reads(address, 1);
}

export function store(s: Selector, address: Address, value: Value): void {
  const { fn } = s;
  const bank = s.classOf(value);
  const size = s.size(value);
  if (bank === Bank.Extended) {
    pushFloat(s, value);
    s.update(Mnemonic.Fstp, address, undefined, EXTENDED_SIZE);
  } else if (bank === Bank.General) {
    s.update(Mnemonic.Mov, address, s.registerOrImmediate(value), Math.min(size, s.word));
    if (s.isPair(value)) s.update(Mnemonic.Mov, address.plus(4), s.upperOrImmediate(value), 4);
  } else if (fn.op(value) === Op.Constant && size <= s.word && (size === 4 || fn.bits(value) === 0n)) {
    s.update(Mnemonic.Mov, address, immediate(Number(fn.bits(value)) | 0), size);
  } else {
    s.update(vectorMove(size), address, s.register(value), size);
  }
}

/** `*p = *p op x` as one instruction. Narrow arithmetic has usually been widened and cut down again. */
function selectReadModifyWrite(s: Selector, pointer: Value, stored: Value): boolean {
  const { fn } = s;
  const size = s.size(stored);
  const operation = s.absorbs(stored, Op.Trunc) ? fn.operand(stored, 0) : stored;
  const op = fn.op(operation);
  const mnemonic = MNEMONICS[op];
  if (mnemonic === undefined || !s.absorbs(operation, op) || s.classOf(stored) !== Bank.General) return false;
  const isOld = (value: Value): boolean => {
    const loaded = s.absorbs(value, Op.ZExt) || s.absorbs(value, Op.SExt) ? fn.operand(value, 0) : value;
    return s.foldsLoad(loaded) && s.size(loaded) === size && fn.operand(loaded, 0) === pointer;
  };
  let [left, right] = fn.operands(operation);
  const isCommutative = op === Op.Add || op === Op.And || op === Op.Or || op === Op.Xor;
  if (isCommutative && !isOld(left)) [left, right] = [right, left];
  if (!isOld(left)) return false;
  if (s.isPair(stored)) return selectPairUpdate(s, op, pointer, right);
  if (hasTrait(op, Trait.Shift | Trait.Rotation)) {
    const count = fn.smallConstant(right);
    if (count === undefined || fn.op(left) !== Op.Load) return false;
    s.update(mnemonic, s.address(pointer), immediate(count & (8 * size - 1)), size);
    return true;
  }
  if (right !== undefined && s.size(right) < size) return false;
  const source = right === undefined ? undefined : s.registerOrImmediate(right);
  s.update(
    mnemonic,
    s.address(pointer),
    source !== undefined && isImmediate(source) ? cutDown(source, size) : source,
    size,
  );
  return true;
}

function cutDown(constant: Source, size: number): Source {
  if (size >= 4 || !isImmediate(constant)) return constant;
  return immediate((Number(constant.value) << (32 - 8 * size)) >> (32 - 8 * size));
}

function selectPairUpdate(s: Selector, op: Op, pointer: Value, right: Value): boolean {
  if (op !== Op.Add && op !== Op.Sub) return false;
  const [address, lower, upper] = [s.address(pointer), s.registerOrImmediate(right), s.upperOrImmediate(right)];
  s.update(op === Op.Add ? Mnemonic.Add : Mnemonic.Sub, address, lower, 4);
  s.keepsFlags = true;
  s.update(op === Op.Add ? Mnemonic.Adc : Mnemonic.Sbb, address.plus(4), upper, 4);
  return true;
}

function storesFirstLane(s: Selector, stored: Value): boolean {
  return s.absorbs(stored, Op.ExtractLane) && s.fn.detail<Op.ExtractLane>(stored) === 0 && s.size(stored) >= 4;
}

export function selectStore(s: Selector, value: Value): void {
  const pointer = s.fn.operand(value, 0);
  const stored = s.fn.operand(value, 1);
  if (s.isPair(stored) && s.foldsLoad(stored)) copyMemory(s, s.address(pointer), s.address(s.fn.operand(stored, 0)), 8);
  else if (storesFirstLane(s, stored))
    s.update(vectorMove(s.size(stored)), s.address(pointer), s.register(s.fn.operand(stored, 0)), s.size(stored));
  else if (!selectReadModifyWrite(s, pointer, stored)) store(s, s.address(pointer), stored);
}

function addressInRegister(s: Selector, address: Address): Register {
  const register = s.temporary();
  s.loadAddress(register, address);
  return register;
}

/** `rep movsb` or `rep stosb`. `source` goes to the register that the instruction takes it from. */
function repeat(s: Selector, mnemonic: Mnemonic, to: Register, source: Register, count: Register): void {
  const from = mnemonic === Mnemonic.Movsb ? General.Si : General.Ax;
  s.copy(General.Di, to);
  s.copy(from, source);
  s.copy(General.Cx, count);
  s.expand((writer) => writer.repeat(mnemonic));
  for (const register of [General.Di, General.Cx, from]) s.implies(register, Access.Read | Access.Write);
}

export function copyMemory(s: Selector, to: Address, from: Address, size: number): void {
  if (size > LONGEST_UNROLLED) {
    repeat(s, Mnemonic.Movsb, addressInRegister(s, to), addressInRegister(s, from), s.constant(size));
    return;
  }
  forEachChunk(size, (offset, chunk) => {
    if (chunk <= s.word) {
      s.update(Mnemonic.Mov, to.plus(offset), s.inRegister(from.plus(offset), chunk), chunk);
      return;
    }
    const vector = s.temporary(chunk, Bank.Vector);
    s.unary(vectorMove(chunk), vector, chunk, from.plus(offset), chunk);
    s.update(vectorMove(chunk), to.plus(offset), vector, chunk);
  });
}

export function selectCopy(s: Selector, value: Value): void {
  const [to, from, count] = s.fn.operands(value);
  const size = s.fn.smallConstant(count) ?? -1;
  if (size >= 0 && size <= LONGEST_UNROLLED) copyMemory(s, s.address(to), s.address(from), size);
  else repeat(s, Mnemonic.Movsb, s.copySource(to), s.copySource(from), s.extended(count, false, s.word));
}

export function selectFill(s: Selector, value: Value): void {
  const [to, filling, count] = s.fn.operands(value);
  const size = s.fn.smallConstant(count) ?? -1;
  const constant = s.fn.smallConstant(filling);
  if (size < 0 || size > LONGEST_UNROLLED || constant === undefined) {
    repeat(s, Mnemonic.Stosb, s.copySource(to), s.copySource(filling), s.extended(count, false, s.word));
    return;
  }
  const byte = constant & 0xff;
  const address = s.address(to);
  let vector: Register | undefined;
  forEachChunk(size, (offset, chunk) => {
    if (chunk <= (byte === 0 || byte === 0xff ? s.word : 4)) {
      s.update(Mnemonic.Mov, address.plus(offset), cutDown(immediate(Math.imul(byte, 0x01010101)), chunk), chunk);
      return;
    }
    vector ??= s.fromRemat(s.floatConstant(BigInt(byte) * EVERY_BYTE, 16, Bank.Vector), Bank.Vector, 16);
    s.update(vectorMove(chunk), address.plus(offset), vector, chunk);
  });
}

/** Up to eight bytes in a register, or a whole vector, reading none beyond them. */
export function loadPart(s: Selector, address: Address, size: number, bank: Bank): Register {
  if (bank === Bank.Vector) {
    const vector = s.temporary(Math.max(size, 8), bank);
    if (size === 4 || size >= 8) s.unary(vectorMove(size), vector, size, address, size);
    else s.transfer(vector, loadPart(s, address, size, Bank.General), 8);
    return vector;
  }
  const first = 1 << (31 - Math.clz32(size));
  const lower = s.inRegister(address, first);
  if (first === size) return lower;
  const [shifted, joined] = [s.temporary(), s.temporary()];
  const upper = loadPart(s, address.plus(first), size - first, bank);
  s.code.sizes[lower] = s.code.sizes[upper] = s.word;
  s.shift(Mnemonic.Shl, shifted, upper, immediate(8 * first), s.word);
  s.commutative(Mnemonic.Or, joined, shifted, lower, s.word);
  return joined;
}

/** The low bytes of a register, writing none beyond them. */
export function storePart(s: Selector, address: Address, register: Register, size: number, bank: Bank): void {
  if (bank === Bank.Vector && (size === 4 || size >= 8)) {
    s.update(vectorMove(size), address, register, size);
    return;
  }
  const rest = s.temporary();
  if (bank === Bank.Vector) {
    s.transfer(rest, register, 8);
    storePart(s, address, rest, size, Bank.General);
    return;
  }
  const first = 1 << (31 - Math.clz32(size));
  s.update(Mnemonic.Mov, address, register, first);
  if (first === size) return;
  s.shift(Mnemonic.Shr, rest, register, immediate(8 * first), s.word);
  storePart(s, address.plus(first), rest, size - first, bank);
}

export function selectAlloca(s: Selector, value: Value): void {
  const { word } = s;
  const [padded, size] = [s.temporary(), s.temporary()];
  s.commutative(Mnemonic.Add, padded, s.extended(s.fn.operand(value, 0), false, word), immediate(15), word);
  s.commutative(Mnemonic.And, size, padded, immediate(-16), word);
  if (s.unit.probesStack) lowerStackWithProbes(s, size);
  else s.begin(Form.Plain, Mnemonic.Sub).writes(General.Sp, word).reads(size, word, Access.Foldable);
  selectStackSave(s, value);
}

export function lowerStackWithProbes(s: Selector, size: Register): void {
  const left = s.temporary();
  s.copy(left, size);
  s.expand((writer) => writeProbedAllocation(writer.stream, writer.shown(0)));
  s.writes(left, s.word, Access.Read).implies(General.Sp, Access.Write);
}

export function selectStackSave(s: Selector, value: Value): void {
  s.copy(s.result(value), General.Sp);
}

export function selectStackRestore(s: Selector, value: Value): void {
  s.copy(General.Sp, s.copySource(s.fn.operand(value, 0)));
}

export function selectFrameAddress(s: Selector, value: Value): void {
  s.copy(s.result(value), General.Bp);
}

export function selectReturnAddress(s: Selector, value: Value): void {
  load(s, value, Address.at({ anchor: Anchor.Incoming, local: 0, displacement: -s.word }));
}
