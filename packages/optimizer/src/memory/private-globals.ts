import { forEachReference, type IrFunction, isUsedOutside, Op, type Value } from '@callframe/ir';
import { isVolatile } from '../analysis/memory.ts';
import { ANYWHERE, Pointers } from '../analysis/pointers.ts';
import { Region } from '../analysis/summaries.ts';
import type { Program } from '../program.ts';

const REGION_COUNT = 28;

interface Usage {
  isRead: boolean;
  readonly writers: [IrFunction, Value][];
}

/**
 * Finds the internal globals whose address never escapes. One that nothing writes is constant, and writes to one that
 * nothing reads are dropped.
 */
export function findPrivateGlobals(program: Program): void {
  const { module, privateGlobals } = program;
  const usages = new Map<string, Usage>();
  for (const global of module.globals)
    if (!isUsedOutside(global)) usages.set(global.name, { isRead: false, writers: [] });
  // Summaries name regions, which are about to be dealt afresh.
  program.summaries.clear();
  privateGlobals.clear();
  for (const symbol of module.symbols.values()) {
    if (symbol.kind === 'function') noteUses(program, symbol, usages);
    else forEachReference(symbol, (name) => usages.delete(name));
  }
  for (const global of module.globals) {
    const usage = usages.get(global.name);
    if (!usage || global.readOnly) continue;
    // One that is all zeros would take room in the file as a constant, so only a small one becomes that.
    const isWorthStoring = global.initializer !== undefined || typeof global.type === 'number';
    if (usage.writers.length === 0 && isWorthStoring) global.readOnly = true;
    privateGlobals.set(global.name, Region.FirstGlobal << (privateGlobals.size % REGION_COUNT));
    if (!usage.isRead) for (const [fn, writer] of usage.writers) fn.remove(writer);
  }
}

function noteUses(program: Program, fn: IrFunction, usages: Map<string, Usage>): void {
  const body = program.bodyOf(fn);
  body.settled.clear();
  const mentioned = new Set<string>();
  forEachReference(fn, (name) => usages.has(name) && mentioned.add(name));
  if (mentioned.size === 0) return;
  const pointers = new Pointers(body);
  for (const name of mentioned) if (pointers.hasEscaped(fn.symbol(name))) usages.delete(name);
  const note = (access: Value, index: number, isRead: boolean): void => {
    const origin = pointers.originOf(fn.operand(access, index));
    if (origin === ANYWHERE || fn.op(origin) !== Op.Symbol) return;
    const name = fn.detail<Op.Symbol>(origin);
    const usage = usages.get(name);
    if (isVolatile(fn, access)) usages.delete(name);
    else if (usage && isRead) usage.isRead = true;
    else usage?.writers.push([fn, access]);
  };
  for (const block of fn.blocks) {
    for (let at = block.first; at; at = fn.next(at)) {
      const op = fn.op(at);
      if (op >= Op.Load && op <= Op.Fill) note(at, 0, op === Op.Load);
      if (op === Op.Copy) note(at, 1, true);
      if (op === Op.Return && fn.operandCount(at) > 0) note(at, 0, true);
    }
  }
}
