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
    const { first, successors } = blocks[position];
    for (let user = first; user; user = fn.next(user))
      for (let index = fn.operandCount(user) - 1; index >= 0; index--) counts[fn.operand(user, index)]++;
    for (let way = 0; way < successors.length; way++) {
      const edge = successors[way];
      for (let index = edge.argumentCount - 1; index >= 0; index--) counts[edge.argument(index)]++;
    }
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
  for (const { first, last, successors } of fn.blocks) {
    for (let user = first; user; user = fn.next(user)) {
      for (let index = 0, count = fn.operandCount(user); index < count; index++) {
        const used = fn.operand(user, index);
        if (fn.op(used) === Op.Symbol) visit(fn.detail<Op.Symbol>(used), user);
      }
    }
    for (const edge of successors) {
      for (let index = 0; index < edge.argumentCount; index++) {
        const used = edge.argument(index);
        if (fn.op(used) === Op.Symbol) visit(fn.detail<Op.Symbol>(used), last);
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
