/**
 * The checked tree: every name is resolved, every expression has its type, every conversion is written out, and
 * constants are folded. An lvalue that stands where a value is wanted is read.
 */

import type { AtomicAccess, FunctionAttributes, Op, PrefetchHint } from '@callframe/ir';
import type { Visibility } from '../source/options.ts';
import type { Position } from '../source/source-map.ts';
import type { Token } from '../source/tokens.ts';
import type { ArrayType, BitField, CType, Field, FunctionType, VariableLength } from '../types/types.ts';

/** An object or a function, with all that its declarations have said of it. */
export class Entity {
  readonly kind = 'entity';
  /** Absent for a compound literal, or a parameter without a name. */
  readonly name: string | undefined;
  type: CType;
  /** The position of its definition, or else of its first declaration. */
  position: Position;
  readonly isStatic: boolean;
  linkage: 'none' | 'internal' | 'external' = 'none';
  /** What `asm("name")` gives: the symbol of a static entity, the register of an automatic one. */
  assemblyName: string | undefined = undefined;
  /** The alignment that its declarations ask for, or 0 to use its type's. */
  alignment = 0;
  isRegister = false;
  /** Undefined until the object has been declared. */
  isThreadLocal: boolean | undefined = undefined;
  /** The function that declares it, if it has no linkage. */
  owner: Entity | undefined = undefined;
  /** Of an inline function: whether some declaration asks for a definition that other files can call (C11 6.7.4p7). */
  isExported = false;
  /** A static entity is `tentative` after `int x;` (C11 6.9.2). */
  state: 'declared' | 'tentative' | 'defined' = 'declared';
  initializer: Initializer | undefined = undefined;
  /** The value of a `const` scalar whose initialiser is constant. */
  constant: Constant | undefined = undefined;
  isConstexpr = false;
  /** How often it is named. */
  useCount = 0;
  /** Whether it is initialised, is the target of an `=`, or has its address taken. */
  mayBeWritten = false;
  /** Whether the entity is the target of `++`, `--` or a compound assignment. */
  isUpdated = false;
  isAddressTaken = false;
  traits: Traits = NO_TRAITS;

  constructor(name: string | undefined, type: CType, position: Position, isStatic: boolean) {
    this.name = name;
    this.type = type;
    this.position = position;
    this.isStatic = isStatic;
  }

  /** Whether its definition here may stand in for the real one, which is in another file. */
  get isOnlyForInlining(): boolean {
    return this.linkage === 'external' && this.traits.isInline === true && !this.isExported;
  }
}

/** What attributes and function specifiers say of an entity. */
export interface Traits extends Readonly<FunctionAttributes> {
  readonly isWeak?: boolean;
  readonly isWeakReference?: boolean;
  readonly isNoreturn?: boolean;
  readonly returnsTwice?: boolean;
  readonly mayBeUnused?: boolean;
  readonly isDeprecated?: boolean;
  readonly mustBeUsed?: boolean;
  /** What the attribute `error` or `warning` says of each call that is not optimised away. */
  readonly complaint?: { readonly isError: boolean; readonly text: string };
  /** The symbol that the attribute `alias` names. */
  readonly alias?: string;
  /** Where the host keeps a function that it supplies. The defaults are the module `env` and the function's own name. */
  readonly importModule?: string;
  readonly importName?: string;
  /** The name by which the host calls the function. */
  readonly exportName?: string;
  readonly visibility?: Visibility;
  readonly section?: string;
  /** The options of the attribute `target`, as written. `target` is what they and the pragma come to. */
  readonly targetText?: string;
  /** Overrides `-fcommon` or `-fno-common`. */
  readonly isCommon?: boolean;
  /** `-ftrivial-auto-var-init` does not apply to it. */
  readonly staysUninitialized?: boolean;
  /** An attribute that we cannot honour. A system header may declare such an entity, but nothing may use it. */
  readonly refusedAttribute?: string;
  readonly format?: Format;
  /** Some declaration says `inline`. */
  readonly isInline?: boolean;
  readonly hasGnuInline?: boolean;
  /** It is the standard library's function of its name, whose calls may be replaced by what they do. */
  readonly isLibrary?: boolean;
  readonly isArrayParameter?: boolean;
  /** It was declared by being called. */
  readonly isImplicit?: boolean;
  /** It is defined without a prototype, and these are what its callers must pass. */
  readonly oldStyleParameters?: readonly CType[];
}

export const NO_TRAITS: Traits = {};

/** Which argument is a format, and which is the first that it describes, counting from 0. */
export interface Format {
  readonly style: 'printf' | 'scanf';
  readonly index: number;
  readonly first: number;
}

type Node<Kind extends string, Parts = unknown> = Readonly<{ kind: Kind; position: Position; type: CType } & Parts>;

/** An integer or an address that is a number, within its type's range; or a float's bits. */
export type Constant = Node<'constant', { value: bigint }>;
export type StringLiteral = Node<'string', { text: StringData }>;
export type Member = Node<'member', { base: Expression; field: Field }>;
/** Both operands have the same type, except in a shift. A quiet comparison raises no exception for a NaN. */
export type Binary = Node<'binary', { operator: Token; left: Expression; right: Expression; isQuiet?: boolean }>;
/** An address moved by `index` times `stride` units. The index is as wide as a pointer. */
export type Offset = Node<'offset', { base: Expression; index: Expression; stride: Expression }>;
export type Logical = Node<'logical', { operator: Token; operands: Expression[] }>;
export type Conditional = Node<'conditional', { arms: readonly Arm[]; otherwise: Expression }>;
export type Arm = Readonly<{ condition: Expression; value: Expression }>;
/** Evaluates `operand`, reads the target, and stores `value`, in which `previous` stands for what was read. */
export type Update = Node<
  'update',
  { target: Expression; operand: Expression | undefined; value: Expression; isPostfix: boolean }
>;
export type Call = Node<'call', { callee: Expression; calleeType: FunctionType; args: readonly Expression[] }>;
/** A builtin that is one operation of the IR. */
export type Operation = Node<
  'operation',
  {
    op: Op;
    args: readonly Expression[];
    detail?: AtomicAccess | PrefetchHint;
    /** Those that a shuffle takes. */
    lanes?: readonly number[];
  }
>;

export type Expression =
  | Constant
  | StringLiteral
  | Node<'entity', { entity: Entity }>
  | Node<'dereference' | 'address', { operand: Expression }>
  /** `usualTruth` is what `__builtin_expect` says of the operand. */
  | Node<'convert', { operand: Expression; usualTruth?: boolean }>
  /** A subexpression that several parents use. It is evaluated once, at its first use. */
  | Node<'shared', { operand: Expression }>
  | Member
  | Node<'unary', { operator: Token; operand: Expression }>
  | Binary
  | Offset
  | Logical
  | Conditional
  | Node<'sequence', { operands: Expression[] }>
  | Node<'assignment', { target: Expression; value: Expression }>
  | Update
  | Node<'previous'>
  | Call
  | Operation
  | Node<'va-arg', { list: Expression }>
  /** An automatic object without a name, which is initialised each time that control passes here. */
  | Node<'compound-literal', { entity: Entity; initializer: Initializer }>
  | Node<'statements', { block: Block; value: Expression | undefined }>
  | Node<'length', { length: VariableLength }>
  | Node<'set-length', { length: VariableLength; value: Expression }>
  /** `__builtin_object_size` of a pointer that may come from a parameter. */
  | Node<'object-size', { pointer: Expression; mode: number }>
  /** `__builtin_va_arg_pack()` and `__builtin_va_arg_pack_len()`. */
  | Node<'argument-pack' | 'argument-count'>
  | Node<'invalid'>;

/** The content of a string literal, without its final zero. Equal literals share one. */
export interface StringData {
  readonly type: ArrayType;
  readonly units: readonly number[];
}

/** Where two parts overlap, the later one holds. What no part covers is zero. */
export interface Initializer {
  readonly parts: readonly InitializerPart[];
  /** Whether any part starts before the end of an earlier one. */
  readonly isOutOfOrder: boolean;
}

/** The value of one subobject. A part without a value resets the subobject to zero; that of an array is a string. */
export interface InitializerPart {
  readonly offset: number;
  readonly type: CType;
  readonly bitField: BitField | undefined;
  readonly value: Expression | undefined;
}

/**
 * A guard is the scope of a variably modified type or of a variable with a `cleanup`. No jump may enter it, and leaving
 * it may need code. The guards in force form a list from the innermost outwards.
 */
export interface Guard {
  readonly outer: Guard | undefined;
  readonly entity: Entity | undefined;
  readonly position: Position;
  /** The call that the attribute `cleanup` asks for. */
  readonly cleanup: Expression | undefined;
  /** Set for a variable-length array, unless `alloca` is called in its scope. */
  freesStack: boolean;
}

/** A place that control can go to: a label, a case, or the target of `break` or `continue`. */
export class Label {
  /** The innermost guard in force at the label. */
  guard: Guard | undefined;
  position: Position;
  isPlaced = false;
  /** Its value as `&&label`, counting from 1; 0 if its address is never taken. */
  number = 0;
  /** The statement expression that it stands in. */
  region: Region | undefined = undefined;

  constructor(position: Position, guard: Guard | undefined) {
    this.position = position;
    this.guard = guard;
  }
}

/** A statement expression, into which nothing may jump. */
export interface Region {
  readonly outer: Region | undefined;
}

type StatementNode<Kind extends string, Parts = unknown> = Readonly<{ kind: Kind; position: Position } & Parts>;

/** The end of a block leaves the guards that began in it: those from `inner` out to, but not including, `outer`. */
export type Block = StatementNode<
  'block',
  { items: readonly Statement[]; inner: Guard | undefined; outer: Guard | undefined; end: Position }
>;
export type Definition = StatementNode<
  'definition',
  {
    entity: Entity;
    initializer: Initializer | undefined;
    /** The size of a variable-length array; absent for any other object. */
    size: Expression | undefined;
    guard: Guard | undefined;
    /** Whether the initialiser names the object itself. */
    isSelfReferent: boolean;
  }
>;
export type If = StatementNode<'if', { branches: readonly Branch[]; otherwise: Statement | undefined }>;
export type Branch = Readonly<{ position: Position; condition: Expression; body: Statement }>;
export type Loop = StatementNode<
  'loop',
  {
    condition: Expression | undefined;
    step: Expression | undefined;
    body: Statement;
    testsFirst: boolean;
    next: Label;
    exit: Label;
  }
>;
export type Case = Readonly<{ low: bigint; high: bigint; label: Label; position: Position }>;
export type Switch = StatementNode<
  'switch',
  { value: Expression; cases: readonly Case[]; otherwise: Label; body: Statement; exit: Label }
>;
export type Return = StatementNode<
  'return',
  { value: Expression | undefined; guard: Guard | undefined; isTailCall: boolean }
>;

/** Operands are numbered as in the IR: the outputs in registers, then the inputs, among them all that are in memory. */
export type Assembly = StatementNode<
  'assembly',
  {
    template: string;
    outputs: readonly Readonly<{ constraint: string; target: Expression }>[];
    inputs: readonly Readonly<{ constraint: string; value: Expression }>[];
    clobbers: readonly string[];
    /** Whether it only computes its one output from its inputs. */
    isPure?: boolean;
  }
>;

export type Statement =
  | Block
  | Definition
  | StatementNode<'expression', { expression: Expression }>
  | If
  | Loop
  | Switch
  | StatementNode<'label', { label: Label }>
  | StatementNode<'goto', { label: Label; guard: Guard | undefined }>
  | StatementNode<'computed-goto', { target: Expression }>
  | Return
  | Assembly;

export interface FunctionDefinition {
  readonly entity: Entity;
  /** With the parameters as callers pass them, which for an old-style definition are the promoted types. */
  readonly type: FunctionType;
  readonly parameters: readonly Entity[];
  readonly body: Block;
  /** The labels whose address is taken, in the order of their numbers. */
  readonly addressedLabels: readonly Label[];
  /** Whether its float operations must happen at run time and in order, as `#pragma STDC FENV_ACCESS` asks. */
  readonly hasStrictFloats?: boolean;
  /** Whether it uses builtins whose value depends on the call, so that each call needs a copy of the function. */
  readonly inspectsCaller?: boolean;
}
