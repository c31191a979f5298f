import {
  type CompileOptions,
  type IrFunction,
  isInteger,
  type Module,
  type Op,
  type Signature,
  type SourceRange,
  TYPE_COUNT,
  type Value,
} from '@callframe/ir';
import type { CallingRules, CallPlan } from '../calls/plan.ts';
import { splitPlan } from '../calls/wide-integers.ts';
import type { RegisterMachine } from '../machine.ts';
import { calleeName, findPrivateFunctions } from './private-functions.ts';

/** The choices that a backend makes from its settings. */
export interface CodeOptions {
  /**
   * What the code may be linked into: a program at a fixed address (`static`), a position-independent program (`pie`)
   * or a shared library (`pic`). The default is `static`.
   */
  readonly relocationModel?: 'static' | 'pie' | 'pic';
  /** Whether optimised functions keep a frame pointer too. */
  readonly keepsFramePointer?: boolean;
  /** Whether optimised code makes every call by its convention, and none as a jump unless the IR demands that. */
  readonly keepsCalls?: boolean;
  /** How many bytes below the stack pointer a leaf function may use without reserving them. */
  readonly redZoneSize?: number;
}

/** `ofObjects` is the model for listings and objects, unless they go straight into a static program. */
export function relocationModelOf(
  options: CompileOptions,
  ofObjects: CodeOptions['relocationModel'],
): CodeOptions['relocationModel'] {
  return (options.emit ?? 'exe') === 'exe' || options.forExecutable ? 'static' : ofObjects;
}

/** What all functions of a module are compiled against. It never changes, so they may be compiled in any order. */
export class Unit<Rules extends CallingRules = CallingRules> {
  readonly optimizes: boolean;
  /** Whether calls may become jumps, and may use what is known of an internal callee. */
  readonly optimizesCalls: boolean;
  readonly keepsFramePointer: boolean;
  readonly relocationModel: NonNullable<CodeOptions['relocationModel']>;
  readonly redZoneSize: number;
  /** The function that start-up code calls. */
  readonly entry: string;
  /** By type: its register class, its size, and whether it is an integer that takes two registers. */
  readonly types: readonly { readonly registerClass: number; readonly size: number; readonly isPair: boolean }[];
  /** The names of the thread-local variables that the module defines or imports, and of their aliases. */
  readonly threadLocals = new Set<string>();
  private readonly privateFunctions: ReadonlySet<string>;

  constructor(
    readonly machine: RegisterMachine<Rules>,
    readonly module: Module,
    readonly options: CompileOptions,
    { relocationModel = 'static', keepsFramePointer = false, keepsCalls = false, redZoneSize = 0 }: CodeOptions = {},
  ) {
    this.optimizes = options.level !== 0;
    this.optimizesCalls = this.optimizes && !keepsCalls;
    this.keepsFramePointer = !this.optimizes || keepsFramePointer;
    this.relocationModel = relocationModel;
    this.redZoneSize = redZoneSize;
    this.entry = options.entry ?? 'main';
    this.types = Array.from({ length: TYPE_COUNT }, (_, type) => {
      const { registerClass, size } = machine.describeType(type);
      return { registerClass, size, isPair: isInteger(type) && size > machine.word };
    });
    for (const name of module.symbols.keys()) {
      const symbol = module.symbols.get(module.resolve(name));
      if (symbol && 'threadLocal' in symbol && symbol.threadLocal) this.threadLocals.add(name);
    }
    const hasPrivateCalls = this.optimizesCalls && machine.privatePlan !== undefined;
    this.privateFunctions = hasPrivateCalls ? findPrivateFunctions(module, this.entry) : new Set();
  }

  /** How a function is called, with each half of an `i128` as a value of its own. `name` is absent for a call through a pointer. */
  plan(name: string | undefined, signature: Signature, where?: SourceRange): CallPlan<Rules> {
    const { machine } = this;
    const isPrivate = name !== undefined && this.privateFunctions.has(name);
    const plan = isPrivate && machine.privatePlan ? machine.privatePlan(signature) : machine.plan(signature, where);
    return splitPlan(plan, signature);
  }

  planOfCall(fn: IrFunction, call: Value): CallPlan<Rules> {
    return this.plan(calleeName(fn, call), fn.detail<Op.Call>(call), fn.position(call));
  }

  /**
   * Whether code must reach a symbol through the global offset table or the procedure linkage table, because the symbol
   * may be null or lie in another shared object. The linker copies a library's data into a program that uses it, which
   * is why only a library needs the table for data, and needs it even for its own `protected` data.
   */
  isPreemptible(name: string): boolean {
    if (this.relocationModel === 'static') return false;
    const symbol = this.module.symbols.get(name);
    if (symbol?.linkage === 'internal') return false;
    const mayBeNull = symbol?.kind === 'import' && symbol.linkage === 'weak';
    if (symbol?.visibility === 'hidden') return mayBeNull;
    if (symbol?.visibility === 'protected' && symbol.kind === 'function') return false;
    if (this.relocationModel === 'pic' || symbol?.interposable) return true;
    return mayBeNull || (symbol?.kind === 'import' && symbol.signature !== undefined);
  }
}
