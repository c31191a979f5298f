/** `__builtin_tgmath(functions..., arguments...)`, of which glibc makes `<tgmath.h>` (C11 7.25). */

import { type CType, complexPartOf, type FloatType, unqualified } from '../../types/types.ts';
import { applyCall } from '../calls.ts';
import type { Expression } from '../tree.ts';
import type { Builtin } from './builtin.ts';

function parametersOf({ type }: Expression): readonly CType[] | undefined {
  return type.kind === 'pointer' && type.target.kind === 'function' ? type.target.parameters : undefined;
}

function realTypeOf(type: CType): FloatType | undefined {
  const real = complexPartOf(type) ?? unqualified(type);
  return real.kind === 'float' ? real : undefined;
}

/**
 * The generic parameters are those whose type differs among the functions. The chosen function is the first whose
 * generic parameters are as wide as the widest argument for them, where an integer counts as `double`, and are complex
 * if such an argument is.
 */
export const TYPE_GENERIC_CALL: Builtin = {
  least: 3,
  most: Infinity,
  expand(use, all) {
    const { checker, position } = use;
    const model = parametersOf(all[0]) ?? [];
    const [functions, args] = [all.slice(0, -model.length), all.slice(-model.length)];
    const generic = [...model.keys()].filter((at) => functions.some((each) => parametersOf(each)?.[at] !== model[at]));
    if (generic.length === 0) return use.reject('needs functions of different types, and then their arguments');
    const rank = Math.max(...generic.map((at) => (realTypeOf(args[at].type) ?? checker.types.double).rank));
    const isComplex = generic.some((at) => complexPartOf(args[at].type));
    const chosen = functions.find((each) => {
      const type = parametersOf(each)?.[generic[0]];
      return type && (realTypeOf(type)?.rank ?? 0) >= rank && (!isComplex || complexPartOf(type));
    });
    return chosen ? applyCall(checker, position, chosen, args) : use.reject('has no function for these arguments');
  },
};
