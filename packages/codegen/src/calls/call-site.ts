// The caller's side of a calling convention.
import {
  type DataType,
  Flag,
  isScalar,
  type Op,
  type Parameter,
  returnsAggregate,
  sizeOf,
  type Value,
} from '@callframe/ir';
import { Anchor, argumentPlace, type FramePlace } from '../frame/contents.ts';
import { Access, INTEGER_CLASS, Mark, type Register } from '../machine-code.ts';
import { calleeName } from '../module/private-functions.ts';
import type { Selection } from '../select/selection.ts';
import {
  EXTENDED_ARGUMENT_SIZE,
  type Mover,
  type Offsettable,
  OutgoingRegisters,
  receiveAggregate,
  receiveScalar,
  sendValue,
  widened,
} from './mover.ts';
import { ON_STACK, type Part } from './plan.ts';
import { refuseTailCall } from './tail-calls.ts';
import { splitSignature } from './wide-integers.ts';

/** An argument that goes on the stack, `offset` bytes from the first one there. */
export interface StackArgument<Address> {
  readonly offset: number;
  /** Stores the argument at an address. */
  readonly write: (address: Address) => void;
  /**
   * For a machine that pushes its arguments: a narrow integer or an address has `inRegister`, and any other integer has
   * `value`.
   */
  readonly inRegister?: () => Register;
  readonly value?: Value;
}

/**
 * One call. Making a `CallSite` computes the arguments and sorts them by where they go. A target's rule goes on:
 *
 *     site.writeStackArguments();
 *     site.registers.copy();
 *     s.addInstruction(CALL);
 *     site.describeCall();       // then add the callee's register, if the call is indirect
 *     site.registers.imply();
 *     site.receiveResult();
 *
 * The rule for a tail call does the same, with an instruction that leaves the function, and receives no result.
 */
export class CallSite<S extends Selection, Address extends Offsettable<Address>> {
  readonly plan: S['plan'];
  /** Absent for a call through a pointer. */
  readonly calleeName: string | undefined;
  readonly registers: OutgoingRegisters;
  readonly stackArguments: StackArgument<Address>[] = [];
  /** Where a scalar result comes back, if the convention returns it in memory. */
  private readonly resultPlace: FramePlace | undefined;
  private readonly resultArea: FramePlace | undefined;

  constructor(
    private readonly s: S,
    private readonly mover: Mover<S, Address>,
    private readonly call: Value,
    private readonly kind: 'call' | 'tail-call',
  ) {
    const { fn } = s;
    this.plan = s.unit.planOfCall(fn, call);
    this.calleeName = calleeName(fn, call);
    this.registers = new OutgoingRegisters(s);
    // A tail call overwrites the function's own arguments, so no load may be put off until then.
    if (kind === 'tail-call') s.forbidFolding();
    else if (fn.flags(call) & Flag.MustTail) throw refuseTailCall(s, call, 'its result is not returned at once');
    const { result, resultArea } = this.plan;
    if (result?.indirect && kind === 'tail-call') {
      this.addAddress(s.homes.resultAddress, result.parts[0]);
    } else if (result?.indirect && returnsAggregate(fn.detail<Op.Call>(call))) {
      this.addAddress(s.copySource(fn.operand(call, 1)), result.parts[0]);
    } else if (result?.indirect) {
      this.resultPlace = this.roomFor(fn.type(call));
      this.addAddress(s.addressRemat(this.resultPlace), result.parts[0]);
    }
    if (resultArea && kind === 'call')
      this.resultArea = s.frame.add({ size: resultArea.size, alignment: s.word, role: 'outgoing' });
    if (resultArea)
      this.addAddress(
        this.resultArea ? s.addressRemat(this.resultArea) : s.homes.resultAreaAddress,
        resultArea.address,
      );
    this.addArguments();
  }

  /** Stores the stack arguments: at the bottom of the frame, or for a tail call over the function's own. */
  writeStackArguments(): void {
    const { frame } = this.s;
    const anchor = this.kind === 'call' ? Anchor.Stack : Anchor.Incoming;
    for (const { offset, write } of this.stackArguments) write(this.mover.atPlace(argumentPlace(anchor, offset)));
    if (this.kind === 'call') frame.outgoingSize = Math.max(frame.outgoingSize, this.plan.stackSize);
  }

  /** Gives the latest instruction, which has no operands yet, this call's clobbered registers and results. */
  describeCall(): void {
    const { s } = this;
    const clobbers = s.clobbersOf(this.calleeName, this.plan);
    if (this.kind === 'tail-call') {
      for (const register of clobbers) s.tailClobbers.add(register);
      return;
    }
    s.destroys(clobbers).marks(Mark.Unique);
    for (const { register } of this.resultParts)
      if (register !== this.mover.registerStack?.top) s.implies(register, Access.Write);
    for (const { parts } of this.plan.furtherResults)
      for (const { register } of parts) if (register !== ON_STACK) s.implies(register, Access.Write);
    s.frame.callingBlocks.add(s.block);
  }

  receiveResult(): void {
    const { s, mover, call, resultParts, resultPlace } = this;
    if (!returnsAggregate(s.fn.detail<Op.Call>(call))) receiveScalar(s, mover, call, resultParts);
    else if (resultParts.length > 0) receiveAggregate(s, mover, resultParts)(mover.atPointer(s, s.fn.operand(call, 1)));
    if (this.plan.furtherResults.length > 0) this.receiveFurtherResults();
    if (resultPlace && s.isNeeded(call)) mover.load(s, call, mover.atPlace(resultPlace));
  }

  /** Takes the results after the first. Those in registers are taken first, since a load needs a free register. */
  private receiveFurtherResults(): void {
    const { s, mover, resultArea } = this;
    const values = s.fn
      .resultsOf(this.call)
      .slice(1)
      .filter((value) => s.isNeeded(value));
    const partsOf = (value: Value): readonly Part[] =>
      this.plan.furtherResults[s.fn.detail<Op.Result>(value) - 1].parts;
    for (const value of values)
      if (partsOf(value)[0].register !== ON_STACK) receiveScalar(s, mover, value, partsOf(value));
    for (const value of values) {
      const [{ register, stackOffset }] = partsOf(value);
      if (resultArea && register === ON_STACK) mover.load(s, value, mover.atPlace(resultArea).plus(stackOffset));
    }
  }

  private get resultParts(): readonly Part[] {
    const { result } = this.plan;
    return result && !result.indirect ? result.parts : [];
  }

  private addArguments(): void {
    const { s, mover, call } = this;
    const { parameters } = splitSignature(s.fn.detail<Op.Call>(call));
    const first = s.fn.operandCount(call) - parameters.length;
    for (let index = 0; index < parameters.length; index++) {
      const value = s.fn.operand(call, first + index);
      const parameter = parameters[index];
      const passing = this.plan.arguments[index];
      const [part] = passing.parts;
      if (passing.indirect) this.addAddress(s.addressRemat(this.copyAside(value, parameter.type)), part);
      else if (part?.register !== ON_STACK) sendValue(s, mover, this.registers, value, parameter, passing.parts);
      else if (isScalar(parameter.type)) this.stackScalar(value, parameter, part);
      else this.stackAggregate(value, parameter, part);
    }
  }

  private addAddress(address: Register, part: Part): void {
    if (part.register === ON_STACK) this.stackRegister(() => address, this.s.word, part);
    else this.registers.add(part.register, address);
  }

  /** `source` gives a register or a remat. It is asked when the argument is written, to keep the register's life short. */
  private stackRegister(source: () => Register, size: number, { stackOffset: offset }: Part): void {
    const { s, mover } = this;
    const inRegister = (): Register => s.fromRemat(source(), INTEGER_CLASS, size);
    const write = (address: Address): void => mover.storePart(s, address, inRegister(), size, INTEGER_CLASS);
    this.stackArguments.push({ offset, write, inRegister });
  }

  private stackScalar(value: Value, parameter: Parameter, part: Part): void {
    const { s, mover } = this;
    const isInteger = s.classOf(value) === INTEGER_CLASS;
    if (isInteger && s.size(value) < EXTENDED_ARGUMENT_SIZE) {
      this.stackRegister(() => widened(s, mover, value, parameter), EXTENDED_ARGUMENT_SIZE, part);
      return;
    }
    const write = (address: Address): void => mover.store(s, address, value);
    this.stackArguments.push({ offset: part.stackOffset, write, value: isInteger ? value : undefined });
  }

  /** For a tail call the aggregate is first copied aside, as it may lie among the arguments that are overwritten. */
  private stackAggregate(pointer: Value, { type }: Parameter, { stackOffset, size }: Part): void {
    const { s, mover } = this;
    const aside = this.kind === 'tail-call' ? mover.atPlace(this.copyAside(pointer, type)) : undefined;
    const write = (address: Address): void => mover.copyMemory(s, address, aside ?? mover.atPointer(s, pointer), size);
    this.stackArguments.push({ offset: stackOffset, write });
  }

  /** Some conventions promise the callee that memory passed by address is aligned as the stack is. */
  private roomFor(type: DataType): FramePlace {
    const { layout, stackAlignment } = this.s.unit.machine;
    return this.s.frame.add({ size: sizeOf(layout, type), alignment: stackAlignment, role: 'outgoing' });
  }

  private copyAside(value: Value, type: DataType): FramePlace {
    const { s, mover } = this;
    const place = this.roomFor(type);
    if (isScalar(type)) mover.store(s, mover.atPlace(place), value);
    else mover.copyMemory(s, mover.atPlace(place), mover.atPointer(s, value), sizeOf(s.unit.machine.layout, type));
    return place;
  }
}
