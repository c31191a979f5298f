import { bitsOfLanes, foldVector, lanesOfBits } from '../arithmetic/vectors.ts';
import { type Edge, NO_VALUE, type Value } from '../model/block.ts';
import type { AtomicAccess, Slot } from '../model/details.ts';
import type { IrFunction } from '../model/function.ts';
import { alignmentOf, alignUp, sizeOf, unitsOf } from '../model/layout.ts';
import type { Address } from '../model/module.ts';
import { Effect, fold, opInfo } from '../model/opcode-table.ts';
import { Flag, Op, Trait } from '../model/opcodes.ts';
import { hasEffect, hasTrait, isPlainAccess, isTerminator } from '../model/traits.ts';
import {
  type DataType,
  isScalar,
  laneTypeOf,
  resultsOf,
  returnsAggregate,
  type Signature,
  Type,
  valueTypeOf,
} from '../model/types.ts';
import { type InterpreterMemory, type Memory, ProgramFault } from './memory.ts';
import type { Program } from './program.ts';

/** A function that the host supplies. It may end the run by throwing. */
export type External = (values: bigint[], memory: InterpreterMemory) => bigint | readonly bigint[] | undefined;

/** A read or write that an instruction has made. */
export interface MemoryAccess {
  readonly address: bigint;
  readonly units: number;
  readonly isWrite: boolean;
  readonly isVolatile: boolean;
  /** Present if the address is inside a global. */
  readonly global?: Address;
}

export type AccessObserver = (access: MemoryAccess, memory: InterpreterMemory) => void;

interface Frame {
  readonly fn: IrFunction;
  readonly values: bigint[];
  readonly slots: Map<Slot, bigint>;
  /** The stack pointer before the call. */
  readonly base: number;
  /** Where an aggregate result goes. */
  readonly destination: bigint;
  /** The variadic arguments lie side by side from here. */
  readonly variadics: bigint;
  /** The instruction that runs next, or the call that is running. */
  at: Value;
}

const MOST_FRAMES = 200_000;

const UPDATES: Readonly<Record<NonNullable<AtomicAccess['update']>, (old: bigint, operand: bigint) => bigint>> = {
  exchange: (_old, operand) => operand,
  add: (old, operand) => old + operand,
  sub: (old, operand) => old - operand,
  and: (old, operand) => old & operand,
  or: (old, operand) => old | operand,
  xor: (old, operand) => old ^ operand,
  nand: (old, operand) => ~(old & operand),
};

/**
 * Runs calls on a stack of its own, so that deep recursion faults in the interpreted program and does not overflow
 * JavaScript's stack.
 */
export class Interpreter {
  private readonly memory: Memory;
  private readonly frames: Frame[] = [];
  private readonly jumpPoints: { frame: Frame; at: Value; stackPointer: number }[] = [];
  private readonly stackEnd: number;
  private stackPointer: number;
  /** The words of the latest result. */
  private results: bigint[] = [];

  constructor(
    private readonly program: Program,
    private readonly externals: Readonly<Record<string, External>>,
    private readonly onAccess?: AccessObserver,
    stackSize = program.layout.pointer === Type.I16 ? 2 ** 14 : 2 ** 20,
  ) {
    this.memory = program.memory;
    this.stackPointer = this.memory.unsigned(this.memory.allocate(stackSize));
    this.stackEnd = this.stackPointer + stackSize;
  }

  run(callee: bigint, signature: Signature, values: readonly bigint[], maxSteps: number): bigint[] {
    const result = signature.result?.type;
    this.call(
      callee,
      signature,
      result === undefined || isScalar(result) ? [...values] : [this.push(result), ...values],
    );
    for (let steps = 0; this.frames.length > 0; steps++) {
      if (steps >= maxSteps) throw new ProgramFault('step limit');
      this.step(this.frames[this.frames.length - 1]);
    }
    return returnsAggregate(signature)
      ? []
      : resultsOf(signature).map(({ type }) => this.program.join(type, this.results));
  }

  private read({ fn, values, slots }: Frame, value: Value): bigint {
    switch (fn.op(value)) {
      case Op.Constant:
        return this.memory.wrap(fn.type(value), fn.bits(value));
      case Op.Symbol:
        return this.program.addressOf(fn.detail<Op.Symbol>(value));
      case Op.Slot:
        return slots.get(fn.detail<Op.Slot>(value)) ?? 0n;
      default:
        return values[value];
    }
  }

  private step(frame: Frame): void {
    const { fn, at } = frame;
    const operands = fn.operands(at).map((operand) => this.read(frame, operand));
    const op = fn.op(at);
    if (op === Op.Call) this.callFrom(frame, operands);
    else if (op === Op.Return) this.return(frame, operands);
    else if (op === Op.LongJump) this.longJump(operands[0], operands[1]);
    else if (isTerminator(op)) this.follow(frame, fn.blockOf(at).successors[chosenSuccessor(fn, at, operands[0])]);
    else this.finish(frame, this.compute(frame, operands));
    if (this.onAccess && isPlainAccess(op)) this.reportAccess(this.onAccess, fn, at, operands);
  }

  private reportAccess(observer: AccessObserver, fn: IrFunction, at: Value, [first, second, third]: bigint[]): void {
    const { program, memory } = this;
    const op = fn.op(at);
    const isScalarAccess = hasTrait(op, Trait.ScalarAccess);
    const scalar = op === Op.Load ? at : fn.operand(at, 1);
    const units = isScalarAccess ? unitsOf(program.layout, fn.type(scalar)) : memory.unsigned(third);
    const isVolatile = (fn.flags(at) & Flag.Volatile) !== 0;
    const report = (address: bigint, isWrite: boolean): void =>
      observer({ address, units, isWrite, isVolatile, global: program.globalAt(address) }, memory);
    if (op === Op.Copy) report(second, false);
    report(first, op !== Op.Load);
  }

  /** Does an instruction that stays in its block, and gives its value. */
  private compute(frame: Frame, operands: bigint[]): bigint {
    const { fn, at } = frame;
    const { memory } = this;
    const [first, second, third] = operands;
    const op = fn.op(at);
    if (fn.worksOnVectors(at) && !hasEffect(op, ~Effect.Traps) && op !== Op.PureAssembly)
      return computeVector(fn, at, operands);
    switch (op) {
      case Op.Select:
        return first ? second : third;
      case Op.Load:
      case Op.AtomicLoad:
        return memory.load(fn.type(at), first);
      case Op.Store:
      case Op.AtomicStore:
        memory.store(fn.type(fn.operand(at, 1)), first, second);
        return 0n;
      case Op.MaskedLoad:
      case Op.MaskedStore:
        return this.accessLanes(fn, at, operands);
      case Op.AtomicUpdate:
      case Op.CompareExchange: {
        const old = memory.load(fn.type(at), first);
        const { update } = fn.detail<Op.AtomicUpdate>(at);
        if (update || old === second) memory.store(fn.type(at), first, update ? UPDATES[update](old, second) : third);
        return old;
      }
      case Op.Fence:
      case Op.Prefetch:
        return 0n;
      case Op.Copy:
        memory.copy(first, second, memory.unsigned(third));
        return 0n;
      case Op.Fill:
        memory.view(first, memory.unsigned(third)).fill(Number(BigInt.asUintN(16, second)));
        return 0n;
      case Op.Alloca:
        return this.reserve(memory.unsigned(first), this.program.layout.maxAlignment);
      case Op.StackSave:
        return BigInt(this.stackPointer);
      case Op.StackRestore:
        this.stackPointer = memory.unsigned(first);
        return 0n;
      case Op.Result:
        return this.results[fn.detail<Op.Result>(at)] ?? 0n;
      case Op.VaStart:
        memory.store(Type.Ptr, first, frame.variadics);
        return 0n;
      case Op.VaArg:
        return this.nextVariadic(first, fn.detail<Op.VaArg>(at), second);
      case Op.SetJump:
        memory.store(Type.Ptr, first, BigInt(this.jumpPoints.push({ frame, at, stackPointer: this.stackPointer })));
        return 0n;
      default: {
        const { fold: canFold, name } = opInfo(op);
        if (!canFold) throw new ProgramFault(`cannot run '${name}'`);
        const result = fold(op, fn.type(at), fn.type(fn.operand(at, 0)), first, second);
        if (result !== undefined || op === Op.FToS || op === Op.FToU) return result ?? 0n;
        throw new ProgramFault(second === 0n ? 'division by zero' : 'division overflow');
      }
    }
  }

  private accessLanes(fn: IrFunction, at: Value, [start, mask, stored]: bigint[]): bigint {
    const { memory, onAccess, program } = this;
    const isWrite = fn.op(at) === Op.MaskedStore;
    const type = fn.type(fn.operand(at, 1));
    const lane = laneTypeOf(type);
    const units = unitsOf(program.layout, lane);
    const lanes = lanesOfBits(type, mask).map((isChosen, index) => {
      if (!isChosen) return 0n;
      const address = start + BigInt(index * units);
      if (isWrite) memory.store(lane, address, lanesOfBits(type, stored)[index]);
      onAccess?.({ address, units, isWrite, isVolatile: false, global: program.globalAt(address) }, memory);
      return memory.load(lane, address);
    });
    return bitsOfLanes(type, lanes);
  }

  private finish(frame: Frame, value: bigint): void {
    frame.values[frame.at] = this.memory.wrap(frame.fn.type(frame.at), value);
    frame.at = frame.fn.next(frame.at);
  }

  private follow(frame: Frame, edge: Edge | undefined): void {
    if (!edge) throw new ProgramFault('jump table index out of range');
    const values = edge.arguments.map((argument) => this.read(frame, argument));
    for (const [index, parameter] of edge.to.parameters.entries()) frame.values[parameter] = values[index];
    frame.at = edge.to.first;
  }

  private callFrom(frame: Frame, [callee, ...words]: bigint[]): void {
    const signature = frame.fn.detail<Op.Call>(frame.at);
    const values = returnsAggregate(signature) ? words.splice(0, 1) : [];
    for (const { type } of signature.parameters) values.push(this.program.join(type, words));
    const isAllScalar = !returnsAggregate(signature) && signature.parameters.every(({ type }) => isScalar(type));
    if (frame.fn.flags(frame.at) & (Flag.Tail | Flag.MustTail) && isAllScalar) this.leave(frame);
    this.call(callee, signature, values);
  }

  private call(callee: bigint, signature: Signature, values: bigint[]): void {
    const { program, memory } = this;
    const fn = program.symbolAt(callee);
    if (fn?.kind === 'import') {
      if (!Object.hasOwn(this.externals, fn.name)) throw new ProgramFault(`no external function '${fn.name}'`);
      const given = [this.externals[fn.name](values, memory)].flat();
      this.resume(resultsOf(signature).flatMap(({ type }, index) => program.split(type, given[index] ?? 0n)));
      return;
    }
    if (fn?.kind !== 'function') throw new ProgramFault('call to a bad address');
    if (this.frames.length >= MOST_FRAMES) throw new ProgramFault('stack overflow');
    const base = this.stackPointer;
    const destination = returnsAggregate(signature) ? (values.shift() ?? 0n) : 0n;
    const { parameters } = fn.signature;
    const variadics = memory.wrap(Type.Ptr, BigInt(base));
    for (let index = parameters.length; index < values.length; index++) {
      this.push(signature.parameters[index].type, values[index]);
    }
    const words = parameters.flatMap(({ type }, index) =>
      isScalar(type) ? program.split(type, values[index] ?? 0n) : [this.push(type, values[index])],
    );
    const slots = new Map(fn.slots.map((slot) => [slot, this.push(slot.type, undefined, slot.alignment)]));
    const frame: Frame = { fn, values: [], slots, base, destination, variadics, at: fn.entry.first };
    for (const [index, parameter] of fn.entry.parameters.entries()) frame.values[parameter] = words[index];
    this.frames.push(frame);
  }

  private return(frame: Frame, words: bigint[]): void {
    const type = frame.fn.signature.result?.type ?? Type.Void;
    if (!isScalar(type)) this.memory.copy(frame.destination, words[0], sizeOf(this.program.layout, type));
    this.leave(frame);
    this.resume(words);
  }

  private leave(frame: Frame): void {
    this.frames.pop();
    this.stackPointer = frame.base;
    frame.at = NO_VALUE;
  }

  private resume(words: bigint[]): void {
    this.results = words;
    const caller = this.frames.at(-1);
    if (caller) this.finish(caller, words[0] ?? 0n);
  }

  private longJump(buffer: bigint, value: bigint): void {
    const point = this.jumpPoints[Number(this.memory.load(Type.Ptr, buffer)) - 1];
    if (!point?.frame.at) throw new ProgramFault('long jump into a function that has returned');
    while (this.frames.at(-1) !== point.frame) this.leave(this.frames[this.frames.length - 1]);
    this.stackPointer = point.stackPointer;
    point.frame.at = point.at;
    this.finish(point.frame, value);
  }

  private nextVariadic(list: bigint, type: DataType, destination: bigint | undefined): bigint {
    const { memory, program } = this;
    const size = sizeOf(program.layout, type);
    const address = BigInt(alignUp(memory.unsigned(memory.load(Type.Ptr, list)), alignmentOf(program.layout, type)));
    memory.store(Type.Ptr, list, address + BigInt(size));
    if (destination === undefined) return memory.load(valueTypeOf(type), address);
    memory.copy(destination, address, size);
    return 0n;
  }

  /** Puts an object on the stack: a scalar, a copy of the aggregate at an address, or only room for one. */
  private push(type: DataType, content?: bigint, alignment = alignmentOf(this.program.layout, type)): bigint {
    const size = sizeOf(this.program.layout, type);
    const address = this.reserve(size, alignment);
    if (content === undefined) return address;
    if (isScalar(type)) this.memory.store(type, address, content);
    else this.memory.copy(address, content, size);
    return address;
  }

  private reserve(count: number, alignment: number): bigint {
    const start = alignUp(this.stackPointer, alignment);
    if (start + count > this.stackEnd) throw new ProgramFault('stack overflow');
    this.stackPointer = start + count;
    return this.memory.wrap(Type.Ptr, BigInt(start));
  }
}

function computeVector(fn: IrFunction, at: Value, operands: bigint[]): bigint {
  const types = fn.operands(at).map((operand) => fn.type(operand));
  const result = foldVector(fn.op(at), fn.type(at), types, operands, fn.detail(at));
  if (result !== undefined) return result;
  throw new ProgramFault(lanesOfBits(types[1], operands[1]).includes(0n) ? 'division by zero' : 'division overflow');
}

function chosenSuccessor(fn: IrFunction, terminator: Value, operand: bigint): number {
  switch (fn.op(terminator)) {
    case Op.Jump:
      return 0;
    case Op.Branch:
      return operand ? 0 : 1;
    case Op.Switch:
      return fn.detail<Op.Switch>(terminator).findIndex(({ low, high }) => low <= operand && operand <= high) + 1;
    case Op.JumpTable:
      return fn.detail<Op.JumpTable>(terminator)[Number(operand)];
    case Op.Trap:
      throw new ProgramFault(fn.detail<Op.Trap>(terminator).replaceAll('-', ' '));
    default:
      throw new ProgramFault("reached 'unreachable'");
  }
}
