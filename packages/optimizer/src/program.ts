import {
  type Block,
  bitsOf,
  type Capabilities,
  capabilitiesFor,
  type DataLayout,
  DominatorTree,
  type Global,
  hasTrait,
  type IrFunction,
  isFloat,
  isInteger,
  isReplaceable,
  isVector,
  type Module,
  Op,
  Trait,
  Type,
  type Value,
} from '@callframe/ir';
import { LoopForest } from './analysis/loops.ts';
import type { Summary } from './analysis/summary.ts';

/** What to prefer where quick code and small code differ. */
export type Goal = 'speed' | 'size';

/** A module under optimisation, with what is known of its target and its symbols. */
export class Program {
  readonly module: Module;
  readonly layout: DataLayout;
  readonly capabilities: Capabilities;
  readonly goal: Goal;
  /** Whether only operations that the backend takes may be created. */
  readonly isLegalized: boolean;
  /** By name, what calls to a function do. A function that is not here may do anything. */
  readonly summaries = new Map<string, Summary>();
  /** By name, the `MemoryRegion` of each global that no pointer can reach, because its address is never passed on. */
  readonly privateGlobals = new Map<string, number>();
  private readonly moduleCapabilities: Capabilities;
  private readonly bodies = new Map<IrFunction, Body>();

  constructor(module: Module, capabilities: Capabilities, goal: Goal, isLegalized: boolean) {
    if (!module.layout) throw new TypeError('a module must be bound to a data layout before it is optimised');
    this.module = module;
    this.layout = module.layout;
    this.capabilities = this.moduleCapabilities = capabilities;
    this.goal = goal;
    this.isLegalized = isLegalized;
  }

  bodyOf(fn: IrFunction): Body {
    const body = this.bodies.get(fn) ?? new Body(this.seenFrom(fn), fn);
    this.bodies.set(fn, body);
    return body;
  }

  /** The same program, with the capabilities of a function that has extensions of its own. */
  private seenFrom(fn: IrFunction): Program {
    const capabilities = capabilitiesFor(this.moduleCapabilities, fn);
    return capabilities === this.capabilities ? this : Object.create(this, { capabilities: { value: capabilities } });
  }

  /**
   * The narrowest integer type that arithmetic gains from: `i32`, or the backend's widest integer if that is narrower.
   */
  get narrowestQuickInteger(): Type {
    return this.holds(Type.I32) ? Type.I32 : this.capabilities.widestInteger;
  }

  /** Whether scalar code is to become vector code where that is quicker. */
  get vectorizes(): boolean {
    return (
      this.capabilities.vectors !== undefined &&
      this.goal === 'speed' &&
      !this.isLegalized &&
      this.layout.unitBits === 8
    );
  }

  /** Whether the backend keeps a value of this type whole, rather than split into words. */
  holds(type: Type): boolean {
    if (isVector(type)) return bitsOf(type) <= (this.capabilities.vectors?.bits ?? 0);
    if (isFloat(type)) return this.capabilities.floats.includes(type);
    return !isInteger(type) || bitsOf(type) <= bitsOf(this.capabilities.widestInteger);
  }

  /** Whether the backend does an operation itself. The types are those of `Capabilities.supports`. */
  isNative(op: Op, type: Type, from: Type = type): boolean {
    if (!this.holds(type) || !this.holds(from)) return false;
    if (hasTrait(op, Trait.Required)) return true;
    if (isVector(type)) return op === Op.Bitcast || this.capabilities.vectors?.cost(op, type, from) !== undefined;
    if (type === this.capabilities.widestInteger && hasTrait(op, Trait.RequiredOnWords)) return true;
    return this.capabilities.supports(op, type, from);
  }

  /** Whether a pass may create an operation. Before legalisation it may create any. */
  mayCreate(op: Op, type: Type, from: Type = type): boolean {
    return !this.isLegalized || this.isNative(op, type, from);
  }

  /** The width of a type, with pointers at their real width. */
  bitsOf(type: Type): number {
    return bitsOf(type === Type.Ptr ? this.layout.pointer : type);
  }

  /** How many units a load or store of this type touches. */
  unitsOf(type: Type): number {
    return Math.ceil(this.bitsOf(type) / this.layout.unitBits);
  }

  /** The function or global that a value is the address of, unless the linker or loader may replace that definition. */
  definitionAt(fn: IrFunction, address: Value): IrFunction | Global | undefined {
    const symbol = fn.op(address) === Op.Symbol ? this.module.symbols.get(fn.detail<Op.Symbol>(address)) : undefined;
    return (symbol?.kind === 'function' || symbol?.kind === 'global') && !isReplaceable(symbol) ? symbol : undefined;
  }

  /** The function that a call names, if this module's definition of it is the one that will run. */
  calleeOf(fn: IrFunction, call: Value): IrFunction | undefined {
    const callee = this.definitionAt(fn, fn.operand(call, 0));
    return callee?.kind === 'function' ? callee : undefined;
  }
}

/** The symbol that a call names, unless it is indirect. */
export function calleeName(fn: IrFunction, call: Value): string | undefined {
  const target = fn.operand(call, 0);
  return fn.op(target) === Op.Symbol ? fn.detail<Op.Symbol>(target) : undefined;
}

/** A function under optimisation, with the analyses that outlive a pass. */
export class Body {
  readonly program: Program;
  readonly fn: IrFunction;
  /** The passes that have found nothing to do in the function as it is now. */
  readonly settled = new Set<FunctionPass>();
  /** The headers of the vector loops and of the loops that finish what those leave. Neither gains from unrolling. */
  readonly finishedLoops = new Set<Block>();
  private tree: DominatorTree | undefined;
  private forest: LoopForest | undefined;

  constructor(program: Program, fn: IrFunction) {
    this.program = program;
    this.fn = fn;
  }

  get dominators(): DominatorTree {
    this.tree ??= new DominatorTree(this.fn);
    return this.tree;
  }

  get loops(): LoopForest {
    this.forest ??= new LoopForest(this.fn, this.dominators);
    return this.forest;
  }

  /** To be called after blocks or edges have changed. It drops the blocks that nothing reaches any more. */
  flowChanged(): void {
    this.fn.removeUnreachableBlocks();
    this.tree = undefined;
    this.forest = undefined;
  }

  /** Runs a pass, unless it is known to have nothing to do. */
  run(pass: FunctionPass): boolean {
    if (this.settled.has(pass)) return false;
    const changed = pass(this);
    if (changed) this.settled.clear();
    else this.settled.add(pass);
    return changed;
  }
}

/** Improves one function, and says whether it changed anything. Every block is reachable before and after. */
export type FunctionPass = (body: Body) => boolean;
