// The caller's side of a calling convention.
//
// A function with a frame pointer pushes its arguments and removes them afterwards, as in a textbook. Any other keeps
// room for them at the bottom of its frame, so that its stack pointer stands still.
import { Access, type Register } from '@callframe/codegen';
import {
  alignUp,
  type DataType,
  Flag,
  isScalar,
  NO_VALUE,
  Op,
  type Parameter,
  returnsAggregate,
  sameDataType,
  sizeOf,
  Type,
  type Value,
} from '@callframe/ir';
import { addressOf, type Immediate, immediate, Mnemonic } from '@callframe/isa-x86';
import { Form } from '../code/code.ts';
import { Address, Anchor, type Source } from '../code/operands.ts';
import { Bank, General, maskOf, registersIn } from '../code/registers.ts';
import { type CallPlan, ON_STACK, type Passing } from '../conventions/plan.ts';
import { LONGEST_UNPROBED } from '../emit/stack-probes.ts';
import { calleeName } from '../program/callees.ts';
import { checkStackAfterCall } from './debug-frames.ts';
import { copyMemory, load, lowerStackWithProbes, store } from './memory.ts';
import { upperOrImmediate } from './pairs.ts';
import { type Selector, STACK_ALIGNMENT } from './selector.ts';
import { selectCanaryCheck } from './stack-protector.ts';
import { Departures, receiveAggregate, receiveScalar, widened } from './transit.ts';

/** An argument that goes on the stack: as whole words, lowest first, or else by being written to its place. */
interface Stacked {
  readonly offset: number;
  readonly words?: () => Source[];
  readonly write: (place: Address) => void;
}

/** The arguments of one call, sorted by where they go. */
class Arguments {
  readonly plan: CallPlan;
  readonly departures: Departures;
  readonly stacked: Stacked[] = [];
  private readonly selector: Selector;
  private readonly call: Value;

  constructor(s: Selector, call: Value) {
    this.selector = s;
    this.call = call;
    this.plan = s.unit.callees.planOfCall(s.fn, call);
    this.departures = new Departures(s);
  }

  addAddress(address: Register, { pieces: [{ register, stackOffset }] }: Passing): void {
    const s = this.selector;
    const words = (): Source[] => [address >= 0 ? address : s.fromRecipe(address, Bank.General, s.word)];
    if (register !== ON_STACK) this.departures.add(register, address);
    else
      this.stacked.push({
        offset: stackOffset,
        words,
        write: (place) => s.update(Mnemonic.Mov, place, words()[0], s.word),
      });
  }

  /** If `detaches`, aggregates are first copied aside, as writing the arguments may overwrite them. */
  addAll(detaches: boolean): void {
    const { selector: s, call, plan } = this;
    const { parameters } = s.fn.detail<Op.Call>(call);
    const first = s.fn.operandCount(call) - parameters.length;
    for (let index = 0; index < parameters.length; index++) {
      const value = s.fn.operand(call, first + index);
      const parameter = parameters[index];
      const passing = plan.arguments[index];
      const [piece] = passing.pieces;
      if (passing.indirect) this.addAddress(addressRecipe(s, copyAside(s, value, parameter.type)), passing);
      else if (piece?.register !== ON_STACK) this.departures.addValue(value, parameter, passing.pieces);
      else if (isScalar(parameter.type)) this.stackScalar(value, parameter, piece.stackOffset);
      else {
        const aside = detaches ? copyAside(s, value, parameter.type) : undefined;
        const write = (place: Address): void => copyMemory(s, place, aside ?? s.address(value), piece.size);
        this.stacked.push({ offset: piece.stackOffset, write });
      }
    }
  }

  /** Pushes them from the last to the first, and gives how far the stack pointer has moved. */
  push(): number {
    const s = this.selector;
    const size = alignUp(this.plan.stackSize, Math.max(STACK_ALIGNMENT, this.plan.alignment));
    let top = size;
    for (const { offset, words, write } of this.stacked.toReversed()) {
      const pushed = words?.() ?? [];
      moveStack(s, offset + pushed.length * s.word - top);
      for (const word of pushed.toReversed()) s.begin(Form.Plain, Mnemonic.Push).reads(word, s.word);
      if (!words) write(Address.anchored(Anchor.Stack, 0));
      top = offset;
    }
    moveStack(s, -top);
    return size;
  }

  write(anchor: Anchor): void {
    for (const { offset, write } of this.stacked) write(Address.anchored(anchor, offset));
  }

  private stackScalar(value: Value, parameter: Parameter, offset: number): void {
    const s = this.selector;
    if (s.bank(value) !== Bank.General) {
      this.stacked.push({ offset, write: (place) => store(s, place, value) });
      return;
    }
    const lower = (): Source =>
      s.size(value) < 4 ? this.inRegister(widened(s, value, parameter)) : s.registerOrImmediate(value);
    const words = (): Source[] => {
      if (s.isPair(value)) return [lower(), upperOrImmediate(s, value)];
      return [s.size(value) === s.word ? s.source(value, s.word) : lower()];
    };
    const write = (place: Address): void =>
      s.size(value) < 4 ? s.update(Mnemonic.Mov, place, lower(), 4) : store(s, place, value);
    this.stacked.push({ offset, words, write });
  }

  private inRegister(source: Register): Register {
    return source >= 0 ? source : this.selector.fromRecipe(source, Bank.General, 4);
  }
}

function addressRecipe(s: Selector, address: Address): Register {
  return s.code.addRecipe({ kind: 'address', address });
}

/** Microsoft's convention promises the callee that a copy passed by address is aligned as the stack is. */
function roomFor(s: Selector, type: DataType): Address {
  return s.addLocal({ size: sizeOf(s.unit.architecture.layout, type), alignment: STACK_ALIGNMENT, role: 'outgoing' });
}

function copyAside(s: Selector, value: Value, type: DataType): Address {
  const room = roomFor(s, type);
  if (isScalar(type)) store(s, room, value);
  else copyMemory(s, room, s.address(value), sizeOf(s.unit.architecture.layout, type));
  return room;
}

function moveStack(s: Selector, amount: number): void {
  if (amount === 0) return;
  if (s.unit.probesStack && -amount > LONGEST_UNPROBED) {
    lowerStackWithProbes(s, s.constant(-amount, s.word));
    return;
  }
  s.begin(Form.Plain, amount < 0 ? Mnemonic.Sub : Mnemonic.Add).writes(General.Sp, s.word);
  s.reads(immediate(Math.abs(amount)), s.word);
}

/** The operand of a direct call or jump to the callee, unless its address must come from a register. */
function directTarget({ fn, unit }: Selector, call: Value): Immediate | undefined {
  const name = calleeName(fn, call);
  if (name === undefined) return undefined;
  if (!unit.isOutOfReach(name)) return addressOf(name);
  // The 32-bit procedure linkage table needs the GOT pointer in ebx. Loading the address instead ties up no register.
  return unit.usesGotPointer ? undefined : addressOf(name, 0, 'plt');
}

function changedBy(s: Selector, name: string | undefined, { rules }: CallPlan): number {
  return rules.destroyed & (s.unit.callees.changedRegisters.get(name) ?? -1);
}

function countVectors(s: Selector, call: Value, { plan, departures }: Arguments): void {
  const isVariadic = s.fn.detail<Op.Call>(call).variadicFrom !== undefined;
  if (isVariadic && plan.rules.convention.variadics === 'count-vectors')
    departures.add(General.Ax, s.constant(plan.floatsUsed));
}

export function selectCall(s: Selector, call: Value): void {
  const { fn, word } = s;
  const signature = fn.detail<Op.Call>(call);
  const passed = new Arguments(s, call);
  const { plan, departures } = passed;
  const { result } = plan;
  const name = calleeName(s.fn, call);
  if (fn.flags(call) & Flag.MustTail) throw refusal(s, 'its result is not returned at once');
  const scalarRoom = result?.indirect && !returnsAggregate(signature) ? roomFor(s, fn.type(call)) : undefined;
  if (result?.indirect)
    passed.addAddress(scalarRoom ? addressRecipe(s, scalarRoom) : s.copySource(fn.operand(call, 1)), result);
  passed.addAll(false);
  countVectors(s, call, passed);

  const realigns = plan.alignment > STACK_ALIGNMENT;
  const stackBefore = realigns || s.unit.checksFrames ? s.temporary() : undefined;
  if (stackBefore) s.copy(stackBefore, General.Sp);
  if (realigns) s.begin(Form.Plain, Mnemonic.And).writes(General.Sp, word).reads(immediate(-plan.alignment), word);
  let pushed = 0;
  if (s.hasFramePointer) pushed = passed.push();
  else passed.write(Anchor.Stack);
  if (!s.hasFramePointer) s.outgoingSize = Math.max(s.outgoingSize, plan.stackSize);

  const target = directTarget(s, call) ?? s.register(fn.operand(call, 0));
  departures.copy();
  s.begin(Form.Call, s.hasFramePointer ? 0 : plan.popped).destroys(changedBy(s, name, plan));
  const pieces = result && !result.indirect ? result.pieces : [];
  for (const { register } of pieces) if (register >= 0) s.implies(register, Access.Write);
  s.reads(target, word, Access.Foldable);
  departures.imply();
  s.framedBlocks.add(s.block);

  if (s.hasFramePointer) moveStack(s, pushed - plan.popped);
  if (!returnsAggregate(signature)) receiveScalar(s, call, pieces);
  else if (pieces.length > 0) receiveAggregate(s, pieces)(s.address(fn.operand(call, 1)));
  if (scalarRoom && s.isNeeded(call)) load(s, call, scalarRoom);
  if (stackBefore && realigns) s.copy(General.Sp, stackBefore);
  else if (stackBefore) checkStackAfterCall(s, stackBefore, name, plan);
}

function refusal(s: Selector, reason: string): Error {
  return s.error('impossible-tail-call', `this call cannot reuse the frame of '${s.fn.name}', as ${reason}`);
}

/** A mask of the general registers that neither function preserves, and that carry nothing into the call. */
function spareRegisters(s: Selector, { rules, integersUsed }: CallPlan): number {
  const count = rules.convention.variadics === 'count-vectors' ? [General.Ax] : [];
  return (
    rules.destroyed &
    s.plan.rules.destroyed &
    ~maskOf([...rules.integerRegisters.slice(0, integersUsed), ...count]) &
    0xffff
  );
}

/** Why a call cannot take over the function's frame, if it cannot. */
function findObstacle(s: Selector, call: Value): string | undefined {
  const own = s.plan;
  const signature = s.fn.detail<Op.Call>(call);
  const plan = s.unit.callees.planOfCall(s.fn, call);
  const [given, wanted] = [signature.result, s.fn.signature.result];
  if (plan.stackSize > own.stackSize) {
    return `its arguments take ${plan.stackSize} bytes of stack, and only ${own.stackSize} came in`;
  }
  if (plan.popped !== own.popped)
    return `the callee would remove ${plan.popped} bytes from the stack, not ${own.popped}`;
  if (own.rules.preserved & ~plan.rules.preserved) return 'the callee does not preserve all the registers that it must';
  if (plan.arguments.some(({ indirect }) => indirect))
    return 'an argument is passed as the address of a copy in that frame';
  if (!directTarget(s, call) && spareRegisters(s, plan) === 0)
    return 'no register is left for the address of the callee';
  if (plan.alignment > STACK_ALIGNMENT) return 'an argument needs the stack to be aligned further';
  if (!wanted && plan.result?.indirect) return 'its result needs room in that frame';
  const describe = (result: Passing | undefined): string =>
    result?.indirect ? 'indirect' : (result?.pieces ?? []).map(({ register }) => register).join();
  if (!wanted)
    return plan.result?.pieces.some(({ register }) => register < 0) ? 'its result must be dropped' : undefined;
  const isSame =
    sameDataType(given?.type ?? Type.Void, wanted.type) &&
    (!wanted.extension || wanted.extension === given?.extension) &&
    describe(plan.result) === describe(own.result) &&
    plan.rules.integerResults[0] === own.rules.integerResults[0];
  return isSame ? undefined : 'the two results travel differently';
}

/** The call that a `return` follows, if it is to be made as a jump. */
export function tailCallBefore(s: Selector, terminator: Value): Value {
  const { fn, unit } = s;
  const call = fn.op(terminator) === Op.Return ? fn.previous(terminator) : NO_VALUE;
  if (!call || fn.op(call) !== Op.Call || !(fn.flags(call) & (Flag.Tail | Flag.MustTail))) return NO_VALUE;
  const result = returnsAggregate(fn.detail<Op.Call>(call)) ? fn.operand(call, 1) : call;
  if (fn.operandCount(terminator) > 0 && fn.operand(terminator, 0) !== result) return NO_VALUE;
  const obstacle = findObstacle(s, call);
  if (fn.flags(call) & Flag.MustTail) {
    s.origin = call;
    if (obstacle) throw refusal(s, obstacle);
    return call;
  }
  // The destination of an aggregate may be memory that outlasts the call, and then it must be written too.
  const skipsStore = result !== call && fn.op(result) !== Op.Slot;
  const needsStatus = !fn.signature.result && fn.name === unit.entry;
  return obstacle || skipsStore || needsStatus || !unit.optimizes || unit.checksFrames ? NO_VALUE : call;
}

export function selectTailCall(s: Selector, call: Value): void {
  const passed = new Arguments(s, call);
  const { plan, departures } = passed;
  const name = calleeName(s.fn, call);
  // No load may be put off until the arguments are being overwritten.
  s.epochs[call] = -1;
  selectCanaryCheck(s);
  if (plan.result?.indirect) passed.addAddress(s.resultAddress, plan.result);
  passed.addAll(true);
  countVectors(s, call, passed);
  passed.write(Anchor.Incoming);
  let target: Source | undefined = directTarget(s, call);
  if (!target) {
    [target] = registersIn(spareRegisters(s, plan));
    departures.add(target, s.copySource(s.fn.operand(call, 0)));
  }
  departures.copy();
  s.begin(Form.Leave, 0).reads(target, s.word);
  s.changedAfterLeaving |= changedBy(s, name, plan);
  departures.imply();
}
