import { MachineCode, type Register } from '@callframe/codegen';
import type { SlotRole, Type } from '@callframe/ir';
import { Condition, type Immediate } from '@callframe/isa-x86';
import type { InstructionWriter } from '../emit/instruction-writer.ts';
import type { Address, Recipe } from './operands.ts';

/** How a machine instruction becomes real ones, once its registers are known. */
export enum Form {
  Copy,
  /** Just as it stands. */
  Plain,
  /** `first = second op third`, which x86 can do only in place. */
  InPlace,
  /** The same, where the sources may change places. */
  Commutative,
  /** A commutative sum whose flags nothing needs, so that `lea` can do it out of place. */
  Sum,
  /** `first = third` if the condition holds, else `second`. */
  Choice,
  /** `test` of a register with itself, for its zero or sign flag alone. */
  TestZero,
  /** Whatever its `Expansion` writes. */
  Expansion,
  /** The same, where that may define labels and so must be written just once. */
  Assembly,
  /** A call. Its detail is how many bytes of a fixed frame the callee removes, which are at once put back. */
  Call,

  Jump,
  /** Leaves by the first exit if the condition holds, else by the second. */
  Branch,
  /** An indirect jump. Its exits are those of a `JumpTable`. */
  Dispatch,
  /** Removes the frame, and returns or else jumps to its operand. */
  Leave,
  /** Ends a block that control never leaves by an edge. */
  DeadEnd,
}

/** What the words of an instruction hold. */
export enum Field {
  /** A mnemonic, a `Test`, or an index into `expansions`. */
  Detail,
  /** Twice the IR value that it comes from, plus 1 if the flags must survive any moves before it. */
  Origin,
  /** Indices into `addresses` and `immediates`. */
  Address,
  Immediate,
  /** Up to four operands as the instruction shows them, each `kind | size << 2 | machine operand << 8`. */
  Shown,
}

export enum Shown {
  Nothing,
  Register,
  Memory,
  Immediate,
}

/** After a float comparison, equality takes two flags, as unordered operands also set the zero flag. */
export enum FloatTest {
  Equal = 16,
  NotEqual,
}

/** A question that the flags answer. `test ^ 1` is its opposite. */
export type Test = Condition | FloatTest;

/** The test that gives the same answer when the operands of an integer comparison change places. */
export function mirrored(condition: Condition): Condition {
  if (condition >= Condition.Less) return condition ^ 3;
  return condition === Condition.Equal || condition === Condition.NotEqual ? condition : condition ^ 5;
}

/** Writes the code of a rare operation, which may have branches of its own. */
export type Expansion = (writer: InstructionWriter) => void;

/** Memory in the frame that the code names. */
export interface Local {
  readonly size: number;
  readonly alignment: number;
  /** Locals of a higher tier lie above those of a lower one. */
  readonly tier?: number;
  readonly role: SlotRole;
  readonly name?: string;
  readonly type?: Type;
}

/** One function's x86 instructions before registers are allocated. */
export class X86Code extends MachineCode {
  addresses: Address[] = [];
  immediates: Immediate[] = [];
  expansions: Expansion[] = [];
  recipeList: Recipe[] = [];
  locals: Local[] = [];

  override reset(): void {
    super.reset();
    this.addresses = [];
    this.immediates = [];
    this.expansions = [];
    this.recipeList = [];
    this.locals = [];
  }

  addRecipe(recipe: Recipe): Register {
    const register = ~(this.recipeList.push(recipe) - 1);
    if (recipe.kind === 'load') this.memoryRecipes.add(register);
    return register;
  }
}
