// A function's own side of its calling convention: taking its parameters and giving its result.
import type { Register } from '@callframe/codegen';
import { alignmentOf, isScalar, Op, type Slot, sizeOf, type Value } from '@callframe/ir';
import { Mnemonic } from '@callframe/isa-x86';
import { Form } from '../code/code.ts';
import { Address, Anchor } from '../code/operands.ts';
import { Bank } from '../code/registers.ts';
import { ON_STACK, type Piece } from '../conventions/plan.ts';
import { copyMemory, load, store, storePiece } from './memory.ts';
import { selectGotPointer } from './position-independent.ts';
import { type Selector, STACK_ALIGNMENT } from './selector.ts';
import { selectCanaryCheck, selectCanaryStore } from './stack-protector.ts';
import { bankOf, Departures, receiveAggregate, receiveScalar } from './transit.ts';
import { saveArgumentRegisters } from './variadics.ts';

function incoming({ stackOffset }: Piece): Address {
  return Address.anchored(Anchor.Incoming, stackOffset);
}

/** By parameter: the slot that is its variable, and the instruction that puts it there, if that is its only use. */
function findHomes(s: Selector): Map<Value, { slot: Slot; filler: Value }> {
  const { fn } = s;
  const { parameters } = fn.entry;
  const { layout } = s.unit.architecture;
  const homes = new Map<Value, { slot: Slot; filler: Value }>();
  for (let filler = fn.entry.first; filler && homes.size < parameters.length; filler = fn.next(filler)) {
    const op = fn.op(filler);
    if ((op !== Op.Store && op !== Op.Copy) || fn.op(fn.operand(filler, 0)) !== Op.Slot) continue;
    const slot = fn.detail<Op.Slot>(fn.operand(filler, 0));
    const stored = fn.operand(filler, 1);
    if (slot.parameter === undefined || parameters[slot.parameter] !== stored || s.useCounts[stored] !== 1) continue;
    const { type } = fn.signature.parameters[slot.parameter];
    const fits =
      sizeOf(layout, slot.type) === sizeOf(layout, type) && s.slotAlignment(slot) <= alignmentOf(layout, type);
    if (fits && isScalar(type) === (op === Op.Store) && s.isPlainSlot(fn.operand(filler, 0)))
      homes.set(stored, { slot, filler });
  }
  return homes;
}

/** Whether a scalar arrives in one register that can be stored as it is. Few of x86-32's registers have a low byte. */
function fitsOneStore(s: Selector, value: Value, pieces: readonly Piece[]): boolean {
  const isWhole = pieces.length === 1 && pieces[0].register !== ON_STACK;
  return isWhole && bankOf(pieces[0].register) === s.bank(value) && (s.size(value) > 1 || s.word === 8);
}

/** Decides where the parameters that live in memory will be, before any code refers to them. */
export function placeParameters(s: Selector): void {
  const { fn, plan } = s;
  const { layout } = s.unit.architecture;
  const homes = fn.slots.length > 0 ? findHomes(s) : undefined;
  if (plan.result?.indirect) s.resultAddress = s.temporary();
  for (const [index, { pieces, indirect }] of plan.arguments.entries()) {
    const value = fn.entry.parameters[index];
    const { type, name } = fn.signature.parameters[index];
    const isOnStack = pieces[0]?.register === ON_STACK;
    // Arguments on the stack lie above the canary, where an overflow could change them before it is noticed.
    const home = isOnStack && s.canary ? undefined : homes?.get(value);
    const isStoredOnArrival =
      isScalar(type) && home !== undefined && !s.unit.optimizes && fitsOneStore(s, value, pieces);
    if (indirect || (isScalar(type) && !isOnStack && !isStoredOnArrival)) continue;
    if (home) {
      if (isOnStack) s.slotAddresses.set(home.slot, incoming(pieces[0]));
      s.needless.add(home.filler);
    }
    if (home && isStoredOnArrival) s.arrivalSlots.set(value, home.slot);
    if (isScalar(type)) continue;
    const alignment = Math.min(alignmentOf(layout, type), STACK_ALIGNMENT);
    const address = home
      ? s.slotAddress(home.slot)
      : isOnStack
        ? incoming(pieces[0])
        : s.addLocal({ size: sizeOf(layout, type), alignment, role: 'local', name });
    s.parameterAddresses.set(value, address);
  }
  if (!s.unit.optimizes) for (const slot of fn.slots) s.slotAddress(slot);
}

/** A parameter on the stack needs no spill slot, as it can be read from there again. */
function receiveFromStack(s: Selector, register: Register, address: Address, size: number): void {
  const recipe = s.code.addRecipe({ kind: 'load', address, size });
  if (!s.overwritesArguments && !s.canary) s.code.recipes[register] = recipe;
  s.copy(register, recipe);
}

function receiveAddress(s: Selector, register: Register, piece: Piece): void {
  if (piece.register === ON_STACK) receiveFromStack(s, register, incoming(piece), s.word);
  else s.copy(register, piece.register);
}

export function receiveParameters(s: Selector): void {
  const { fn, plan } = s;
  // What arrives in registers is taken first, so that the rest has them to work with.
  const later: (() => void)[] = [];
  saveArgumentRegisters(s);
  if (plan.result?.indirect) receiveAddress(s, s.resultAddress, plan.result.pieces[0]);
  for (const [index, { pieces, indirect }] of plan.arguments.entries()) {
    const value = fn.entry.parameters[index];
    const address = s.parameterAddresses.get(value);
    const [first] = pieces;
    const slot = s.arrivalSlots.get(value);
    if (slot) {
      storePiece(s, s.slotAddress(slot), first.register, s.size(value), s.bank(value));
    } else if (address && first?.register !== ON_STACK) {
      const storeAt = receiveAggregate(s, pieces);
      later.push(() => storeAt(address));
    } else if (address || !s.isNeeded(value)) {
      // It is already where it belongs, or is never read.
    } else if (indirect) {
      const isLoaded = isScalar(fn.signature.parameters[index].type);
      const pointer = isLoaded ? s.temporary() : s.result(value);
      receiveAddress(s, pointer, first);
      if (isLoaded) later.push(() => load(s, value, Address.in(pointer)));
    } else if (first.register !== ON_STACK) {
      receiveScalar(s, value, pieces);
    } else {
      later.push(() => {
        const size = s.bank(value) === Bank.General ? s.width(value) : s.size(value);
        if (s.isLowerNeeded(value)) receiveFromStack(s, s.result(value), incoming(first), size);
        if (s.isUpperNeeded(value)) receiveFromStack(s, s.upperResult(value), incoming(first).plus(4), 4);
      });
    }
  }
  for (const finish of later) finish();
  selectGotPointer(s);
  selectCanaryStore(s);
}

export function selectReturn(s: Selector, terminator: Value): void {
  const { fn, plan, unit } = s;
  const { result } = fn.signature;
  const [first] = plan.rules.integerResults;
  if (fn.attributes.naked) {
    s.begin(Form.DeadEnd, Mnemonic.Ud2);
    return;
  }
  selectCanaryCheck(s);
  const departures = new Departures(s);
  if (result && plan.result && fn.operandCount(terminator) > 0) {
    const value = fn.operand(terminator, 0);
    const destination = Address.in(s.resultAddress);
    if (!plan.result.indirect) departures.addValue(value, result, plan.result.pieces);
    else if (isScalar(result.type)) store(s, destination, value);
    else copyMemory(s, destination, s.address(value), sizeOf(unit.architecture.layout, result.type));
    if (plan.result.indirect) departures.add(first, s.resultAddress);
  } else if (!result && fn.name === unit.entry) {
    // The start-up code exits with whatever it finds there.
    departures.add(first, s.constant(0));
  }
  departures.copy();
  s.begin(Form.Leave, plan.popped);
  departures.imply();
}
