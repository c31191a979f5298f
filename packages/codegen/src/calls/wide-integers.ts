// A convention places an `i128` as one value, but legalised code passes its two halves. The kit works with a signature
// and a plan that list the halves, so that each parameter and result there is one value of the IR.
import { type Parameter, resultsOf, type Signature, Type } from '@callframe/ir';
import { type CallingRules, type CallPlan, ON_STACK, type Passing } from './plan.ts';

const HALF = 8;

function isWide({ type }: Parameter): boolean {
  return type === Type.I128;
}

function hasWide({ parameters, result, furtherResults }: Signature): boolean {
  return parameters.some(isWide) || result?.type === Type.I128 || furtherResults?.some(isWide) === true;
}

/** The signature with two `i64`s for each `i128`. */
export function splitSignature(signature: Signature): Signature {
  if (!hasWide(signature)) return signature;
  const split = (list: readonly Parameter[]): Parameter[] =>
    list.flatMap((each): Parameter | Parameter[] =>
      isWide(each) ? [0, 1].map(() => ({ name: each.name, type: Type.I64 })) : each,
    );
  const [result, ...furtherResults] = split(resultsOf(signature));
  return { ...signature, parameters: split(signature.parameters), result, furtherResults };
}

function halvesOf(whole: Passing): Passing[] {
  if (whole.indirect) throw new RangeError('a convention must pass an i128 in two registers or on the stack');
  const [first] = whole.parts;
  const parts =
    first.register === ON_STACK ? [first, { ...first, stackOffset: first.stackOffset + HALF }] : whole.parts;
  return parts.map((part) => ({ ...whole, parts: [{ ...part, offset: 0, size: HALF }] }));
}

/** The plan for `splitSignature(signature)`. */
export function splitPlan<Rules extends CallingRules>(plan: CallPlan<Rules>, signature: Signature): CallPlan<Rules> {
  if (!hasWide(signature)) return plan;
  const split = (passings: readonly Passing[], list: readonly Parameter[]): Passing[] =>
    passings.flatMap((passing, index) => (isWide(list[index]) ? halvesOf(passing) : passing));
  const [result, ...furtherResults] = plan.result
    ? split([plan.result, ...plan.furtherResults], resultsOf(signature))
    : [];
  return { ...plan, arguments: split(plan.arguments, signature.parameters), result, furtherResults };
}
