import { type Immediate, type Instruction, type InstructionName, instructions, ValueType } from '@callframe/isa-wasm';

export const I32: ValueType.I32 = ValueType.I32;
export const I64: ValueType.I64 = ValueType.I64;
export const F32: ValueType.F32 = ValueType.F32;
export const F64: ValueType.F64 = ValueType.F64;
export const V128: ValueType.V128 = ValueType.V128;

/** What a node of a tree is. */
export enum Kind {
  Constant,
  Variable,
  /** A WebAssembly instruction applied to up to three operands. */
  Apply,
  /** A call of a `Routine`, whose number is the node's value. */
  Call,
  /** `first` if `third` is not zero, else `second`. */
  Select,
  /** Like `Select`, but only the chosen operand is computed. */
  Choose,
  /** Either operand will do. The translator keeps the one that `third` picks while it is translating. */
  Specialise,
  /** A question about the flags, whose answer depends on what last set them. */
  FlagQuery,
}

/** A set of variables: one mask for each bank that `Slot` describes. */
export interface VariableSet {
  readonly registers: number;
  readonly vectors: number;
  readonly others: number;
}

/**
 * A computation without effects, in WebAssembly's types and operations. It reads variables and memory at the moment
 * when a statement uses it, not when it is built.
 */
export class Expression implements VariableSet {
  readonly kind: Kind;
  readonly type: ValueType;
  readonly instruction: Instruction;
  /** A constant's value, an instruction's immediate, a variable's or routine's number, or a query. */
  readonly value: Immediate;
  /** Operands that a node lacks refer to the node itself. */
  readonly first: Expression;
  readonly second: Expression;
  readonly third: Expression;
  /** The variables that the tree reads. */
  registers = 0;
  vectors = 0;
  others = 0;

  constructor(
    kind: Kind,
    type: ValueType,
    instruction: Instruction,
    value: Immediate,
    first?: Expression,
    second?: Expression,
    third?: Expression,
  ) {
    this.kind = kind;
    this.type = type;
    this.instruction = instruction;
    this.value = value;
    this.first = first ?? this;
    this.second = second ?? this;
    this.third = third ?? this;
    this.registers = this.first.registers | this.second.registers | this.third.registers;
    this.vectors = this.first.vectors | this.second.vectors | this.third.vectors;
    this.others = this.first.others | this.second.others | this.third.others;
  }
}

/** An expression, or a constant that takes the type of what it is combined with. */
export type Term = Expression | number | bigint;

/** An integer is wrapped to fit the type. */
export function constant(type: ValueType, value: number | bigint): Expression {
  if (type === I32) {
    const wrapped = typeof value === 'bigint' ? Number(BigInt.asIntN(32, value)) : value | 0;
    return new Expression(Kind.Constant, type, instructions['i32.const'], wrapped);
  }
  if (type === I64) {
    return new Expression(Kind.Constant, type, instructions['i64.const'], BigInt.asIntN(64, BigInt(value)));
  }
  return new Expression(Kind.Constant, type, instructions[type === F32 ? 'f32.const' : 'f64.const'], value);
}

/** A term as an expression. A constant gets this type. */
export function typed(type: ValueType, term: Term): Expression {
  return typeof term === 'object' ? term : constant(type, term);
}

/** A WebAssembly instruction on one or two operands. `value` is its immediate, such as a lane. */
export function apply(name: InstructionName, first: Expression, second?: Expression, value: Immediate = 0): Expression {
  const instruction = instructions[name];
  return new Expression(Kind.Apply, instruction.result ?? I32, instruction, value, first, second);
}

/** Computes both values and picks one, without a branch. */
export function select(condition: Expression, whenTrue: Expression, whenFalse: Term): Expression {
  const otherwise = typed(whenTrue.type, whenFalse);
  if (condition.kind === Kind.Constant) return condition.value ? whenTrue : otherwise;
  return new Expression(Kind.Select, whenTrue.type, instructions.select, 0, whenTrue, otherwise, condition);
}

/** Like `select`, but branches, so that a costly value is computed only if it is wanted. */
export function choose(condition: Expression, whenTrue: Expression, whenFalse: Term): Expression {
  return new Expression(
    Kind.Choose,
    whenTrue.type,
    instructions.nop,
    0,
    whenTrue,
    typed(whenTrue.type, whenFalse),
    condition,
  );
}

/** Whether this is `choose(third, first, 0)`: a condition with a cheaper one that must hold too. */
export function isGuarded({ kind, second }: Expression): boolean {
  return kind === Kind.Choose && second.kind === Kind.Constant && !second.value;
}

/**
 * Two trees that are both right in any state, of which the first is quicker while a condition holds. The condition may
 * read only the processor's `State`, and should seldom change.
 */
export function specialise(condition: Expression, whenTrue: Expression, whenFalse: Expression): Expression {
  return new Expression(Kind.Specialise, whenTrue.type, instructions.nop, 0, whenTrue, whenFalse, condition);
}

/** Reads the WebAssembly memory itself at `index + offset`, with no check. */
export function loadRaw(name: InstructionName, offset: number, index: Term = 0): Expression {
  return apply(name, typed(I32, index), undefined, offset);
}
