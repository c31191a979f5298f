// Replaces `isize`, `ref` and C's types by the target's, in values, signatures, slots and globals.

import { Builder } from '../build/builder.ts';
import { changeCall, changeSlots } from '../build/edits.ts';
import { compileError } from '../diagnostics/diagnostic.ts';
import type { Value } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';
import type { DataLayout } from '../model/layout.ts';
import { boundType } from '../model/layout.ts';
import type { Module } from '../model/module.ts';
import { normalize, opInfo } from '../model/opcode-table.ts';
import { Op, Trait } from '../model/opcodes.ts';
import { hasTrait } from '../model/traits.ts';
import type { DataType, Parameter, Signature } from '../model/types.ts';
import { bitsOf, isPortable, isScalar, resultsOf, type Type, typeName, withResults } from '../model/types.ts';
import { boundBits } from './image.ts';

export class TypeBinder {
  /** Each aggregate type is converted once, because other code uses the type object as a key. */
  private readonly known = new Map<DataType, DataType>();

  constructor(
    private readonly module: Module,
    private readonly layout: DataLayout,
  ) {}

  /** The type itself if nothing in it is portable. */
  type<Given extends DataType>(type: Given): Given {
    if (isScalar(type)) return boundType(this.layout, type) as Given;
    if (!this.known.has(type)) this.known.set(type, this.aggregate(type));
    return this.known.get(type) as Given;
  }

  signature(signature: Signature): Signature {
    const results = resultsOf(signature);
    if ([...signature.parameters, ...results].every(({ type }) => this.type(type) === type)) return signature;
    const bound = (each: Parameter): Parameter => ({ ...each, type: this.type(each.type) });
    return withResults({ ...signature, parameters: signature.parameters.map(bound) }, results.map(bound));
  }

  function(fn: IrFunction): void {
    fn.signature = this.signature(fn.signature);
    changeSlots(fn, (slot) => (this.type(slot.type) === slot.type ? slot : { ...slot, type: this.type(slot.type) }));
    let hasChanged = false;
    for (let value = 1 as Value, limit = fn.valueLimit; value < limit; value++) {
      const op = fn.op(value);
      const type = fn.type(value);
      if (op === Op.Call) {
        const signature = this.signature(fn.detail<Op.Call>(value));
        if (signature !== fn.detail<Op.Call>(value)) changeCall(fn, value, signature);
      } else if (op === Op.VaArg) {
        fn.rewrite(value, op, fn.operands(value), this.type(fn.detail<Op.VaArg>(value)));
      } else if (op === Op.Assembly || op === Op.PureAssembly) {
        const assembly = fn.detail<Op.Assembly>(value);
        const outputs = assembly.outputs.map((output) => ({ ...output, type: this.type(output.type) }));
        fn.rewrite(value, op, fn.operands(value), { ...assembly, outputs });
      }
      if (!isPortable(type)) continue;
      hasChanged = true;
      if (op === Op.Constant)
        fn.replace(value, fn.constant(this.type(type), boundBits(this.layout, type, fn.bits(value))));
      fn.retype(value, this.type(type));
    }
    if (hasChanged) this.mendConversions(fn);
  }

  private aggregate(type: Exclude<DataType, Type>): DataType {
    if (type.kind === 'va-list') return type;
    if (type.kind === 'array') {
      const element = this.type(type.element);
      return element === type.element ? type : { ...type, element };
    }
    const fields = type.fields.map((field) => this.type(field));
    return fields.every((field, index) => field === type.fields[index]) ? type : { ...type, fields };
  }

  /** Now that widths are known, a conversion may widen, narrow or do nothing. */
  private mendConversions(fn: IrFunction): void {
    const builder = new Builder(this.module, fn);
    for (const block of fn.blocks) {
      for (let at = block.first; at; at = fn.next(at)) {
        const [op, type] = [fn.op(at), fn.type(at)];
        if (op === Op.Switch) this.checkCases(fn, at);
        if (!opInfo(op).width) continue;
        const operand = fn.operand(at, 0);
        const widens = bitsOf(type) > bitsOf(fn.type(operand));
        builder.moveBefore(at);
        if (type === fn.type(operand)) fn.replace(at, operand);
        else if (hasTrait(op, Trait.Resize))
          fn.replace(at, builder.resize(operand, type, op === Op.SExt ? 'sign' : 'zero'));
        else if (op !== Op.Bitcast) fn.rewrite(at, widens ? Op.FExt : Op.FTrunc, [operand]);
      }
    }
  }

  private checkCases(fn: IrFunction, at: Value): void {
    const type = fn.type(fn.operand(at, 0));
    if (
      fn.detail<Op.Switch>(at).every(({ low, high }) => normalize(type, low) === low && normalize(type, high) === high)
    )
      return;
    throw compileError(
      'case-too-large',
      `a case does not fit this target's ${typeName(type)}`,
      fn.position(at) ?? fn.origin,
    );
  }
}
