import { type Expression, isVolatile, sameValue, usesStack } from '../trees/expressions.ts';
import { addressOf, combination, type Evaluator } from './evaluator.ts';

/**
 * Incrementing A up to an address takes a word for each step. Beyond this distance, computing the address is shorter.
 */
const FAR = 8;

/** Writes a value to a variable, to the place of a load, or over the top of the stack. */
export function store(code: Evaluator, place: Expression, value: Expression): void {
  if (place.kind === 'variable' && sameValue(place, value)) return;
  const leftInD = write(code, place, value);
  if (place.kind === 'variable') code.forget(place);
  else if (place.kind === 'load' && !leftInD) code.forgetVariables();
  if (leftInD) code.remember(place);
}

/** Emits the store, and gives whether D holds the value afterwards. */
function write(code: Evaluator, place: Expression, value: Expression): boolean {
  const address = addressOf(place);
  const cost = code.laterReachCost(place);
  const isPlace = (operand: Expression): boolean =>
    place.kind === 'top' ? operand.kind === 'top' && !operand.popped : sameValue(operand, place);
  const direct = withoutD(value, isPlace);
  if (direct) {
    if (address && cost > 1) code.pointFreely(address);
    else code.reach(place);
    const keeps = place.kind === 'variable' && value.kind !== 'constant';
    code.emit(`${keeps ? 'MD' : 'M'}=${direct}`);
    return keeps;
  }
  if (address && cost > FAR) {
    writeFar(code, address, value);
    return false;
  }
  const isBinary = value.kind === 'add' || value.kind === 'subtract' || value.kind === 'and' || value.kind === 'or';
  if (isBinary && (isPlace(value.left) || isPlace(value.right)) && !code.holds(place)) {
    const swapped = isPlace(value.left);
    code.evaluate(swapped ? value.right : value.left);
    code.emit(`MD=${combination(value.kind, code.reach(place), swapped)}`);
  } else {
    code.evaluate(value);
    code.reach(place);
    code.emit('M=D');
  }
  return true;
}

/** The one computation that gives the value without D, if there is one: a small constant, or one such as `M+1`. */
export function withoutD(value: Expression, isPlace: (operand: Expression) => boolean): string | undefined {
  if (value.kind === 'constant') return Math.abs(value.value) <= 1 ? `${value.value}` : undefined;
  if ((value.kind === 'not' || value.kind === 'negate') && isPlace(value.operand))
    return value.kind === 'not' ? '!M' : '-M';
  if (value.kind !== 'add' || !isPlace(value.left) || value.right.kind !== 'constant') return undefined;
  return { 1: 'M+1', '-1': 'M-1' }[value.right.value];
}

/** With the sum of address and value in D, one subtraction gives the address and a second the value. */
function writeFar(code: Evaluator, address: Expression, value: Expression): void {
  const finish = (reached: Expression, isValue: boolean): void => {
    const operand = code.reach(reached);
    code.emit(isValue ? `D=D+${operand} A=D-${operand} M=D-A` : 'A=M M=D');
  };
  if (code.laterReachCost(value) <= FAR / 2 && !isVolatile(value)) {
    code.evaluate(address);
    finish(value, true);
  } else if (code.holds(value) && !usesStack(value)) code.spilling(value, address, (spilled) => finish(spilled, true));
  else code.spilling(address, value, (spilled) => finish(spilled, false));
}
