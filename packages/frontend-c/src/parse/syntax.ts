/**
 * The syntax tree: what was written, with no meaning given to it yet. What programs repeat without bound (`else if`,
 * `case` labels, chains of `?:`, the parts of a declarator) is a list, so that no later stage needs to recurse over it.
 */

import type { Visibility } from '../source/options.ts';
import type { Position } from '../source/source-map.ts';
import type { Spelling } from '../source/spellings.ts';
import type { Token } from '../source/tokens.ts';

type Node<Kind extends string, Parts = unknown> = Readonly<{ kind: Kind; position: Position } & Parts>;

export interface Name {
  readonly name: Spelling;
  readonly position: Position;
}

export type Expression =
  | Node<'name', { name: Spelling }>
  | Node<'number' | 'character', { spelling: Spelling }>
  | StringLiteral
  | Node<'prefix' | 'postfix', { operator: Token; operand: Expression }>
  | Node<'complex-part', { isImaginary: boolean; operand: Expression }>
  | Binary
  | Assignment
  | Conditional
  | Node<'cast', { type: TypeName; operand: Expression }>
  | Call
  | Node<'index', { base: Expression; index: Expression }>
  | Member
  | Measure
  | CompoundLiteral
  | Generic
  | Node<'statements', { block: Block }>
  | Node<'label-address', { name: Spelling }>
  | Node<'va-arg', { list: Expression; type: TypeName }>
  | ConvertVector
  | Node<'offsetof', { type: TypeName; path: readonly Designator[] }>
  | Node<'types-compatible', { left: TypeName; right: TypeName }>
  /** An error has been reported here. */
  | Node<'invalid'>;

export type StringLiteral = Node<'string', { parts: readonly Spelling[] }>;
/** The comma is one of the operators. */
export type Binary = Node<'binary', { operator: Token; left: Expression; right: Expression }>;
export type Assignment = Node<
  'assignment',
  { operator: Token; target: Expression; value: Expression; isParenthesized: boolean }
>;
/** `a ? b : c ? d : e` has two arms. GNU C lets an arm leave out its value. */
export type Conditional = Node<'conditional', { arms: readonly ConditionalArm[]; otherwise: Expression }>;
export type ConditionalArm = Readonly<{ position: Position; condition: Expression; value: Expression | undefined }>;
export type Call = Node<'call', { callee: Expression; args: readonly Expression[] }>;
export type Member = Node<'member', { base: Expression; name: Spelling; isArrow: boolean }>;
/** `sizeof` and the spellings of `_Alignof`. */
export type Measure = Node<'measure', { operator: Token; operand: Expression | TypeName }>;
export type CompoundLiteral = Node<'compound-literal', { type: TypeName; initializer: InitializerList }>;
export type ConvertVector = Node<'convert-vector', { operand: Expression; type: TypeName }>;
export type Generic = Node<'generic', { control: Expression; associations: readonly Association[] }>;
export type Association = Readonly<{ position: Position; type: TypeName | undefined; value: Expression }>;

export type Initializer = Expression | InitializerList;
export type InitializerList = Node<'list', { items: readonly (Initializer | Designated)[] }>;
export type Designated = Node<'designated', { path: readonly Designator[]; value: Initializer }>;
export type Designator =
  Node<'field', { name: Spelling }> | Node<'element', { first: Expression; last: Expression | undefined }>;

export interface Attribute {
  /** Without the underscores of `__name__`. */
  readonly name: string;
  readonly args: readonly Expression[];
  readonly position: Position;
  /** Set for one of Microsoft's keywords, such as `__stdcall`, which all name calling conventions. */
  readonly isKeyword?: boolean;
}

export enum Qualifier {
  Const = 1,
  Volatile = 2,
  Restrict = 4,
  Atomic = 8,
}

export interface Specifiers {
  readonly position: Position;
  /** `Token.End` if there is none. */
  storage: Token;
  isThreadLocal: boolean;
  isConstexpr: boolean;
  isInline: boolean;
  isNoreturn: boolean;
  qualifiers: number;
  /** The sum of `keywordWeight` over keywords such as `unsigned` and `long`. */
  keywords: number;
  type: TypeSpecifier | undefined;
  alignments: readonly (Expression | TypeName)[];
  attributes: readonly Attribute[];
  /** From `#pragma GCC visibility`. */
  visibility: Visibility | undefined;
}

export type TypeSpecifier =
  | Node<'typedef-name', { name: Spelling }>
  | RecordSpecifier
  | EnumSpecifier
  | Node<'typeof', { operand: Expression | TypeName; isUnqualified: boolean }>
  | Node<'atomic', { type: TypeName }>
  | Node<'inferred'>
  | Node<'invalid'>;

export type RecordSpecifier = Node<
  'struct' | 'union',
  {
    tag: Spelling;
    members: readonly (Declaration | StaticAssertion)[] | undefined;
    attributes: readonly Attribute[];
    /** From `#pragma pack`; 0 if none is in force. */
    packing: number;
    /** In `struct tag;`, which declares a new type even if an outer scope has one. */
    standsAlone: boolean;
  }
>;

export type EnumSpecifier = Node<
  'enum',
  {
    tag: Spelling;
    underlying: TypeName | undefined;
    enumerators: readonly Enumerator[] | undefined;
    attributes: readonly Attribute[];
  }
>;
export type Enumerator = Name & Readonly<{ value: Expression | undefined }>;

/** One step from a type to a type derived from it. */
export type Derivation =
  | Node<'pointer', { qualifiers: number }>
  | ArrayDerivation
  | FunctionDerivation
  | Node<'attributes', { attributes: readonly Attribute[] }>;
export type ArrayDerivation = Node<
  'array',
  { length: Expression | undefined; qualifiers: number; isStatic: boolean; isStar: boolean }
>;
export type FunctionDerivation = Node<
  'function',
  {
    /** `undefined` unless this is a prototype. */
    parameters: readonly TypeName[] | undefined;
    isVariadic: boolean;
    /** The parameter names of an old-style definition. */
    names: readonly Name[];
  }
>;

export interface Declarator extends Name {
  /** In the order in which they apply to the specifiers' type: `*a[3]` is a pointer, then an array. */
  readonly derivations: readonly Derivation[];
  attributes: readonly Attribute[];
  assemblyName: string | undefined;
  bitWidth: Expression | undefined;
  initializer: Initializer | undefined;
}

/** Also a parameter, whose declarator may have a name. */
export type TypeName = Node<'type-name', { specifiers: Specifiers; declarator: Declarator }>;
export type Declaration = Node<'declaration', { specifiers: Specifiers; declarators: readonly Declarator[] }>;
export type StaticAssertion = Node<'static-assertion', { condition: Expression; message: string | undefined }>;
export type FunctionDefinition = Node<
  'function-definition',
  {
    specifiers: Specifiers;
    declarator: Declarator;
    oldStyleParameters: readonly Declaration[];
    body: Block;
    /** Whether `#pragma STDC FENV_ACCESS` is on anywhere in the body. */
    accessesFloatEnvironment: boolean;
    /** The options of `#pragma GCC target` where the body starts. */
    target: string;
  }
>;
export type ExternalDeclaration = Declaration | StaticAssertion | FunctionDefinition | Assembly;

export type Statement =
  | Block
  | Declaration
  | StaticAssertion
  | Node<'expression', { expression: Expression }>
  | If
  | Loop
  | Switch
  | Labeled
  | Node<'goto', { name: Spelling }>
  | Node<'computed-goto', { target: Expression }>
  | Node<'break' | 'continue' | 'empty'>
  | Node<'return', { value: Expression | undefined; isTailCall: boolean }>
  | Node<'local-labels', { names: readonly Name[] }>
  | Assembly;

export type Block = Node<'block', { items: readonly Statement[]; end: Position }>;
export type If = Node<'if', { branches: readonly Branch[]; otherwise: Statement | undefined }>;
export type Branch = Readonly<{ position: Position; condition: Expression; body: Statement }>;
export type Loop = Node<
  'loop',
  {
    setup: Statement | undefined;
    condition: Expression | undefined;
    step: Expression | undefined;
    body: Statement;
    /** False for `do`. */
    testsFirst: boolean;
    /** The last token of a `for` statement, where the scope of its declaration ends. */
    end?: Position;
  }
>;
export type Switch = Node<'switch', { value: Expression; body: Statement }>;
export type Labeled = Node<'labeled', { labels: readonly Label[]; body: Statement }>;
export type Label =
  | Node<'label', { name: Spelling }>
  | Node<'case', { first: Expression; last: Expression | undefined }>
  | Node<'default'>;

export type Assembly = Node<
  'assembly',
  {
    template: string;
    /** False for basic `asm`, in which `%` means nothing. */
    isExtended: boolean;
    isVolatile: boolean;
    outputs: readonly AssemblyOperand[];
    inputs: readonly AssemblyOperand[];
    clobbers: readonly string[];
  }
>;
export type AssemblyOperand = Readonly<{
  position: Position;
  name: string | undefined;
  constraint: string;
  value: Expression;
}>;

/** The empty list, which all nodes share. */
export const NONE: readonly never[] = [];
