// A function's own side of its calling convention: taking its parameters and giving its result.
import { alignmentOf, isScalar, Op, type Slot, sizeOf, type Value } from '@callframe/ir';
import { Anchor, argumentPlace, type FramePlace } from '../frame/contents.ts';
import type { Register } from '../machine-code.ts';
import type { Selection } from '../select/selection.ts';
import {
  type Mover,
  type Offsettable,
  OutgoingRegisters,
  receiveAggregate,
  receiveScalar,
  sendValue,
} from './mover.ts';
import { ON_STACK, type Part } from './plan.ts';

/** The slot that is a parameter's variable, and the store or copy that puts the parameter there. */
interface Variable {
  readonly slot: Slot;
  readonly filler: Value;
}

function incoming({ stackOffset }: Part, offset = 0): FramePlace {
  return argumentPlace(Anchor.Incoming, stackOffset + offset);
}

/** By parameter, the slot that is its variable, for each parameter whose only use is to be stored there. */
function findVariables(s: Selection): Map<Value, Variable> {
  const { fn } = s;
  const { parameters } = fn.entry;
  const { layout } = s.unit.machine;
  const variables = new Map<Value, Variable>();
  for (let filler = fn.entry.first; filler && variables.size < parameters.length; filler = fn.next(filler)) {
    const op = fn.op(filler);
    if ((op !== Op.Store && op !== Op.Copy) || fn.op(fn.operand(filler, 0)) !== Op.Slot) continue;
    const slot = fn.detail<Op.Slot>(fn.operand(filler, 0));
    const stored = fn.operand(filler, 1);
    if (slot.parameter === undefined || parameters[slot.parameter] !== stored || s.useCounts[stored] !== 1) continue;
    const { type } = s.signature.parameters[slot.parameter];
    const fits =
      sizeOf(layout, slot.type) === sizeOf(layout, type) && s.frame.alignmentOf(slot) <= alignmentOf(layout, type);
    if (fits && isScalar(type) === (op === Op.Store) && s.isPlainSlot(fn.operand(filler, 0)))
      variables.set(stored, { slot, filler });
  }
  return variables;
}

/** Whether a scalar arrives in one register that can be stored as it is. */
function fitsOneStore(s: Selection, value: Value, parts: readonly Part[]): boolean {
  const isWhole = parts.length === 1 && parts[0].register !== ON_STACK;
  return isWhole && s.unit.machine.classOf(parts[0].register) === s.classOf(value) && s.canStoreOnArrival(value);
}

/**
 * Decides where the parameters that live in memory will be, before any code refers to them. A parameter that arrives on
 * the stack stays there, and that place becomes its variable.
 */
export function placeParameters(s: Selection): void {
  const { fn, plan, frame, homes } = s;
  const { layout, stackAlignment } = s.unit.machine;
  const variables = fn.slots.length > 0 ? findVariables(s) : undefined;
  if (plan.result?.indirect) homes.resultAddress = s.temporary();
  if (plan.resultArea) homes.resultAreaAddress = s.temporary();
  for (const [index, { parts, indirect }] of plan.arguments.entries()) {
    const value = fn.entry.parameters[index];
    const { type, name } = s.signature.parameters[index];
    const isOnStack = parts[0]?.register === ON_STACK;
    // Arguments on the stack lie above the canary, where an overflow could change them before it is noticed.
    const variable = isOnStack && frame.canary ? undefined : variables?.get(value);
    const isStoredOnArrival = variable && isScalar(type) && !s.unit.optimizes && fitsOneStore(s, value, parts);
    if (indirect || (isScalar(type) && !isOnStack && !isStoredOnArrival)) continue;
    if (variable) {
      s.redundant.add(variable.filler);
      if (isOnStack) frame.slotPlaces.set(variable.slot, incoming(parts[0]));
      if (isStoredOnArrival) homes.arrivalSlots.set(value, variable.slot);
    }
    if (isScalar(type)) continue;
    const alignment = Math.min(alignmentOf(layout, type), stackAlignment);
    if (variable) frame.parameterPlaces.set(value, frame.placeOf(variable.slot));
    else frame.parameterPlaces.set(value, isOnStack ? incoming(parts[0]) : frame.addVariable(type, alignment, name));
  }
  // Unoptimised frames have every variable, in the order of declaration.
  if (!s.unit.optimizes) for (const slot of fn.slots) frame.placeOf(slot);
}

/** At the function's entry: takes each parameter that is needed from where it arrives. */
export function receiveParameters<S extends Selection, A extends Offsettable<A>>(s: S, mover: Mover<S, A>): void {
  const { fn, plan, frame, homes } = s;
  // A parameter on the stack needs no spill slot, as it can be loaded from there again.
  const loadArgument = (register: Register, place: FramePlace, size: number): void => {
    const remat = mover.loadRemat(s, place, size);
    if (!s.overwritesArguments && !frame.canary) s.code.remats[register] = remat;
    s.copy(register, remat);
  };
  const receiveAddress = (register: Register, part: Part): void =>
    part.register === ON_STACK ? loadArgument(register, incoming(part), s.word) : s.copy(register, part.register);

  // What arrives in registers is taken first, so that the rest has those registers to work with.
  const later: (() => void)[] = [];
  if (plan.result?.indirect) receiveAddress(homes.resultAddress, plan.result.parts[0]);
  if (plan.resultArea) receiveAddress(homes.resultAreaAddress, plan.resultArea.address);
  for (const [index, { parts, indirect }] of plan.arguments.entries()) {
    const value = fn.entry.parameters[index];
    const place = frame.parameterPlaces.get(value);
    const slot = homes.arrivalSlots.get(value);
    const [first] = parts;
    if (slot) {
      mover.storePart(s, mover.atPlace(frame.placeOf(slot)), first.register, s.size(value), s.classOf(value));
    } else if (place && first?.register !== ON_STACK) {
      const storeAt = receiveAggregate(s, mover, parts);
      later.push(() => storeAt(mover.atPlace(place)));
    } else if (place || !s.isNeeded(value)) {
      // The parameter is already where it belongs, or is never read.
    } else if (indirect) {
      const isLoaded = isScalar(s.signature.parameters[index].type);
      const pointer = isLoaded ? s.temporary() : s.result(value);
      receiveAddress(pointer, first);
      if (isLoaded) later.push(() => mover.load(s, value, mover.atRegister(pointer)));
    } else if (first.register !== ON_STACK) {
      receiveScalar(s, mover, value, parts);
    } else {
      later.push(() => {
        if (s.isLowerNeeded(value)) loadArgument(s.result(value), incoming(first), s.registerSize(value));
        if (s.isUpperNeeded(value)) loadArgument(s.upperResult(value), incoming(first, s.word), s.word);
      });
    }
  }
  for (const finish of later) finish();
}

/** For a `return`: stores a result that travels in memory, and gives the values that must be in registers. */
export function sendResult<S extends Selection, A extends Offsettable<A>>(
  s: S,
  mover: Mover<S, A>,
  terminator: Value,
): OutgoingRegisters {
  const { fn, plan, unit } = s;
  const { result, furtherResults = [] } = s.signature;
  const { resultRegister, returnsResultAddress } = plan.rules;
  const outgoing = new OutgoingRegisters(s);
  // The start-up code exits with whatever it finds in the result register.
  if (!result && fn.name === unit.entry) outgoing.add(resultRegister, s.constant(0));
  if (!result || !plan.result || fn.operandCount(terminator) === 0) return outgoing;
  for (const [index, { parts }] of plan.furtherResults.entries()) {
    const further = fn.operand(terminator, index + 1);
    if (parts[0].register !== ON_STACK) sendValue(s, mover, outgoing, further, furtherResults[index], parts);
    else mover.store(s, mover.atRegister(s.homes.resultAreaAddress).plus(parts[0].stackOffset), further);
  }
  const value = fn.operand(terminator, 0);
  if (!plan.result.indirect) {
    sendValue(s, mover, outgoing, value, result, plan.result.parts);
    return outgoing;
  }
  const destination = mover.atRegister(s.homes.resultAddress);
  if (isScalar(result.type)) mover.store(s, destination, value);
  else mover.copyMemory(s, destination, mover.atPointer(s, value), sizeOf(unit.machine.layout, result.type));
  if (returnsResultAddress) outgoing.add(resultRegister, s.homes.resultAddress);
  return outgoing;
}
