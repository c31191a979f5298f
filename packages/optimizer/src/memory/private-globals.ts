// Finds the private globals: internal ones whose address never escapes, so that no pointer can reach them. One that
// nothing writes becomes constant, and writes to one that nothing reads are dropped.
//
// Legal when every access is visible in this module: the global is not `used`, is not in a named section (whose bounds
// the linker provides), and no access is volatile. Private does not mean private to a thread, as any thread may run
// this module's code.
import { forEachReference, type IrFunction, isPlainAccess, isUsedOutside, Op, type Value } from '@callframe/ir';
import { isVolatile } from '../analysis/memory.ts';
import { ANYWHERE, Pointers } from '../analysis/pointers.ts';
import { MemoryRegion } from '../analysis/summary.ts';
import type { Program } from '../program.ts';

const REGION_COUNT = 28;

interface Usage {
  isRead: boolean;
  readonly writers: [IrFunction, Value][];
}

export function findPrivateGlobals(program: Program): void {
  const { module, privateGlobals } = program;
  const usages = new Map<string, Usage>();
  for (const global of module.globals)
    if (!global.readOnly && !isUsedOutside(global) && global.section === undefined)
      usages.set(global.name, { isRead: false, writers: [] });
  // Summaries name regions, which are about to be assigned anew.
  program.summaries.clear();
  privateGlobals.clear();
  for (const symbol of module.symbols.values()) {
    if (symbol.kind === 'function') noteUses(program, symbol, usages);
    else forEachReference(symbol, (name) => usages.delete(name));
  }
  for (const global of module.globals) {
    const usage = usages.get(global.name);
    if (!usage) continue;
    // A zeroed array takes no room in the file, but would if it were made read-only.
    const isWorthStoring = global.initializer !== undefined || typeof global.type === 'number';
    if (usage.writers.length === 0 && isWorthStoring && !global.threadLocal) global.readOnly = true;
    privateGlobals.set(global.name, MemoryRegion.FirstGlobal << (privateGlobals.size % REGION_COUNT));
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
      if (isPlainAccess(op)) note(at, 0, op === Op.Load);
      if (op === Op.Copy) note(at, 1, true);
      if (op === Op.Return && fn.operandCount(at) > 0) note(at, 0, true);
    }
  }
}
