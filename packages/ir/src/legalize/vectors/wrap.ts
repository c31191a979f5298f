// The conventions of C pass a vector that no register can hold as they pass a struct with that one field, and not in
// parts. This gives such parameters and results a struct's type, and the backend does the rest.
import { Builder } from '../../build/builder.ts';
import { changeSlots } from '../../build/edits.ts';
import { compileError } from '../../diagnostics/diagnostic.ts';
import type { Value } from '../../model/block.ts';
import type { IrFunction } from '../../model/function.ts';
import type { Module } from '../../model/module.ts';
import { Flag, Op } from '../../model/opcodes.ts';
import { bitsOf, type DataType, isScalar, isVector, type Parameter, type Signature, Type } from '../../model/types.ts';

function wrappedType(type: DataType, widest: number): DataType {
  if (!isScalar(type) || !isVector(type) || bitsOf(type) <= widest) return type;
  const size = bitsOf(type) / 8;
  return { kind: 'struct', fields: [type], placement: { offsets: [0], size, alignment: size } };
}

/** The signature itself if it has no vector of more than `widest` bits. Several results must be scalars, and stay so. */
export function wrappedSignature(signature: Signature, widest: number): Signature {
  const wrap = (each: Parameter): Parameter => {
    const type = wrappedType(each.type, widest);
    return type === each.type ? each : { ...each, type };
  };
  const parameters = signature.parameters.map(wrap);
  const result = signature.result && !signature.furtherResults ? wrap(signature.result) : signature.result;
  const isSame = result === signature.result && parameters.every((each, index) => each === signature.parameters[index]);
  return isSame ? signature : { ...signature, parameters, result };
}

/** Changes a function's signature, and its calls, returns and `vaarg`s. */
export function wrapVectors(module: Module, fn: IrFunction, widest: number): void {
  new VectorWrapper(module, fn, widest).run();
}

class VectorWrapper extends Builder {
  private readonly widest: number;

  constructor(module: Module, fn: IrFunction, widest: number) {
    super(module, fn);
    this.widest = widest;
  }

  run(): void {
    const { fn } = this;
    const { signature } = fn;
    fn.signature = wrappedSignature(signature, this.widest);
    if (fn.signature !== signature) this.loadParameters(signature);
    for (const block of fn.blocks) {
      for (let at = block.first, next = at; at; at = next) {
        next = fn.next(at);
        const op = fn.op(at);
        if (op === Op.Call) this.wrapCall(at);
        else if (op === Op.VaArg && this.isWide(at)) this.wrapVaArg(at);
        else if (op === Op.Return && fn.signature.result !== signature.result) {
          this.moveBefore(at);
          fn.rewrite(at, Op.Return, [this.stored(fn.operand(at, 0))]);
        }
      }
    }
  }

  private isWide(value: Value): boolean {
    const type = this.fn.type(value);
    return wrappedType(type, this.widest) !== type;
  }

  private roomFor(value: Value): Value {
    return this.fn.addSlot({ type: wrappedType(this.fn.type(value), this.widest) });
  }

  private stored(value: Value): Value {
    const address = this.roomFor(value);
    this.store(address, value);
    return address;
  }

  private loadParameters(original: Signature): void {
    const { fn } = this;
    changeSlots(fn, (slot) => ({ ...slot, parameter: undefined }));
    this.moveBefore(fn.entry.first);
    for (const [index, parameter] of fn.entry.parameters.splice(0).entries()) {
      if (fn.signature.parameters[index] === original.parameters[index]) fn.entry.parameters.push(parameter);
      else fn.replace(parameter, this.load(fn.type(parameter), fn.addParameter(fn.entry, Type.Ptr)));
    }
  }

  private wrapCall(call: Value): void {
    const { fn } = this;
    const original = fn.detail<Op.Call>(call);
    const signature = wrappedSignature(original, this.widest);
    if (signature === original) return;
    if (fn.flags(call) & Flag.MustTail) {
      const message = 'on this target a call with so wide a vector cannot reuse the frame';
      throw compileError('unsupported-tail-call', message, fn.position(call) ?? fn.origin);
    }
    this.moveBefore(call);
    const [callee, ...values] = fn.operands(call).map((value) => (this.isWide(value) ? this.stored(value) : value));
    if (signature.result === original.result) {
      fn.rewrite(call, Op.Call, [callee, ...values], signature);
      fn.setFlags(call, Flag.None);
      return;
    }
    const destination = this.roomFor(call);
    this.callAddress(callee, signature, [destination, ...values]);
    fn.replace(call, this.load(fn.type(call), destination));
  }

  private wrapVaArg(instruction: Value): void {
    const { fn } = this;
    const destination = this.roomFor(instruction);
    this.moveBefore(instruction);
    this.vaArg(fn.operand(instruction, 0), wrappedType(fn.type(instruction), this.widest), destination);
    fn.replace(instruction, this.load(fn.type(instruction), destination));
  }
}
