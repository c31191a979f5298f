// What some values carry beside their operands. Details are immutable, so copies of an instruction share them.

import type { SourceRange } from '../diagnostics/diagnostic.ts';
import type { Op } from './opcodes.ts';
import type { SourceDeclaration, VariableDeclaration } from './source.ts';
import type { DataType, Signature, StructType, Type } from './types.ts';

/** Where an instruction came from. */
export interface SourcePosition extends SourceRange {
  /** Set on inlined code: the function that it belonged to, and the call that it replaced. */
  readonly inlined?: { readonly function: string; readonly at?: SourcePosition };
}

/** Memory in a function's frame, which lasts as long as the call. */
export interface Slot {
  readonly type: DataType;
  /** Overrides the type's alignment. */
  readonly alignment?: number;
  /** The variable's name in the source. */
  readonly name?: string;
  /**
   * Says that the slot is this parameter's variable: the entry block stores the parameter in it before any other use.
   * A backend may therefore let the place where the argument arrives be the slot.
   */
  readonly parameter?: number;
  readonly source?: SourceDeclaration;
  readonly declaration?: VariableDeclaration;
}

/** The signed values from `low` to `high`, both included. */
export interface SwitchCase {
  readonly low: bigint;
  readonly high: bigint;
}

/** The fault that a `trap` raises. */
export type TrapReason = 'abort' | 'division-by-zero';

/** GNU-style inline assembly. The instruction's operands are the inputs; an operand in memory is an input address. */
export interface InlineAssembly {
  /** `%0` and so on count the outputs, then the inputs. */
  readonly template: string;
  readonly outputs: readonly { readonly constraint: string; readonly type: Type }[];
  readonly inputs: readonly string[];
  readonly clobbers: readonly string[];
}

/** The orderings of C11, the weakest first. `sequential` is its `seq_cst`. */
export const ORDERINGS = ['relaxed', 'acquire', 'release', 'acquire-release', 'sequential'] as const;

/** What an `atomicupdate` can store: the operand itself, or its combination with the old content. */
export const ATOMIC_UPDATES = ['exchange', 'add', 'sub', 'and', 'or', 'xor', 'nand'] as const;

/** How an atomic operation orders the accesses around it, as other threads see them. */
export interface AtomicAccess {
  readonly ordering: (typeof ORDERINGS)[number];
  /** Present on `atomicupdate`. */
  readonly update?: (typeof ATOMIC_UPDATES)[number];
}

/** What a `prefetch` expects of the memory. */
export interface PrefetchHint {
  readonly intent: 'read' | 'write';
  /** From 0, if the memory is used only once, to 3, if it should stay in the nearest cache. */
  readonly locality: number;
}

/** The detail that each operation has, if any. */
export interface Details {
  [Op.Symbol]: string;
  [Op.Slot]: Slot;
  [Op.SizeOf]: DataType;
  [Op.Field]: { readonly struct: StructType; readonly index: number };
  [Op.Element]: DataType;
  [Op.Call]: Signature;
  /** Which result, counting the instruction's own as 0. */
  [Op.Result]: number;
  [Op.VaArg]: DataType;
  [Op.Assembly]: InlineAssembly;
  [Op.PureAssembly]: InlineAssembly;
  /** Ascending and disjoint. Case `n` leaves by successor `n + 1`; successor 0 is the default. */
  [Op.Switch]: readonly SwitchCase[];
  /** For each value of the operand, the number of a successor. */
  [Op.JumpTable]: readonly number[];
  [Op.Trap]: TrapReason;
  [Op.AtomicLoad]: AtomicAccess;
  [Op.AtomicStore]: AtomicAccess;
  [Op.AtomicUpdate]: AtomicAccess;
  [Op.CompareExchange]: AtomicAccess;
  [Op.Fence]: AtomicAccess;
  /** The number of the lane. */
  [Op.ExtractLane]: number;
  [Op.InsertLane]: number;
  /** For each lane of the result, the number of its source. The second operand's lanes count on from the first's. */
  [Op.Shuffle]: readonly number[];
  [Op.Prefetch]: PrefetchHint;
}

/** Any operation's detail. */
export type Detail = Details[keyof Details];
