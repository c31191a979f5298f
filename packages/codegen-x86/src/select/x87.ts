// The x87 unit, for `f80`, for 64-bit integer conversions on x86-32, and for results that travel on its stack.
// That stack is empty between IR instructions, so each rule pushes its operands and pops its result.
import { Access, type Register } from '@callframe/codegen';
import { Op, Type, type Value } from '@callframe/ir';
import { immediate, Mnemonic, Register as Named } from '@callframe/isa-x86';
import { Form } from '../code/code.ts';
import { vectorMove } from '../code/mnemonics.ts';
import { type Address, isMemory } from '../code/operands.ts';
import { Bank } from '../code/registers.ts';
import { joinHalves } from './halves.ts';
import type { Selector } from './selector.ts';
import { EXTENDED_SIZE } from './values.ts';

const ROUND_TOWARDS_ZERO = 0xc00;

const ARITHMETIC: Readonly<Partial<Record<Op, Mnemonic>>> = {
  [Op.FAdd]: Mnemonic.Faddp,
  [Op.FSub]: Mnemonic.Fsubp,
  [Op.FMul]: Mnemonic.Fmulp,
  [Op.FDiv]: Mnemonic.Fdivp,
  [Op.FNeg]: Mnemonic.Fchs,
  [Op.FAbs]: Mnemonic.Fabs,
  [Op.FSqrt]: Mnemonic.Fsqrt,
};

export function pushFloat(s: Selector, value: Value): void {
  const size = s.size(value);
  const source = s.registerOrMemory(value, size);
  if (s.fn.type(value) === Type.F80) {
    s.begin(Form.Plain, Mnemonic.Fld).reads(source, EXTENDED_SIZE, Access.Anywhere);
    return;
  }
  if (!isMemory(source)) s.update(vectorMove(size), s.scratch(), source, size);
  s.update(Mnemonic.Fld, isMemory(source) ? source : s.scratch(), undefined, size);
}

/** Rounds the top of the stack to a float of `size` bytes, and pops it. */
export function popFloat(s: Selector, to: Register, size: number): void {
  if (size > 8) {
    s.begin(Form.Plain, Mnemonic.Fstp).writes(to, EXTENDED_SIZE, Access.Anywhere);
    return;
  }
  s.update(Mnemonic.Fstp, s.scratch(), undefined, size);
  s.unary(vectorMove(size), to, size, s.scratch(), size);
}

export function dropFloat(s: Selector): void {
  s.expand(({ stream }) => stream.emit(Mnemonic.Fstp, Named.St0));
}

export function loadExtended(s: Selector, to: Register, address: Address): void {
  s.update(Mnemonic.Fld, address, undefined, EXTENDED_SIZE);
  popFloat(s, to, 16);
}

export function selectX87Arithmetic(s: Selector, value: Value): void {
  const operands = s.fn.operands(value);
  const mnemonic = ARITHMETIC[s.fn.op(value)] ?? Mnemonic.Ud2;
  for (const operand of operands) pushFloat(s, operand);
  if (operands.length === 1) s.begin(Form.Plain, mnemonic);
  else s.expand(({ stream }) => stream.emit(mnemonic, Named.St1, Named.St0));
  popFloat(s, s.result(value), 16);
}

export function compareExtended(s: Selector, first: Value, second: Value): void {
  pushFloat(s, second);
  pushFloat(s, first);
  s.expand(({ stream }) => stream.emit(Mnemonic.Fucomip, Named.St0, Named.St1));
  s.keepsFlags = true;
  dropFloat(s);
}

function pushInteger(s: Selector, value: Value): void {
  const size = s.size(value);
  if (s.isPair(value)) {
    // The halves are stored with one wide store, because the processor cannot forward two narrow stores to one load.
    const joined = s.temporary(8, Bank.Vector);
    joinHalves(s, joined, value);
    s.update(Mnemonic.Movsd, s.scratch(), joined, size);
  } else {
    s.update(Mnemonic.Mov, s.scratch(), s.registerOrImmediate(value), size);
  }
  s.update(Mnemonic.Fild, s.scratch(), undefined, size);
}

/** `fistp` rounds as the control word says, so that word is changed around it. */
function popInteger(s: Selector, value: Value): void {
  const size = s.size(value);
  const [number, saved, changed] = [s.scratch(), s.scratch().plus(8), s.scratch().plus(12)];
  const truncating = s.temporary(4);
  s.update(Mnemonic.Fnstcw, saved, undefined, 2);
  s.commutative(Mnemonic.Or, truncating, s.inRegister(saved, 2), immediate(ROUND_TOWARDS_ZERO), 4);
  s.update(Mnemonic.Mov, changed, truncating, 2);
  s.update(Mnemonic.Fldcw, changed, undefined, 2);
  s.update(Mnemonic.Fistp, number, undefined, size);
  s.update(Mnemonic.Fldcw, saved, undefined, 2);
  s.move(s.result(value), number, s.width(value));
  if (s.isUpperNeeded(value)) s.move(s.upperResult(value), number.plus(4), 4);
}

export function selectX87Conversion(s: Selector, value: Value): void {
  const op = s.fn.op(value);
  (op === Op.SToF ? pushInteger : pushFloat)(s, s.fn.operand(value, 0));
  if (op === Op.FToS) popInteger(s, value);
  else popFloat(s, s.result(value), s.size(value));
}
