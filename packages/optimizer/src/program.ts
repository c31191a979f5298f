import {
  bitsOf,
  type Capabilities,
  type DataLayout,
  DominatorTree,
  type IrFunction,
  isFloat,
  isInteger,
  type Module,
  Op,
  Type,
  type Value,
} from '@callframe/ir';
import { LoopForest } from './analysis/loops.ts';
import type { Summary } from './analysis/summaries.ts';

/** What to prefer where quick code and small code differ. */
export type Goal = 'speed' | 'size';

const EVERY_BACKEND_TAKES = [Op.Load, Op.Store, Op.Offset, Op.SExt, Op.ZExt, Op.Trunc, Op.PtrToInt, Op.IntToPtr];
const EVERY_WORD_TAKES = [Op.Add, Op.Sub, Op.And, Op.Or, Op.Eq, Op.SLt, Op.Branch];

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
  /** By name, the `Region` of each global that no pointer can reach, because its address is never passed on. */
  readonly privateGlobals = new Map<string, number>();
  private readonly bodies = new Map<IrFunction, Body>();

  constructor(module: Module, capabilities: Capabilities, goal: Goal, isLegalized: boolean) {
    if (!module.layout) throw new TypeError('a module must be bound to a data layout before it is optimised');
    this.module = module;
    this.layout = module.layout;
    this.capabilities = capabilities;
    this.goal = goal;
    this.isLegalized = isLegalized;
  }

  bodyOf(fn: IrFunction): Body {
    const body = this.bodies.get(fn) ?? new Body(this, fn);
    this.bodies.set(fn, body);
    return body;
  }

  /** Arithmetic gains from being narrowed as far as this type, and no further. */
  get narrowestQuickInteger(): Type {
    return Math.min(this.capabilities.widestInteger, Type.I32);
  }

  /** Whether the backend keeps values of this type whole. */
  holds(type: Type): boolean {
    if (isFloat(type)) return this.capabilities.floats.includes(type);
    return !isInteger(type) || type <= this.capabilities.widestInteger;
  }

  /** Whether the backend does an operation itself. The types are those of `Capabilities.supports`. */
  isNative(op: Op, type: Type, from: Type = type): boolean {
    if (!this.holds(type) || !this.holds(from)) return false;
    if (EVERY_BACKEND_TAKES.includes(op)) return true;
    if (type === this.capabilities.widestInteger && EVERY_WORD_TAKES.includes(op)) return true;
    return this.capabilities.supports(op, type, from);
  }

  mayCreate(op: Op, type: Type, from: Type = type): boolean {
    return !this.isLegalized || this.isNative(op, type, from);
  }

  bitsOf(type: Type): number {
    return bitsOf(type === Type.Ptr ? this.layout.pointer : type);
  }

  /** How many units a load or store of this type touches. */
  unitsOf(type: Type): number {
    return Math.ceil(this.bitsOf(type) / this.layout.unitBits);
  }

  /** The function that a call names, if this module's definition of it is the one that will run. */
  calleeOf(fn: IrFunction, call: Value): IrFunction | undefined {
    const name = calleeName(fn, call);
    const callee = name === undefined ? undefined : this.module.symbols.get(name);
    return callee?.kind === 'function' && callee.linkage !== 'weak' ? callee : undefined;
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
  readonly settled = new Set<unknown>();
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

/** Improves one function, and says whether it changed anything. It finds and leaves every block reachable. */
export type FunctionPass = (body: Body) => boolean;
