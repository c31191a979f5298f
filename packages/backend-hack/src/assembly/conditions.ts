import {
  type Comparison,
  constant,
  type Expression,
  hasEffect,
  isBoolean,
  isVolatile,
  subtract,
  usesStack,
} from '../trees/expressions.ts';
import type { Emitter } from './emitter.ts';

/** What conditions need of the `Evaluator`, which in turn uses them for a comparison's value. */
interface OperandSelector extends Emitter {
  evaluate(expression: Expression): void;
  reach(expression: Expression): 'A' | 'M';
  laterReachCost(expression: Expression): number;
  spillingEither(left: Expression, right: Expression, use: (spilled: Expression, isLeft: boolean) => void): void;
}

type Jump = 'JEQ' | 'JNE' | 'JLT' | 'JGE' | 'JGT' | 'JLE';

const OPPOSITE: Readonly<Record<Jump, Jump>> = {
  JEQ: 'JNE',
  JNE: 'JEQ',
  JLT: 'JGE',
  JGE: 'JLT',
  JGT: 'JLE',
  JLE: 'JGT',
};
/**
 * A comparison reads one operand twice. If reaching it takes more words than this, it is spilled to a scratch cell
 * first.
 */
const NEAR = 4;

/** Jumps to `label` if the condition is non-zero, or with `sense` false if it is zero. */
export function branch(code: OperandSelector, condition: Expression, sense: boolean, label: string): void {
  if (condition.kind === 'constant') {
    if ((condition.value !== 0) === sense) code.emit(`@${label} 0;JMP`);
  } else if (condition.kind === 'negate') branch(code, condition.operand, sense, label);
  else if (condition.kind === 'not' && isBoolean(condition)) branch(code, condition.operand, !sense, label);
  else if (
    (condition.kind === 'and' || condition.kind === 'or') &&
    isBoolean(condition) &&
    !hasEffect(condition.right)
  ) {
    const decisive = condition.kind === 'or';
    const skip = `>skip${depthOf(condition)}`;
    branch(code, condition.left, decisive, decisive === sense ? label : skip);
    branch(code, condition.right, sense, label);
    if (decisive !== sense) code.emit(`(${skip})`);
  } else {
    const jump = testCondition(code, condition);
    code.emit(`@${label} D;${sense ? jump : OPPOSITE[jump]}`);
  }
}

/** The nesting depth of a condition, which numbers its local label apart from those inside it. */
function depthOf(condition: Expression): number {
  if ('operand' in condition) return depthOf(condition.operand);
  return 'left' in condition ? 1 + Math.max(depthOf(condition.left), depthOf(condition.right)) : 0;
}

/** Leaves a value in D, and gives the jump that is taken on it when the condition is non-zero. */
export function testCondition(code: OperandSelector, condition: Expression): Jump {
  if (condition.kind === 'not' && isBoolean(condition)) return OPPOSITE[testCondition(code, condition.operand)];
  if (condition.kind === 'less' || condition.kind === 'below') return testOrder(code, condition);
  code.evaluate(condition.kind === 'equal' ? subtract(condition.left, condition.right) : condition);
  return condition.kind === 'equal' ? 'JEQ' : 'JNE';
}

/** The sign of a difference tells the order only where the operands' signs agree: elsewhere it may overflow. */
function testOrder(code: OperandSelector, comparison: Comparison): Jump {
  const { kind, left, right, nonNegative } = comparison;
  const signed = kind === 'less';
  if (right.kind === 'constant') return testBound(code, left, nonNegative[0], right.value, signed);
  if (left.kind === 'constant' && left.value !== (signed ? 0x7fff : -1)) {
    return OPPOSITE[testBound(code, right, nonNegative[1], constant(left.value + 1).value, signed)];
  }
  if (!nonNegative[0] || !nonNegative[1]) return testUnknownSigns(code, comparison);
  code.evaluate(subtract(left, right));
  return 'JLT';
}

/** Tests `value < bound`. */
function testBound(
  code: OperandSelector,
  value: Expression,
  nonNegative: boolean,
  bound: number,
  signed: boolean,
): Jump {
  if (bound === 1 || (signed ? bound === 0 : bound === -0x8000)) {
    code.evaluate(value);
    return bound === 1 ? (signed ? 'JLE' : 'JEQ') : signed ? 'JLT' : 'JGE';
  }
  if (nonNegative && bound >= 0) {
    code.evaluate(subtract(value, constant(bound)));
    return 'JLT';
  }
  code.evaluate(value);
  code.emit(`@>signed D;${bound >= 0 ? 'JLT' : 'JGE'}`);
  const operand = code.reach(constant(signed ? bound : bound - 1));
  code.emit(`${signed ? `D=D-${operand}` : `D=${operand}-D`} (>signed)`);
  return signed ? 'JLT' : 'JGE';
}

/**
 * With one operand in D and the other in M, and the difference d = M - D, a signed M < D is the sign of M | d where
 * D is not negative, and of M & d where it is. An unsigned M >= D is the same with ~d. Taking 1 from d gives M <= D.
 */
function testUnknownSigns(code: OperandSelector, { kind, left, right, nonNegative }: Comparison): Jump {
  const signed = kind === 'less';
  let jump: Jump = 'JLT';
  const finish = (reached: Expression, isLeft: boolean): void => {
    if (signed !== isLeft) jump = 'JGE';
    const arm = (operator: string): void => {
      const operand = code.reach(reached);
      code.emit(signed ? `D=${operand}-D` : `D=D-${operand}`);
      if (signed !== isLeft) code.emit('D=D-1');
      code.emit(`D=D${operator}${operand}`);
    };
    if (nonNegative[isLeft ? 1 : 0]) {
      arm('|');
      return;
    }
    code.emit('@>negative D;JLT');
    arm('|');
    code.emit('@>signed 0;JMP (>negative)');
    arm('&');
    code.emit('(>signed)');
  };
  const isNear = (operand: Expression): boolean => code.laterReachCost(operand) <= NEAR && !isVolatile(operand);
  const canReachRight = isNear(right) && !usesStack(right);
  const reachesRight = canReachRight && (!isNear(left) || nonNegative[0] || (!nonNegative[1] && code.holds(left)));
  if (reachesRight || isNear(left)) {
    code.evaluate(reachesRight ? left : right);
    finish(reachesRight ? right : left, !reachesRight);
  } else code.spillingEither(left, right, finish);
  return jump;
}
