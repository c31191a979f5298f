import { callMatches, Flag, type IrFunction, type Module, Op, type Value } from '@callframe/ir';

/** The name of the function that a call names, or nothing for a call through a pointer. */
export function calleeName(fn: IrFunction, call: Value): string | undefined {
  const callee = fn.operand(call, 0);
  return fn.op(callee) === Op.Symbol ? fn.detail<Op.Symbol>(callee) : undefined;
}

/**
 * The internal functions whose every use is a direct call with the right signature, so that they and their callers can
 * agree on any convention. Inline assembly could hide a call, so a module that has some has no private functions.
 */
export function findPrivateFunctions(module: Module, entry: string): Set<string> {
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
