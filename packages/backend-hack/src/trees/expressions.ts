/*
 * Expression trees over 16-bit words. They stand between every pair of languages in this package:
 *
 *   IR ──► trees ──► VM code ──► trees ──► assembly      standard frames
 *             └──────────────────────────► assembly      fixed frames
 */

/** The word at `offset`, counted from the address that `pointer` holds, or else from 0. */
export interface Home {
  readonly pointer?: number;
  readonly offset: number;
}

/** A word that only assignments change. */
export interface Variable {
  readonly kind: 'variable';
  home: Home;
}

export interface Constant {
  readonly kind: 'constant';
  /** From -32768 to 32767. */
  readonly value: number;
}

export interface Binary {
  readonly kind: 'add' | 'subtract' | 'and' | 'or';
  readonly left: Expression;
  readonly right: Expression;
}

/** Gives -1 or 0. `less` is signed and `below` unsigned. */
export interface Comparison {
  readonly kind: 'equal' | 'less' | 'below';
  readonly left: Expression;
  readonly right: Expression;
  /** Whether each operand is known not to be negative, which makes the comparison much shorter. */
  readonly nonNegative: readonly [left: boolean, right: boolean];
}

export interface Call {
  readonly kind: 'call';
  readonly callee: string;
  readonly arguments: readonly Expression[];
}

export type Expression =
  | Constant
  | Variable
  | Binary
  | Comparison
  | Call
  /** A volatile load may be of a device, so it happens exactly once. */
  | { readonly kind: 'load'; readonly address: Expression; readonly volatile: boolean }
  /** The top of the VM's stack. If a tree has two of these, the right one is read first. */
  | { readonly kind: 'top'; readonly popped: boolean }
  | { readonly kind: 'not' | 'negate'; readonly operand: Expression }
  | { readonly kind: 'shift-left'; readonly operand: Expression; readonly count: number };

export const SIGN_BIT = -0x8000;
export const POPPED: Expression = { kind: 'top', popped: true };

export function constant(value: number): Constant {
  return { kind: 'constant', value: (value << 16) >> 16 };
}

export function variableAt(offset: number, pointer?: number): Variable {
  return { kind: 'variable', home: { offset, pointer } };
}

export function load(address: Expression, volatile = false): Expression {
  return { kind: 'load', address, volatile };
}

export function isConstant(expression: Expression, value: number): boolean {
  return expression.kind === 'constant' && expression.value === value;
}

/** Separates a constant term, which the functions below always keep outermost. */
export function splitOffset(expression: Expression): [base: Expression, offset: number] {
  if (expression.kind === 'add' && expression.right.kind === 'constant')
    return [expression.left, expression.right.value];
  return [expression, 0];
}

export function add(left: Expression, right: Expression): Expression {
  if (left.kind === 'constant')
    return right.kind === 'constant' ? constant(left.value + right.value) : add(right, left);
  if (right.kind === 'negate') return subtract(left, right.operand);
  if (right.kind !== 'constant') return { kind: 'add', left, right };
  const [base, offset] = splitOffset(left);
  const sum = constant(offset + right.value);
  return sum.value === 0 ? base : { kind: 'add', left: base, right: sum };
}

export function subtract(left: Expression, right: Expression): Expression {
  if (right.kind === 'constant') return add(left, constant(-right.value));
  if (right.kind === 'negate') return add(left, right.operand);
  return isConstant(left, 0) ? negate(right) : { kind: 'subtract', left, right };
}

export function bitwise(kind: 'and' | 'or', left: Expression, right: Expression): Expression {
  if (left.kind === 'constant') {
    if (right.kind !== 'constant') return bitwise(kind, right, left);
    return constant(kind === 'and' ? left.value & right.value : left.value | right.value);
  }
  if (isConstant(right, kind === 'and' ? -1 : 0)) return left;
  if (isBit(left) && isBit(right)) return negate(bitwise(kind, negate(left), negate(right)));
  return { kind, left, right };
}

export function not(operand: Expression): Expression {
  if (operand.kind === 'constant') return constant(~operand.value);
  return operand.kind === 'not' ? operand.operand : { kind: 'not', operand };
}

export function negate(operand: Expression): Expression {
  if (operand.kind === 'constant') return constant(-operand.value);
  return operand.kind === 'negate' ? operand.operand : { kind: 'negate', operand };
}

export function shiftLeft(operand: Expression, count: number): Expression {
  if (operand.kind === 'constant') return constant(operand.value << count);
  if (operand.kind === 'shift-left') return shiftLeft(operand.operand, operand.count + count);
  return count === 0 ? operand : { kind: 'shift-left', operand, count };
}

export function compare(
  kind: Comparison['kind'],
  left: Expression,
  right: Expression,
  known: Comparison['nonNegative'] = [false, false],
): Expression {
  if (left.kind === 'constant' && right.kind === 'constant') {
    const flip = kind === 'below' ? SIGN_BIT : 0;
    return constant(
      -Number(kind === 'equal' ? left.value === right.value : (left.value ^ flip) < (right.value ^ flip)),
    );
  }
  if (kind === 'equal' && left.kind === 'constant') return compare(kind, right, left);
  if (kind === 'equal' && isConstant(right, 0)) {
    const tested = left.kind === 'negate' ? left.operand : left;
    if (isBoolean(tested)) return not(tested);
  }
  const nonNegative = [known[0] || isNonNegative(left), known[1] || isNonNegative(right)] as const;
  return { kind: kind === 'below' && nonNegative[0] && nonNegative[1] ? 'less' : kind, left, right, nonNegative };
}

/** Whether the value is always -1 or 0. */
export function isBoolean(expression: Expression): boolean {
  switch (expression.kind) {
    case 'equal':
    case 'less':
    case 'below':
      return true;
    case 'not':
    case 'and':
    case 'or':
      return operandsOf(expression).every(isBoolean);
    default:
      return false;
  }
}

/** Whether the value is a boolean turned into 1 or 0. */
export function isBit(expression: Expression): boolean {
  return expression.kind === 'negate' && isBoolean(expression.operand);
}

function isNonNegative(expression: Expression): boolean {
  if (expression.kind === 'constant') return expression.value >= 0;
  return expression.kind === 'and' ? operandsOf(expression).some(isNonNegative) : isBit(expression);
}

export function operandsOf(expression: Expression): readonly Expression[] {
  if ('left' in expression) return [expression.left, expression.right];
  if ('operand' in expression) return [expression.operand];
  if (expression.kind === 'load') return [expression.address];
  return expression.kind === 'call' ? expression.arguments : [];
}

/** A copy of one node with other operands. */
export function mapOperands(expression: Expression, map: (operand: Expression) => Expression): Expression {
  if ('left' in expression) return { ...expression, left: map(expression.left), right: map(expression.right) };
  if ('operand' in expression) return { ...expression, operand: map(expression.operand) };
  if (expression.kind === 'load') return { ...expression, address: map(expression.address) };
  return expression.kind === 'call' ? { ...expression, arguments: expression.arguments.map(map) } : expression;
}

export function contains(expression: Expression, test: (node: Expression) => boolean): boolean {
  return test(expression) || operandsOf(expression).some((operand) => contains(operand, test));
}

export function usesStack(expression: Expression): boolean {
  return contains(expression, (node) => node.kind === 'top');
}

export function isVolatile(expression: Expression): boolean {
  return contains(expression, (node) => node.kind === 'load' && node.volatile);
}

export function hasEffect(expression: Expression): boolean {
  return isVolatile(expression) || contains(expression, ({ kind }) => kind === 'top' || kind === 'call');
}

export function heightOf(expression: Expression): number {
  return 1 + Math.max(0, ...operandsOf(expression).map(heightOf));
}

export function sameHome(one: Home, other: Home): boolean {
  return one.offset === other.offset && one.pointer === other.pointer;
}

/** Whether two addresses or small operands surely have one value. Variables must have their homes. */
export function sameValue(one: Expression, other: Expression): boolean {
  if (one.kind === 'constant') return isConstant(other, one.value);
  if (one.kind === 'variable') return other.kind === 'variable' && sameHome(one.home, other.home);
  if (one.kind === 'load') return other.kind === 'load' && !one.volatile && sameValue(one.address, other.address);
  return (
    one.kind === 'add' && other.kind === 'add' && sameValue(one.left, other.left) && sameValue(one.right, other.right)
  );
}
