// Roots for a collector. Around each call that may collect, the `ref`s that are live across it go into a frame, which
// is linked into a chain that starts at `__root_frames`, and afterwards they are read back from there:
//
//   __root_frames -> | previous | count | ref | ref | … |
//                        |
//                        +-> the frame of an older call -> … -> null
//
// This happens before the optimiser runs. To the optimiser the frame is memory whose address has escaped, so it keeps
// whatever a collector writes there, and no pass needs to know about managed pointers.

import { findLiveAcross } from '../analysis/live-across.ts';
import { findScalarSlots, promoteSlots } from '../analysis/promote-slots.ts';
import { forEachReference } from '../analysis/uses.ts';
import { Builder } from '../build/builder.ts';
import { defineRuntimeVariable, replaceUses } from '../build/edits.ts';
import { compileError } from '../diagnostics/diagnostic.ts';
import type { Value } from '../model/block.ts';
import { NO_VALUE } from '../model/block.ts';
import type { Slot } from '../model/details.ts';
import type { IrFunction } from '../model/function.ts';
import type { Module } from '../model/module.ts';
import { Op } from '../model/opcodes.ts';
import { isReplaceable, ROOT_FRAMES } from '../model/symbols.ts';
import { isLeaf } from '../model/traits.ts';
import { type DataType, isScalar, resultsOf, someScalar, Type } from '../model/types.ts';
import { recomputeInteriorPointers } from './interior-pointers.ts';

/** Makes every live `ref` visible at every call that may reach a collector. */
export function lowerRoots(module: Module): void {
  const managed = module.functions.filter((fn) => fn.mentions(Type.Ref) || stackTypesOf(fn).some(holdsRef));
  if (managed.length === 0 && !module.symbols.has(ROOT_FRAMES)) return;
  const collecting = findCollectingFunctions(module);
  defineRuntimeVariable(module, ROOT_FRAMES, Type.Ptr);
  for (const fn of managed) new RootLowering(module, fn, collecting).run();
}

function holdsRef(type: DataType): boolean {
  return someScalar(type, (scalar) => scalar === Type.Ref);
}

/** The types of some slots, and of the aggregates that the function takes and gives. */
function stackTypesOf(fn: IrFunction, slots: readonly Slot[] = fn.slots): DataType[] {
  const passed = [...fn.signature.parameters, ...resultsOf(fn.signature)].filter(({ type }) => !isScalar(type));
  return [...slots, ...passed].map(({ type }) => type);
}

/**
 * The functions that may run a collector: those that are imported or replaceable, and all that can reach one of them.
 */
function findCollectingFunctions(module: Module): Set<string> {
  const collecting = new Set([ROOT_FRAMES]);
  const referrers = new Map<string, string[]>();
  for (const symbol of module.symbols.values()) {
    const isUnknown = symbol.kind === 'import' ? symbol.signature !== undefined : isReplaceable(symbol);
    if (isUnknown || (symbol.kind === 'function' && callsUnknownCode(module, symbol))) collecting.add(symbol.name);
    forEachReference(symbol, (name) => referrers.get(name)?.push(symbol.name) ?? referrers.set(name, [symbol.name]));
  }
  for (const name of collecting) for (const referrer of referrers.get(name) ?? []) collecting.add(referrer);
  return collecting;
}

/** The name of the function that a call goes to, unless it goes to a pointer or to an import that has no signature. */
function calleeOf(module: Module, fn: IrFunction, call: Value): string | undefined {
  const callee = fn.operand(call, 0);
  const name = fn.op(callee) === Op.Symbol ? fn.detail<Op.Symbol>(callee) : undefined;
  return name !== undefined && module.signatureOf(name) ? name : undefined;
}

function callsUnknownCode(module: Module, fn: IrFunction): boolean {
  let found = false;
  fn.forEachUse((_, user) => {
    found ||= fn.op(user) === Op.Call && calleeOf(module, fn, user) === undefined;
  });
  return found;
}

class RootLowering extends Builder {
  constructor(
    module: Module,
    fn: IrFunction,
    private readonly collecting: ReadonlySet<string>,
  ) {
    super(module, fn);
  }

  run(): void {
    const { fn } = this;
    fn.removeUnreachableBlocks();
    this.checkSlots();
    const interior = recomputeInteriorPointers(this);
    const isTracked = (value: Value): boolean =>
      fn.op(value) === Op.Slot
        ? fn.detail<Op.Slot>(value).type === Type.Ref || interior.has(value)
        : !isLeaf(fn.op(value)) && (fn.type(value) === Type.Ref || interior.has(value));
    const safepoints = findLiveAcross(fn, isTracked, (at) => this.mayCollect(at));
    for (const [call, live] of safepoints) {
      if (live.some((value) => interior.has(value)))
        this.refuse(
          'a pointer into a managed object cannot be kept in a variable across a call; keep the ref instead',
          call,
        );
    }
    if (safepoints.size === 0) return;
    this.clearVariables();

    // The collector may change these values, so each is put in a slot for now, and promoted to SSA values again at the
    // end.
    const values = new Set([...safepoints.values()].flat().filter((value) => fn.op(value) !== Op.Slot));
    const homes = this.demote(values);
    const longest = [...safepoints.values()].reduce((most, { length }) => Math.max(most, length), 0);
    const frame = fn.addSlot({ type: { kind: 'array', element: Type.Ptr, length: 2 + longest }, name: '$roots' });
    for (const [call, live] of safepoints)
      this.surround(
        call,
        frame,
        live.map((value) => homes.get(value) ?? value),
      );
    if (!fn.attributes.reentered)
      promoteSlots(
        fn,
        [...homes.values()].map((home) => fn.detail<Op.Slot>(home)),
      );
  }

  private mayCollect(instruction: Value): boolean {
    const { fn } = this;
    if (fn.op(instruction) !== Op.Call) return false;
    const callee = calleeOf(this.module, fn, instruction);
    return callee === undefined || this.collecting.has(callee);
  }

  /** Refuses a `ref` inside an aggregate slot or one whose address escapes, since the collector would not see it. */
  private checkSlots(): void {
    const { fn } = this;
    const variables = new Set(findScalarSlots(fn));
    const hidden = fn.slots.filter((slot) => !variables.has(slot));
    if (stackTypesOf(fn, hidden).some(holdsRef)) {
      this.refuse('a ref on the stack must be a value, or in a slot that is only loaded and stored whole', NO_VALUE);
    }
    fn.forEachUse((_, user) => {
      if (fn.op(user) === Op.VaArg && fn.type(user) === Type.Ref)
        this.refuse('a collector cannot update variadic arguments, so a ref must be a fixed parameter', user);
    });
  }

  /** A variable that may be read before it is written must not show the collector what the stack held before. */
  private clearVariables(): void {
    const { fn } = this;
    this.moveBefore(fn.entry.first);
    for (const slot of fn.slots) {
      if (slot.type === Type.Ref && slot.parameter === undefined)
        this.store(fn.slotAddress(slot), fn.constant(Type.Ref, 0));
    }
  }

  private refuse(message: string, at: Value): never {
    const { fn } = this;
    throw compileError('unsafe-ref', `in '${fn.name}': ${message}`, fn.position(at) ?? fn.origin);
  }

  /** Stores each value in a slot of its own where it is defined, and loads it for each use. Gives the slots. */
  private demote(values: ReadonlySet<Value>): Map<Value, Value> {
    const { fn } = this;
    const homes = new Map([...values].map((value) => [value, fn.addSlot({ type: Type.Ref })]));
    replaceUses(
      this,
      (used) => homes.has(used),
      (used) => this.load(Type.Ref, homes.get(used) as Value),
    );
    for (const [value, home] of homes) {
      this.moveBefore(fn.op(value) === Op.Parameter ? fn.blockOf(value).first : fn.afterResults(value));
      this.store(home, value);
    }
    return homes;
  }

  private surround(call: Value, frame: Value, variables: readonly Value[]): void {
    const { fn } = this;
    const chain = fn.symbol(ROOT_FRAMES);
    const word = (index: number): Value => this.element(Type.Ptr, frame, BigInt(index));
    this.moveBefore(call);
    const previous = this.load(Type.Ptr, chain);
    this.store(frame, previous);
    this.store(word(1), fn.constant(Type.ISize, variables.length));
    for (const [index, variable] of variables.entries()) this.store(word(2 + index), this.load(Type.Ref, variable));
    this.store(chain, frame);
    this.moveBefore(fn.afterResults(call));
    this.store(chain, previous);
    for (const [index, variable] of variables.entries()) this.store(variable, this.load(Type.Ref, word(2 + index)));
  }
}
