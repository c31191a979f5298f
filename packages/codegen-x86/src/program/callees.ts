// What optimised code knows of the functions that only its own module can call, and need not take from a convention.
import {
  callMatches,
  Flag,
  type IrFunction,
  type Module,
  Op,
  type Signature,
  type SourceRange,
  type Value,
} from '@callframe/ir';
import type { Architecture } from '../architecture.ts';
import type { CallPlan } from '../conventions/plan.ts';

export function calleeName(fn: IrFunction, call: Value): string | undefined {
  const callee = fn.operand(call, 0);
  return fn.op(callee) === Op.Symbol ? fn.detail<Op.Symbol>(callee) : undefined;
}

/** The functions whose every use is a plain call that we see. Assembly could hide others. */
function findPrivateFunctions(module: Module, entry: string): Set<string> {
  const { functions } = module;
  const found = new Set<string>();
  for (const { name, linkage, signature, attributes } of functions) {
    const isCalledUnseen =
      attributes.used || (attributes.constructorPriority ?? attributes.destructorPriority) !== undefined;
    const isPlain = signature.convention === undefined && signature.variadicFrom === undefined && !attributes.naked;
    if (linkage === 'internal' && isPlain && !isCalledUnseen && name !== entry) found.add(name);
  }
  for (const symbol of module.symbols.values()) {
    if (symbol.kind === 'alias') found.delete(symbol.target);
    if (symbol.kind === 'global' && symbol.initializer?.kind === 'image')
      for (const relocation of symbol.initializer.relocations) found.delete(relocation.symbol);
  }
  for (const fn of functions) {
    const escapes = (value: Value): boolean => fn.op(value) === Op.Symbol && found.delete(fn.detail<Op.Symbol>(value));
    for (const block of fn.blocks) {
      for (const edge of block.successors) edge.arguments.forEach(escapes);
      for (let value = block.first; value; value = fn.next(value)) {
        const op = fn.op(value);
        if (op === Op.Assembly) return new Set();
        const signature = op === Op.Call ? module.signatureOf(calleeName(fn, value) ?? '') : undefined;
        const demandsJump = op === Op.Call && (fn.flags(value) & Flag.MustTail) !== 0;
        const isPlainCall = signature && !demandsJump && callMatches(fn.detail<Op.Call>(value), signature);
        if (demandsJump) found.delete(fn.name);
        for (let index = isPlainCall ? 1 : 0; index < fn.operandCount(value); index++)
          escapes(fn.operand(value, index));
      }
    }
  }
  return found;
}

export class Callees {
  private readonly architecture: Architecture;
  private readonly privateFunctions: ReadonlySet<string>;
  /** For each internal function written so far, a mask of the registers that a call to it really changes. */
  readonly changedRegisters = new Map<string | undefined, number>();

  constructor(architecture: Architecture, module: Module, entry: string, optimizes: boolean) {
    this.architecture = architecture;
    this.privateFunctions =
      optimizes && architecture.hasPrivateConvention ? findPrivateFunctions(module, entry) : new Set();
  }

  /** `name` is absent for a call through a pointer. */
  plan(name: string | undefined, signature: Signature, where?: SourceRange): CallPlan {
    const isPrivate = name !== undefined && this.privateFunctions.has(name);
    return isPrivate ? this.architecture.privatePlan(signature) : this.architecture.plan(signature, where);
  }

  planOfCall(fn: IrFunction, call: Value): CallPlan {
    return this.plan(calleeName(fn, call), fn.detail<Op.Call>(call), fn.position(call));
  }
}
