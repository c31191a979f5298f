import { forEachReference } from '../../analysis/uses.ts';
import { FunctionBuilder } from '../../build/function-builder.ts';
import type { Value } from '../../model/block.ts';
import type { IrFunction } from '../../model/function.ts';
import type { Module } from '../../model/module.ts';
import { opInfo } from '../../model/opcode-table.ts';
import type { Op } from '../../model/opcodes.ts';
import { callMatches, type Signature, signatureOf, type Type, typeName } from '../../model/types.ts';
import { Formulas } from '../formulas.ts';
import type { Support } from '../support.ts';

/** The helpers with which a routine's body is written. */
export type Routine = Formulas<FunctionBuilder>;

/** Writes a routine's body, given its parameters, and gives the value to return at the end, if any. */
type Body = (routine: Routine, ...parameters: Value[]) => Value | undefined;

/** The name of a routine, such as `__udiv_i64`. */
export function routineName(purpose: string | Op, ...types: Type[]): string {
  return ['_', typeof purpose === 'string' ? purpose : opInfo(purpose).name, ...types.map(typeName)].join('_');
}

/** The routines that legalisation adds to one module. */
export class Routines {
  readonly module: Module;
  /** What the backend takes in the function that is being legalised. */
  support: Support;
  private readonly onWritten: (routine: IrFunction) => void;
  private readonly written = new Map<string, IrFunction>();
  private readonly reachable = new Map<string, Set<string>>();

  constructor(module: Module, support: Support, onWritten: (routine: IrFunction) => void) {
    this.module = module;
    this.support = support;
    this.onWritten = onWritten;
  }

  /** Calls a routine, which `body` writes if this is the first call. Its parameters have the values' types. */
  call(caller: Formulas, name: string, result: Type, values: readonly Value[], body: Body): Value {
    const routine = this.written.get(name) ?? this.write(name, signatureOf(values.map(caller.typeOf), result), body);
    return caller.builder.call(routine.name, values);
  }

  /** Whether the backend wants the operation in a routine, and the function is not that very routine. */
  outlines(fn: IrFunction, op: Op, type: Type): boolean {
    return Boolean(this.support.capabilities.outlines?.(op, type)) && this.written.get(routineName(op, type)) !== fn;
  }

  /** Calls a routine that does just one operation. */
  callOutlined(caller: Formulas, op: Op, result: Type, values: readonly Value[]): Value {
    const name = routineName(op, caller.typeOf(values[0]));
    return this.call(caller, name, result, values, ({ builder }, ...operands) => builder.emit(op, result, operands));
  }

  /** Whether the module has a function of this name and signature that `caller` may call without calling itself. */
  offers(name: string, signature: Signature, caller: IrFunction): boolean {
    const symbol = this.module.symbols.get(name);
    const declared = this.module.signatureOf(name);
    if (!declared || !callMatches(signature, declared)) return false;
    return symbol?.kind === 'import' ? symbol.linkage === 'external' : !this.reachableFrom(name).has(caller.name);
  }

  private write(name: string, signature: Signature, body: Body): IrFunction {
    const builder = new FunctionBuilder(this.module, this.module.freshName(name), signature, 'internal');
    builder.fn.attributes.inline = 'never';
    this.written.set(name, builder.fn);
    builder.return(body(new Formulas(builder, this), ...builder.parameters));
    this.onWritten(builder.finish());
    return builder.fn;
  }

  private reachableFrom(root: string): Set<string> {
    let names = this.reachable.get(root);
    if (names) return names;
    names = new Set([root]);
    for (const name of names) {
      const symbol = this.module.symbols.get(name);
      if (symbol) forEachReference(symbol, (referenced) => names.add(referenced));
    }
    this.reachable.set(root, names);
    return names;
  }
}
