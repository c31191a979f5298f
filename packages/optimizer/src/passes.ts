import { removeDeadSymbols } from './calls/dead-symbols.ts';
import { inferAttributes } from './calls/infer-attributes.ts';
import { inlineFunctions } from './calls/inline.ts';
import { simplifyLibraryCalls } from './calls/library.ts';
import { markTailCalls } from './calls/tail-calls.ts';
import { cleanFlow } from './flow/clean-flow.ts';
import { removeDeadCode } from './flow/dead-code.ts';
import { propagateConstants } from './flow/propagate-constants.ts';
import { removeDeadStores } from './memory/dead-stores.ts';
import { forwardLoads } from './memory/forward-loads.ts';
import { findPrivateGlobals } from './memory/private-globals.ts';
import { promoteScalarSlots } from './memory/promote.ts';
import { splitSlots } from './memory/split-slots.ts';
import type { FunctionPass, Program } from './program.ts';
import { simplify } from './simplify/simplify.ts';

type Pass = (program: Program) => void;

function eachFunction(pass: FunctionPass): Pass {
  return (program) => {
    for (const fn of program.module.functions) if (!fn.attributes.naked) program.bodyOf(fn).run(pass);
  };
}

/** What runs on a function as soon as calls have been inlined into it. */
const AFTER_INLINING = [cleanFlow, simplify, splitSlots, removeDeadCode, cleanFlow];

/** Every pass. */
export const PASSES = {
  'promote-slots': eachFunction(promoteScalarSlots),
  'split-slots': eachFunction(splitSlots),
  simplify: eachFunction(simplify),
  'propagate-constants': eachFunction(propagateConstants),
  'dead-code': eachFunction(removeDeadCode),
  'clean-flow': eachFunction(cleanFlow),
  'forward-loads': eachFunction(forwardLoads),
  'dead-stores': eachFunction(removeDeadStores),
  'private-globals': findPrivateGlobals,
  'dead-symbols': removeDeadSymbols,
  'infer-attributes': inferAttributes,
  'library-calls': eachFunction(simplifyLibraryCalls),
  inline: (program) => inlineFunctions(program, AFTER_INLINING),
  'tail-calls': eachFunction(markTailCalls),
} satisfies Record<string, Pass>;

export type PassName = keyof typeof PASSES;

/** The name of every pass, as `afterPass` gets it. */
export const passNames: readonly string[] = Object.keys(PASSES);

const TIDY = ['simplify', 'dead-code', 'clean-flow'] as const;

// biome-ignore format: one line for each stage
export const OPTIMIZING: readonly PassName[] = [
  'dead-symbols', 'promote-slots', 'clean-flow', 'simplify', 'split-slots', 'dead-code', 'clean-flow',
  'private-globals', 'inline', 'dead-symbols',
  'library-calls', 'private-globals', 'infer-attributes', 'propagate-constants', 'forward-loads', ...TIDY,
  'split-slots', 'forward-loads', 'dead-stores', ...TIDY,
  'dead-symbols', 'tail-calls',
];

// biome-ignore format: one line for each stage
export const CLEANING: readonly PassName[] = [
  'promote-slots', 'infer-attributes', ...TIDY, ...TIDY,
  'dead-symbols', 'tail-calls',
];
