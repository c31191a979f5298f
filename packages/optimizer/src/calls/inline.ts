// Inlining. Functions are taken callees first, and each is tidied once its own calls are inlined. So a callee is
// judged, and copied, at the size that it really has.
//
// Legal when the callee's definition cannot be replaced (`Program.calleeOf`), the call passes what the callee declares,
// and the callee does not depend on having a frame of its own (`canBeInlined`).
import {
  type Block,
  callMatches,
  coversTarget,
  Flag,
  forEachReference,
  hasTrait,
  IrFunction,
  isLeaf,
  isUsedOutside,
  Op,
  sizeOf,
  Trait,
  Type,
  type Value,
} from '@callframe/ir';
import { calleesFirst, callsIn, functionsPassedTo } from '../analysis/call-graph.ts';
import { baseOf } from '../analysis/pointers.ts';
import { totalSize } from '../analysis/size.ts';
import { Copier } from '../edit/copier.ts';
import { Body, type FunctionPass, type Program } from '../program.ts';
import { inferAttributesOf } from './infer-attributes.ts';
import { inlineCall } from './inline-call.ts';
import { maySimplifyCallsOf, summarizeLibrary } from './library.ts';
import { loopRecursion } from './recursion.ts';

/** Sizes are in machine instructions, roughly, and frames in pointers. */
const LIMITS = {
  /** What a callee may add to its caller, beyond the call that it replaces. */
  growth: 10,
  hintedGrowth: 40,
  growthInLoop: 48,
  hintedGrowthInLoop: 120,
  /** More for each argument that is a constant or the address of a slot, which may fold away. */
  perKnownArgument: 5,
  /**
   * A function with one caller is inlined into it, unless the two together are larger than this or the inlining is
   * nested too deep.
   */
  merged: 2500,
  nesting: 10,
  /** How often the calls of one function are looked at. */
  rounds: 3,
  /** A function that calls itself is inlined into itself up to this size. */
  recursive: 120,
  frame: 256,
  recursiveFrame: 32,
};

/** What the inliner knows of a function once it has finished with that function's own calls. */
interface Profile {
  readonly size: number;
  readonly frame: number;
  /** How many levels of calls have been inlined into it. */
  readonly nesting: number;
  readonly isRecursive: boolean;
}

export function inlineFunctions(program: Program, tidy: readonly FunctionPass[]): void {
  new Inliner(program, tidy).run();
}

class Inliner {
  private readonly program: Program;
  private readonly tidying: readonly FunctionPass[];
  private readonly references = new Map<string, number>();
  /** Only functions that can be inlined are here. */
  private readonly profiles = new Map<IrFunction, Profile>();

  constructor(program: Program, tidying: readonly FunctionPass[]) {
    this.program = program;
    this.tidying = tidying;
  }

  run(): void {
    const { program } = this;
    summarizeLibrary(program);
    for (const symbol of program.module.symbols.values()) {
      forEachReference(symbol, (name) => this.countReference(name, 1));
      if (isUsedOutside(symbol)) this.countReference(symbol.name, 1);
    }
    for (const { functions, isRecursive } of calleesFirst(program)) {
      const sizes = new Map(functions.map((fn) => [fn, totalSize(fn)]));
      // In a cycle some callee must come after its caller. Small functions go first, as they are the ones to inline.
      const order = functions.toSorted((left, right) => (sizes.get(left) as number) - (sizes.get(right) as number));
      for (const fn of order)
        if (!fn.attributes.naked) this.finish(program.bodyOf(fn), isRecursive, functions.length === 1);
    }
  }

  private countReference(name: string, change: number): void {
    this.references.set(name, (this.references.get(name) ?? 0) + change);
  }

  private finish(body: Body, isInCycle: boolean, isAlone: boolean): void {
    const { fn } = body;
    let nesting = 0;
    // Inlining a function that was passed another one makes its calls of that one direct, so they get a round too.
    for (let round = 0, only: Set<IrFunction> | undefined; round < LIMITS.rounds && only?.size !== 0; round++) {
      const passed = new Set<IrFunction>();
      const added = this.inlineInto(body, isInCycle, only, passed);
      if (added > 0) this.tidy(body);
      nesting += added;
      only = passed;
    }
    if (isInCycle && body.run(loopRecursion)) this.tidy(body);
    const ownCalls = isInCycle ? this.callsToItself(fn) : [];
    inferAttributesOf(body, isAlone && ownCalls.length > 0);
    // A library function such as `memcpy` is never inlined, since a call of it may get constant arguments later and can
    // then be simplified.
    if (!canBeInlined(fn) || maySimplifyCallsOf(this.program, fn.name)) return;
    if (ownCalls.length > 0 && this.program.goal === 'speed') this.unrollRecursion(body);
    this.profiles.set(fn, { size: totalSize(fn), frame: this.frameOf(fn), nesting, isRecursive: ownCalls.length > 0 });
  }

  private tidy(body: Body): void {
    body.settled.clear();
    for (const pass of this.tidying) body.run(pass);
  }

  /**
   * Inlines the calls that are worth it, of any function or `only` of some, and gives how many levels of inlined calls
   * that adds. The functions that those calls had as arguments are added to `passed`.
   */
  private inlineInto(
    body: Body,
    isInCycle: boolean,
    only: Set<IrFunction> | undefined,
    passed: Set<IrFunction>,
  ): number {
    const { program } = this;
    const { fn } = body;
    const sites = callsIn(fn).flatMap((call) => {
      const callee = program.calleeOf(fn, call);
      const profile = callee && (only?.has(callee) ?? true) && coversTarget(fn, callee) && this.profiles.get(callee);
      if (!profile || fn.flags(call) & Flag.MustTail || !callMatches(fn.detail<Op.Call>(call), callee.signature))
        return [];
      return [{ call, callee, profile, depth: body.loops.depthOf(fn.blockOf(call)), isChosen: false }];
    });
    if (sites.length === 0) return 0;
    let size = totalSize(fn);
    let frameRoom = isInCycle ? LIMITS.recursiveFrame : LIMITS.frame;
    const merged = program.capabilities.largestMergedFunction ?? LIMITS.merged;
    const sizeLimit = Math.max(2 * size, size + merged / 2);
    for (const site of sites.toSorted((a, b) => b.depth - a.depth || a.profile.size - b.profile.size)) {
      const { call, callee, profile, depth } = site;
      const growth = profile.size - fn.operandCount(call) - 1;
      const isLast = this.references.get(callee.name) === 1 && profile.nesting < LIMITS.nesting;
      const isWanted =
        growth <= 0 ||
        (isLast && size + growth <= merged && !isCold(fn, fn.blockOf(call))) ||
        (size + growth <= sizeLimit && growth <= this.allowance(fn, call, callee, depth));
      const isAllowed = profile.frame <= frameRoom && !profile.isRecursive && !fn.attributes.reentered;
      site.isChosen = callee.attributes.inline === 'always' || (isWanted && isAllowed);
      if (!site.isChosen) continue;
      size += growth;
      frameRoom = Math.max(frameRoom - profile.frame, 0);
    }

    let nesting = 0;
    // From the last call back, so that splitting a block moves each instruction once.
    for (const { call, callee, profile, isChosen } of sites.reverse()) {
      if (!isChosen) continue;
      for (const each of functionsPassedTo(program, fn, call)) passed.add(each);
      inlineCall(body, call, program.bodyOf(callee));
      this.countReference(callee.name, -1);
      if (this.references.get(callee.name) !== 0) forEachReference(callee, (name) => this.countReference(name, 1));
      nesting = Math.max(nesting, profile.nesting + 1);
    }
    if (nesting > 0) body.flowChanged();
    return nesting;
  }

  /** How much larger the caller may grow to save one call. */
  private allowance(fn: IrFunction, call: Value, callee: IrFunction, depth: number): number {
    if (this.program.goal === 'size' || isCold(fn, fn.blockOf(call))) return 0;
    const [outside, inLoop] =
      callee.attributes.inline === 'hint'
        ? [LIMITS.hintedGrowth, LIMITS.hintedGrowthInLoop]
        : [LIMITS.growth, LIMITS.growthInLoop];
    const known = fn.operands(call).filter((operand) => isLeaf(fn.op(baseOf(fn, operand)))).length - 1;
    return (depth > 0 ? inLoop : outside) + Math.min(known, 3) * LIMITS.perKnownArgument;
  }

  private callsToItself(fn: IrFunction): Value[] {
    const isOwn = (call: Value): boolean =>
      this.program.calleeOf(fn, call) === fn && callMatches(fn.detail<Op.Call>(call), fn.signature);
    return callsIn(fn).filter(isOwn);
  }

  /** Inlines a small function into itself, so that most of its calls, those near the leaves, are never made. */
  private unrollRecursion(body: Body): void {
    const { fn } = body;
    const size = totalSize(fn);
    const count = this.callsToItself(fn).length;
    if (size * (count + 1) > LIMITS.recursive || fn.slots.length > 0 || body.loops.innerFirst.length + count < 2)
      return;
    const original = new Body(this.program, new IrFunction(fn.name, fn.signature));
    new Copier(fn, original.fn).copyBlocks(body.dominators.order);
    for (
      let level = 1, copies = count, total = size;
      total + copies * size <= LIMITS.recursive && level < LIMITS.nesting;
      level++
    ) {
      for (const call of this.callsToItself(fn).reverse()) inlineCall(body, call, original);
      total += copies * size;
      copies *= count;
    }
    body.flowChanged();
    this.tidy(body);
  }

  private frameOf(fn: IrFunction): number {
    const units = fn.slots.reduce((sum, { type }) => sum + sizeOf(this.program.layout, type), 0);
    return units / this.program.unitsOf(Type.Ptr);
  }
}

/** Whether a block leads to the end of the program, or out by a long jump. */
function isCold(fn: IrFunction, block: Block): boolean {
  return hasTrait(fn.op(block.last), Trait.AbnormalExit);
}

/** An `alloca` would last as long as the caller, and a `musttail` call would no longer be in tail position. */
function canBeInlined(fn: IrFunction): boolean {
  const { inline, reentered } = fn.attributes;
  if (inline === 'never' || reentered || fn.signature.variadicFrom !== undefined) return false;
  for (const block of fn.blocks) {
    for (let at = block.first; at; at = fn.next(at)) {
      if (fn.op(at) === Op.Alloca || fn.flags(at) & Flag.MustTail) return false;
    }
  }
  return true;
}
