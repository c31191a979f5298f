// For backends that pass only scalars, and only so many as a signature lists.
//
// An aggregate argument becomes the address of a copy, and an aggregate result a first parameter that points to where
// it goes. Variadic arguments lie side by side in memory, each padded to a whole number of pointers, and their
// address is a last parameter; a `valist` is a pointer to the next. The copies and the variadic arguments of all of
// a function's calls share one slot, since they are written just before a call and dead after it.

import { Builder } from '../build/builder.ts';
import { addResultParameter, withResultParameter } from '../build/edits.ts';
import { compileError } from '../diagnostics/diagnostic.ts';
import { NO_VALUE, type Value } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';
import { alignmentOf, alignUp, type DataLayout, sizeOf } from '../model/layout.ts';
import type { Module } from '../model/module.ts';
import { Flag, Op } from '../model/opcodes.ts';
import {
  type DataType,
  integerType,
  isScalar,
  type Parameter,
  returnsAggregate,
  type Signature,
  Type,
} from '../model/types.ts';
import type { Support } from './support.ts';

/** Lowers a function's own signature and those of its calls. */
export function lowerCalls(module: Module, fn: IrFunction, support: Support): void {
  const { aggregates, variadics } = support.capabilities;
  if (!aggregates || !variadics) new CallLowering(module, fn, support).run();
}

/** The signature itself if the backend takes it. */
export function withScalarsOnly(signature: Signature, { capabilities }: Support): Signature {
  let { parameters, variadicFrom } = signature;
  if (!capabilities.variadics && variadicFrom !== undefined) {
    parameters = [...parameters.slice(0, variadicFrom), { type: Type.Ptr, name: 'arguments' }];
    variadicFrom = undefined;
  }
  if (!capabilities.aggregates && parameters.some(({ type }) => !isScalar(type))) {
    parameters = parameters.map((each): Parameter => (isScalar(each.type) ? each : { ...each, type: Type.Ptr }));
  }
  const changed = parameters === signature.parameters ? signature : { ...signature, parameters, variadicFrom };
  return !capabilities.aggregates && returnsAggregate(signature) ? withResultParameter(changed) : changed;
}

function packedSize(layout: DataLayout, type: DataType): number {
  return alignUp(sizeOf(layout, type), sizeOf(layout, Type.Ptr));
}

class CallLowering extends Builder {
  private readonly support: Support;
  private resultAddress = NO_VALUE;
  private variadicArguments = NO_VALUE;
  /**
   * A placeholder for the address of the slot that all calls share for their arguments, until that slot's size is
   * known.
   */
  private outgoing = NO_VALUE;
  private outgoingSize = 0;
  private outgoingAlignment = 1;

  constructor(module: Module, fn: IrFunction, support: Support) {
    super(module, fn);
    this.support = support;
  }

  run(): void {
    const { fn } = this;
    const { result } = fn.signature;
    const { variadics, aggregates } = this.support.capabilities;
    this.lowerParameters();
    for (const block of fn.blocks) {
      for (let at = block.first; at; at = fn.next(at)) {
        const op = fn.op(at);
        if (op === Op.Call) this.lowerCall(at);
        else if (op === Op.Return && result && this.resultAddress) this.lowerReturn(at, result.type);
        else if (op === Op.VaStart && !variadics) this.lowerVaStart(at);
        else if (op === Op.VaArg && !variadics) this.lowerVaArg(at);
        else if (op === Op.VaArg && !aggregates && !isScalar(fn.detail<Op.VaArg>(at))) this.lowerAggregateVaArg(at);
      }
    }
    if (this.outgoing) this.placeOutgoing();
  }

  private lowerParameters(): void {
    const { fn } = this;
    const original = fn.signature;
    fn.signature = withScalarsOnly(original, this.support);
    if (original.variadicFrom !== undefined && fn.signature.variadicFrom === undefined) {
      this.variadicArguments = fn.addParameter(fn.entry, Type.Ptr);
    }
    if (original.result && !fn.signature.result) this.resultAddress = addResultParameter(fn);
  }

  private lowerCall(call: Value): void {
    const { fn } = this;
    const { layout, capabilities } = this.support;
    const original = fn.detail<Op.Call>(call);
    const signature = withScalarsOnly(original, this.support);
    if (signature === original) return;
    this.moveBefore(call);
    const operands = fn.operands(call);
    const values = operands.splice(returnsAggregate(original) ? 2 : 1);
    const packedFrom = capabilities.variadics ? undefined : original.variadicFrom;
    let end = 0;
    let packed: Value | undefined;
    for (const [index, { type }] of original.parameters.entries()) {
      const isPacked = packedFrom !== undefined && index >= packedFrom;
      if (!isPacked && (isScalar(type) || capabilities.aggregates)) {
        operands.push(values[index]);
        continue;
      }
      const alignment = alignmentOf(layout, isPacked ? Type.Ptr : type);
      const start = alignUp(end, alignment);
      end = start + packedSize(layout, type);
      const address = this.reserve(start, end, alignment);
      if (isScalar(type)) this.store(address, values[index]);
      else this.copy(address, values[index], this.sizeOf(type));
      if (isPacked) packed ??= address;
      else operands.push(address);
    }
    if (packedFrom !== undefined) operands.push(packed ?? fn.constant(Type.Ptr, 0));
    const flags = fn.flags(call);
    fn.rewrite(call, Op.Call, operands, signature);
    fn.setFlags(call, flags);
    if (end > 0) this.keepFrame(call);
  }

  /** Makes a tail call an ordinary one. */
  private keepFrame(call: Value): void {
    const { fn } = this;
    if (fn.flags(call) & Flag.MustTail) {
      const message = 'on this target a call with aggregates or variadic arguments cannot reuse the frame';
      throw compileError('unsupported-tail-call', message, fn.position(call) ?? fn.origin);
    }
    fn.setFlags(call, Flag.None);
  }

  private reserve(start: number, end: number, alignment: number): Value {
    this.outgoing ||= this.fn.slotAddress({ type: Type.Void });
    this.outgoingSize = Math.max(this.outgoingSize, end);
    this.outgoingAlignment = Math.max(this.outgoingAlignment, alignment);
    return this.offset(this.outgoing, BigInt(start));
  }

  private placeOutgoing(): void {
    const element = integerType(this.support.layout.unitBits);
    const type: DataType = { kind: 'array', element, length: this.outgoingSize };
    this.fn.replace(this.outgoing, this.fn.addSlot({ type, alignment: this.outgoingAlignment, name: '$arguments' }));
  }

  private lowerReturn(instruction: Value, type: DataType): void {
    this.moveBefore(instruction);
    const previous = this.fn.previous(instruction);
    if (this.fn.op(previous) === Op.Call) this.keepFrame(previous);
    this.copy(this.resultAddress, this.fn.operand(instruction, 0), this.sizeOf(type));
    this.fn.rewrite(instruction, Op.Return, []);
  }

  private lowerVaStart(instruction: Value): void {
    this.fn.rewrite(instruction, Op.Store, [this.fn.operand(instruction, 0), this.variadicArguments]);
  }

  private lowerVaArg(instruction: Value): void {
    const { fn } = this;
    const type = fn.detail<Op.VaArg>(instruction);
    const [list, destination] = fn.operands(instruction);
    this.moveBefore(instruction);
    const address = this.load(Type.Ptr, list);
    this.store(list, this.offset(address, BigInt(packedSize(this.support.layout, type))));
    if (destination) fn.rewrite(instruction, Op.Copy, [destination, address, this.sizeOf(type)]);
    else fn.rewrite(instruction, Op.Load, [address]);
  }

  private lowerAggregateVaArg(instruction: Value): void {
    const [list, destination] = this.fn.operands(instruction);
    const size = this.sizeOf(this.fn.detail<Op.VaArg>(instruction));
    this.moveBefore(instruction);
    this.fn.rewrite(instruction, Op.Copy, [destination, this.vaArg(list, Type.Ptr), size]);
  }
}
