// The arithmetic that the hardware lacks. Wider integers and floats are built on these by legalisation.
import { Address, FaultCode, Port } from '@callframe/isa-hack';
import {
  add,
  bitwise,
  compare,
  constant,
  type Expression,
  negate,
  not,
  shiftLeft,
  subtract,
  type Variable,
  variableAt,
} from '../trees/expressions.ts';
import { Procedure } from '../trees/procedure.ts';

/** A result's first word is returned in the usual way, and the others in `temp 1` to `temp 3`. */
export const RESULT_WORDS: readonly Variable[] = [1, 2, 3].map((index) => variableAt(Address.temp + index));

const [SECOND_RESULT] = RESULT_WORDS;
const ZERO = constant(0);
const ONE = constant(1);

const isNegative = (value: Expression): Expression => compare('less', value, ZERO);

export function callOf(callee: string, ...values: Expression[]): Expression {
  return { kind: 'call', callee, arguments: values };
}

export function raiseFault(code: Procedure, fault: number): void {
  code.store(constant(Port.fault), constant(fault));
  code.hang();
}

function double(code: Procedure, ...variables: Variable[]): void {
  for (const variable of variables) code.assign(variable, add(variable, variable));
}

/** Runs `found` for each set bit of `bits` from `bit` up, and `advance` for every bit until the last of those. */
function forEachBit(code: Procedure, bits: Variable, bit: Variable, found: () => void, advance: () => void): void {
  code.repeat(() => {
    code.if(bitwise('and', bits, bit), () => {
      found();
      code.assign(bits, subtract(bits, bit));
    });
    advance();
    double(code, bit);
  }, bits);
}

const ROUTINES = {
  __multiply(code: Procedure, x: Variable, y: Variable): void {
    code.if(isNegative(y), () => {
      code.assign(x, negate(x));
      code.assign(y, negate(y));
    });
    const sum = code.hold(ZERO);
    forEachBit(
      code,
      y,
      code.hold(ONE),
      () => code.assign(sum, add(sum, x)),
      () => double(code, x),
    );
    code.return(sum);
  },

  /** The upper half of the unsigned product. */
  __multiply_high(code: Procedure, x: Variable, y: Variable): void {
    const [low, high, xHigh] = [code.hold(ZERO), code.hold(ZERO), code.hold(ZERO)];
    code.if(compare('equal', x, ZERO), () => code.return(ZERO));
    const accumulate = (): void => {
      code.assign(low, add(low, x));
      code.if(compare('below', low, x), () => code.assign(high, add(high, ONE)));
      code.assign(high, add(high, xHigh));
    };
    forEachBit(code, y, code.hold(ONE), accumulate, () => {
      double(code, xHigh);
      code.if(isNegative(x), () => code.assign(xHigh, add(xHigh, ONE)));
      double(code, x);
    });
    code.return(high);
  },

  /** Gives the quotient and the remainder. The dividend moves out at the top as the quotient moves in at the bottom. */
  __divide_unsigned(code: Procedure, x: Variable, y: Variable): void {
    code.if(compare('equal', y, ZERO), () => raiseFault(code, FaultCode.divisionByZero));
    code.assign(SECOND_RESULT, x);
    code.if(compare('below', x, y), () => code.return(ZERO));
    code.assign(SECOND_RESULT, subtract(x, y));
    code.if(isNegative(y), () => code.return(ONE));
    const count = code.hold(constant(16));
    code.if(compare('equal', bitwise('and', x, constant(0xff00)), ZERO), () => {
      code.assign(x, shiftLeft(x, 8));
      code.assign(count, constant(8));
    });
    code.assign(SECOND_RESULT, ZERO);
    code.repeat(() => {
      double(code, SECOND_RESULT);
      code.if(isNegative(x), () => code.assign(SECOND_RESULT, add(SECOND_RESULT, ONE)));
      double(code, x);
      code.if(not(isNegative(subtract(SECOND_RESULT, y))), () => {
        code.assign(SECOND_RESULT, subtract(SECOND_RESULT, y));
        code.assign(x, add(x, ONE));
      });
      code.assign(count, subtract(count, ONE));
    }, count);
    code.return(x);
  },

  __divide(code: Procedure, x: Variable, y: Variable): void {
    const [dividend, sign] = [code.hold(x), code.hold(ZERO)];
    for (const operand of [x, y]) {
      code.if(isNegative(operand), () => {
        code.assign(operand, negate(operand));
        code.assign(sign, not(sign));
      });
    }
    const quotient = code.hold(callOf('__divide_unsigned', x, y));
    code.if(isNegative(dividend), () => code.assign(SECOND_RESULT, negate(SECOND_RESULT)));
    code.if(sign, () => code.return(negate(quotient)));
    code.return(quotient);
  },

  __shift_left(code: Procedure, x: Variable, count: Variable): void {
    code.assign(count, bitwise('and', count, constant(15)));
    code.if(count, () =>
      code.repeat(() => {
        double(code, x);
        code.assign(count, subtract(count, ONE));
      }, count),
    );
    code.return(x);
  },

  /** `bit` is the power of two to divide by. */
  __shift_right(code: Procedure, x: Variable, bit: Variable): void {
    const [result, place] = [code.hold(ZERO), code.hold(ONE)];
    code.assign(x, bitwise('and', x, negate(bit)));
    forEachBit(
      code,
      x,
      bit,
      () => code.assign(result, add(result, place)),
      () => double(code, place),
    );
    code.return(result);
  },

  __shift_right_signed(code: Procedure, x: Variable, bit: Variable): void {
    code.if(isNegative(x), () => code.return(not(code.hold(callOf('__shift_right', not(x), bit)))));
    code.return(code.hold(callOf('__shift_right', x, bit)));
  },
};

export type RoutineName = keyof typeof ROUTINES;

/** Every routine takes two words. */
export function runtimeRoutine(name: string): Procedure {
  const code = new Procedure(name, 2);
  ROUTINES[name as RoutineName](code, code.parameters[0], code.parameters[1]);
  return code;
}
