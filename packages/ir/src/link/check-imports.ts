import { countUses, firstUseOf, forEachReference } from '../analysis/uses.ts';
import { compileError } from '../diagnostics/diagnostic.ts';
import type { Module } from '../model/module.ts';
import { Op } from '../model/opcodes.ts';
import type { Signature } from '../model/types.ts';
import { callMatches, resultsOf, returnsAggregate } from '../model/types.ts';
import { TypePrinter } from '../text/print-types.ts';

/**
 * Refuses an import whose type disagrees with its definition's, unless the import is `unchecked`. A scalar result that
 * nothing uses may differ. `definitionOf` gives a definition's signature, or undefined if it knows none.
 */
export function checkImports(module: Module, definitionOf: (name: string) => Signature | undefined): void {
  for (const symbol of module.symbols.values()) {
    if (symbol.kind !== 'import' || !symbol.signature || symbol.from || symbol.unchecked) continue;
    const defined = definitionOf(symbol.name);
    if (!defined) continue;
    const agreesOnExceptions = mayThrow(symbol.signature) === mayThrow(defined);
    if (agreesOnExceptions && callMatches(symbol.signature, defined)) continue;
    const isSimple = (signature: Signature): boolean => !signature.furtherResults && !returnsAggregate(signature);
    const differsInResult =
      agreesOnExceptions &&
      isSimple(symbol.signature) &&
      isSimple(defined) &&
      callMatches({ ...symbol.signature, result: defined.result }, defined);
    if (differsInResult && !usesResult(module, symbol.name)) continue;
    const types = new TypePrinter();
    const message = `'${symbol.name}' is imported as ${types.signature(symbol.signature)}, but on this target it is defined as ${types.signature(defined)}`;
    throw compileError('import-mismatch', message, firstUseOf(module, symbol.name));
  }
}

/** In a bound module the exception is a result, and it must not be dropped or taken for another. */
function mayThrow(signature: Signature): boolean {
  return signature.throws === true || resultsOf(signature).some(({ isException }) => isException);
}

/** Whether anything is done with a function but to call it and drop its result. */
function usesResult(module: Module, name: string): boolean {
  let isUsed = false;
  for (const symbol of module.symbols.values()) {
    let uses: Int32Array | undefined;
    forEachReference(symbol, (referenced, user) => {
      if (referenced !== name) return;
      if (symbol.kind !== 'function' || !user || symbol.op(user) !== Op.Call) {
        isUsed = true;
      } else {
        uses ??= countUses(symbol);
        isUsed ||= uses[user] > 0 || symbol.operand(user, 0) !== symbol.symbol(name);
      }
    });
  }
  return isUsed;
}
