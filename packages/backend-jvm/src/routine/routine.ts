// A routine is a method in the making: bytecode in basic blocks, with variables where the method will have numbered
// locals. It is not in SSA form, and the operand stack is empty between its blocks, so it is easy to cut in pieces.
import type { SourcePosition, Type } from '@callframe/ir';
import type { Instruction, Member, Mnemonic } from '@callframe/isa-jvm';

/** The types that the JVM computes with, by their descriptors. */
export type Kind = 'I' | 'J' | 'F' | 'D';

/** A load or store of a variable. */
export interface Access {
  readonly form: 'load' | 'store';
  readonly variable: Variable;
}

/** The target of a branch among steps is a `label` step later in the same block. */
export type Step =
  | Instruction
  | Access
  | { readonly form: 'label'; readonly label: number }
  | { readonly form: 'position'; readonly position: SourcePosition };

/** A value that will be kept in one of the method's locals. */
export class Variable {
  readonly load: Access = { form: 'load', variable: this };
  readonly store: Access = { form: 'store', variable: this };
  /** Set on a parameter or a variable of the source, which shares its local with no temporary. */
  declared: { readonly name?: string; readonly type: Type } | undefined;

  constructor(
    readonly id: number,
    readonly kind: Kind,
  ) {}
}

/** Numbers the variables and labels of one function, which its pieces go on sharing after it is split. */
export class Numbering {
  variableLimit = 0;
  private labelLimit = 0;

  variable(kind: Kind): Variable {
    return new Variable(this.variableLimit++, kind);
  }

  label(): number {
    return this.labelLimit++;
  }
}

/** How a block ends. Its steps leave the operands on the stack. */
export type Exit =
  | { readonly kind: 'goto' }
  /** Successor 0 is taken if the test holds. */
  | { readonly kind: 'if'; readonly mnemonic: Mnemonic }
  /** The keys ascend. Key `n` leads to successor `n + 1`, and any other to successor 0. */
  | { readonly kind: 'switch'; readonly keys: readonly number[] }
  /** Goes on to successor 0. From then on, a long jump leads to successor 1 with its exception on the stack. */
  | { readonly kind: 'try' }
  | { readonly kind: 'return' }
  | { readonly kind: 'throw' };

export interface Move {
  readonly to: Variable;
  readonly from: Variable;
}

export class Block {
  /** Its place in the routine's `blocks`, as of the last `arrange`. */
  index = -1;
  /** Made all at once, before the steps. */
  moves: Move[] = [];
  exit: Exit = { kind: 'goto' };
  successors: Block[] = [];
  /** Set if the IR says that the only edge into the block is seldom taken. */
  isUnlikely = false;

  constructor(public steps: Step[] = []) {}

  end(exit: Exit, ...successors: Block[]): this {
    this.exit = exit;
    this.successors = successors;
    return this;
  }

  goTo(successor: Block): this {
    return this.end({ kind: 'goto' }, successor);
  }
}

/** A reference to a method of the program. Its owner is filled in when methods are assigned to classes. */
export type MethodReference = Omit<Member, 'owner'> & { owner: string };

export interface Routine {
  readonly method: MethodReference;
  readonly numbering: Numbering;
  readonly parameters: readonly Variable[];
  readonly result: Kind | undefined;
  /** The entry block comes first, and nothing leads to it. */
  blocks: Block[];
  /** Set if the routine is to keep its variables in memory, since too many are live to analyse. See `splitRoutine`. */
  isCrowded?: boolean;
}

/** The block that catches long jumps, if there is one. */
export function handlerOf({ blocks: [entry] }: Routine): Block | undefined {
  return entry.exit.kind === 'try' ? entry.successors[1] : undefined;
}
