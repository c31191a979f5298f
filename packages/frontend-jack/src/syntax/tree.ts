import type { SourceRange } from '@callframe/ir';

/** An identifier where it stands. */
export interface Name {
  readonly text: string;
  readonly range: SourceRange;
}

export interface Class {
  readonly name: Name;
  /** Its statics and fields. */
  readonly variables: readonly Variable[];
  readonly subroutines: readonly Subroutine[];
}

/** `segment` and `index` are its place in the VM. A method's first argument is its object. */
export interface Variable {
  readonly name: Name;
  readonly type: string;
  readonly segment: 'static' | 'this' | 'argument' | 'local';
  readonly index: number;
}

export interface Subroutine {
  readonly kind: 'constructor' | 'function' | 'method';
  readonly name: Name;
  /** As in `Main.main`. */
  readonly fullName: string;
  readonly resultType: Name;
  readonly parameters: readonly Variable[];
  readonly locals: readonly Variable[];
  readonly body: readonly Statement[];
  /** The closing brace. */
  readonly end: SourceRange;
}

export type Statement = { readonly range: SourceRange } & (
  | { readonly kind: 'let'; readonly target: Reference | Element; readonly value: Expression }
  | {
      readonly kind: 'if';
      readonly condition: Expression;
      readonly body: readonly Statement[];
      readonly otherwise: readonly Statement[] | undefined;
    }
  | { readonly kind: 'while'; readonly condition: Expression; readonly body: readonly Statement[] }
  | { readonly kind: 'do'; readonly call: Call }
  | { readonly kind: 'return'; readonly value: Expression | undefined }
);

export type BinaryOperator = '+' | '-' | '*' | '/' | '&' | '|' | '<' | '>' | '=';

export interface Reference {
  readonly kind: 'variable';
  readonly name: string;
  readonly range: SourceRange;
}

export interface Element {
  readonly kind: 'element';
  readonly array: Reference;
  readonly index: Expression;
  readonly range: SourceRange;
}

export interface Call {
  readonly kind: 'call';
  /** The class or variable before the dot. */
  readonly qualifier: Name | undefined;
  readonly name: string;
  readonly arguments: readonly Expression[];
  readonly range: SourceRange;
}

export interface Binary {
  readonly kind: 'binary';
  readonly operator: BinaryOperator;
  readonly left: Expression;
  readonly right: Expression;
  readonly range: SourceRange;
}

export type Expression =
  | Reference
  | Element
  | Call
  | Binary
  /** `true` is -1, and `false` and `null` are 0. */
  | { readonly kind: 'constant'; readonly value: number; readonly range: SourceRange }
  | { readonly kind: 'string'; readonly codes: readonly number[]; readonly range: SourceRange }
  | { readonly kind: 'this'; readonly range: SourceRange }
  | { readonly kind: 'negate' | 'not'; readonly operand: Expression; readonly range: SourceRange };

export function fieldCount({ variables }: Class): number {
  return variables.filter(({ segment }) => segment === 'this').length;
}

/** How many words a call passes, with the object of a method. */
export function argumentCount({ kind, parameters }: Subroutine): number {
  return parameters.length + Number(kind === 'method');
}

/** The value of a constant, with any unary operators before it. */
export function constantValue(expression: Expression): number | undefined {
  if (expression.kind === 'constant') return expression.value;
  if (expression.kind !== 'negate' && expression.kind !== 'not') return undefined;
  const operand = constantValue(expression.operand);
  if (operand === undefined) return undefined;
  return expression.kind === 'not' ? ~operand : (-operand << 16) >> 16;
}

/** Whether control can pass the end of some statements. */
export function completes(statements: readonly Statement[]): boolean {
  return statements.every((statement) => {
    if (statement.kind === 'if') return completes(statement.body) || completes(statement.otherwise ?? []);
    return statement.kind === 'while' ? constantValue(statement.condition) !== -1 : statement.kind !== 'return';
  });
}
