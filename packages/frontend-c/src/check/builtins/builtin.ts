import type { Position } from '../../source/source-map.ts';
import type { Token } from '../../source/tokens.ts';
import type { CType } from '../../types/types.ts';
import type { Checker } from '../checker.ts';
import { cast, convertImplicitly } from '../conversions.ts';
import { numeric } from '../nodes.ts';
import { applyBinary } from '../operators.ts';
import type { Expression } from '../tree.ts';

/** A function that the compiler replaces with an expression. */
export interface Builtin {
  readonly least: number;
  /** The same as `least` if absent. */
  readonly most?: number;
  expand(use: BuiltinUse, args: readonly Expression[]): Expression;
}

/** One call of a builtin, with helpers for building its expansion. */
export class BuiltinUse {
  readonly checker: Checker;
  readonly name: string;
  readonly position: Position;

  constructor(checker: Checker, name: string, position: Position) {
    this.checker = checker;
    this.name = name;
    this.position = position;
  }

  /** As if passed to a parameter of this type. */
  argument(value: Expression, type: CType, number = 1): Expression {
    return convertImplicitly(this.checker, value, type, number);
  }

  cast(value: Expression, type: CType): Expression {
    return cast(this.checker, this.position, value, type);
  }

  /** A binary operator, with C's conversions. A number stands for an `int`. */
  apply(left: Expression, operator: Token, right: Expression | number): Expression {
    const { checker, position } = this;
    return applyBinary(checker, position, operator, left, typeof right === 'number' ? this.int(right) : right);
  }

  int(value: number | boolean): Expression {
    return numeric(this.position, this.checker.types.int, value);
  }

  reject(problem: string, code = 'invalid-builtin'): Expression {
    return this.checker.reject(this.position, code, `'${this.name}' ${problem}`);
  }
}
