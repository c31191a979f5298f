import { intTable } from '../graph/storage.ts';
import type { Value } from '../model/block.ts';
import type { SourcePosition } from '../model/details.ts';
import type { IrFunction } from '../model/function.ts';
import type { Module, ModuleSymbol } from '../model/module.ts';
import { Op } from '../model/opcodes.ts';

/** By value, how many operands and edge arguments name it. */
export function countUses(fn: IrFunction): Int32Array {
  const counts = intTable(fn.valueLimit);
  const { blocks } = fn;
  // Most passes start with this, so it does without `forEachUse` and its call for each use.
  for (let position = 0; position < blocks.length; position++) {
    const { first, parameters, predecessors } = blocks[position];
    for (let user = first; user; user = fn.next(user))
      for (let index = fn.operandCount(user) - 1; index >= 0; index--) counts[fn.operand(user, index)]++;
    for (let index = 0; index < parameters.length; index++)
      for (let way = 0; way < predecessors.length; way++) counts[predecessors[way].argument(index)]++;
  }
  return counts;
}

/** Calls `visit` for each mention of a name in a symbol's definition, with the instruction if it is in code. */
export function forEachReference(symbol: ModuleSymbol, visit: (name: string, user?: Value) => void): void {
  switch (symbol.kind) {
    case 'function':
      if (symbol.mayContain(Op.Symbol)) forEachNameIn(symbol, visit);
      break;
    case 'global': {
      const { initializer } = symbol;
      const entries = initializer?.kind === 'image' ? initializer.relocations : (initializer?.values ?? []);
      for (const entry of entries) if (typeof entry !== 'bigint') visit(entry.symbol);
      break;
    }
    case 'alias':
      visit(symbol.target);
      break;
    case 'import':
      break;
  }
}

/** It does without `forEachUse` too, since few uses are of names. */
function forEachNameIn(fn: IrFunction, visit: (name: string, user: Value) => void): void {
  for (const { first, parameters, predecessors } of fn.blocks) {
    for (let user = first; user; user = fn.next(user)) {
      for (let index = 0, count = fn.operandCount(user); index < count; index++) {
        const used = fn.operand(user, index);
        if (fn.op(used) === Op.Symbol) visit(fn.detail<Op.Symbol>(used), user);
      }
    }
    for (let index = 0; index < parameters.length; index++) {
      for (const edge of predecessors) {
        const used = edge.argument(index);
        if (fn.op(used) === Op.Symbol) visit(fn.detail<Op.Symbol>(used), edge.from.last);
      }
    }
  }
}

/** Where a module's code first mentions a name. */
export function firstUseOf(module: Module, name: string): SourcePosition | undefined {
  let position: SourcePosition | undefined;
  for (const fn of module.functions) {
    forEachReference(fn, (referenced, user) => {
      if (referenced === name && user) position ??= fn.position(user) ?? fn.origin;
    });
  }
  return position;
}
