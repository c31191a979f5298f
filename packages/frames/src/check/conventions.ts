// Finds calls that are made by another convention than the callee's, as happens when a cast drops one.
import type { CallLocations } from '@callframe/ir';
import type { StackFrame } from '@callframe/machine';
import type { FunctionTable } from '../program.ts';
import type { Finding } from './violation.ts';

/** Who must pop the arguments on the stack, if there are any. */
function popperOf({ arguments: passed, cleanup }: CallLocations): CallLocations['cleanup'] | undefined {
  return passed.some(({ pieces }) => pieces.some(({ place }) => place.kind === 'memory')) ? cleanup : undefined;
}

/** Compares the call at an address with the callee's definition, where the compiler has described both. */
export function checkConvention(functions: FunctionTable, address: number, callee: StackFrame): Finding | undefined {
  const { backend } = functions.program;
  const defined = functions.describe(callee.function)?.signature;
  const site = defined && functions.siteOf(functions.locate(address), callee);
  if (!defined || !site || site.signature.convention === defined.convention) return undefined;
  const made = backend.locate(site.signature);
  const expected = backend.locate({ ...site.signature, convention: defined.convention });
  const essenceOf = (call: CallLocations): string =>
    JSON.stringify([popperOf(call), call.arguments.map(({ pieces }) => pieces)]);
  if (essenceOf(made) === essenceOf(expected)) return undefined;
  const name = functions.nameOf(callee);
  return {
    kind: 'wrong-convention',
    address,
    message: `calls ${name} as ${made.convention}, but ${name} is ${expected.convention}`,
  };
}

/** Compares the call at an address with whether the callee, of which nothing else is known, has popped its arguments. */
export function checkPopping(
  functions: FunctionTable,
  address: number,
  callee: StackFrame,
  hasPopped: boolean,
): Finding | undefined {
  const site = functions.isDescribed(callee) ? undefined : functions.siteOf(functions.locate(address), callee);
  const made = site && functions.program.backend.locate(site.signature);
  // Some conventions have the callee pop the address for its result.
  if (!made || made.result?.indirect || hasPopped === (popperOf(made) === 'callee')) return undefined;
  const name = functions.nameOf(callee);
  const message = `calls ${name} as ${made.convention}, but ${name} ${hasPopped ? 'pops' : 'does not pop'} its arguments`;
  return { kind: 'wrong-convention', address, message };
}
