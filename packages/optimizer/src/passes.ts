import { dropUnreached } from '@callframe/ir';
import { inferAttributes } from './calls/infer-attributes.ts';
import { inlineFunctions } from './calls/inline.ts';
import { simplifyLibraryCalls } from './calls/library.ts';
import { simplifyResults } from './calls/results.ts';
import { markTailCalls } from './calls/tail-calls.ts';
import { cleanFlow } from './flow/clean-flow.ts';
import { removeDeadCode } from './flow/dead-code.ts';
import { mergeTests } from './flow/merge-tests.ts';
import { propagateConstants } from './flow/propagate-constants.ts';
import { formSelects } from './flow/select.ts';
import { sinkInstructions } from './flow/sink.ts';
import { threadJumps } from './flow/thread-jumps.ts';
import { hoistInvariants } from './loops/hoist.ts';
import { promoteMemory } from './loops/promote-memory.ts';
import { reduceStrength } from './loops/reduce-strength.ts';
import { rotateLoops } from './loops/rotate.ts';
import { unrollLoops } from './loops/unroll.ts';
import { unrollFully } from './loops/unroll-fully.ts';
import { widenInductions } from './loops/widen.ts';
import { combineBytes } from './memory/combine-bytes.ts';
import { removeDeadStores } from './memory/dead-stores.ts';
import { forwardLoads } from './memory/forward-loads.ts';
import { findPrivateGlobals } from './memory/private-globals.ts';
import { promoteScalarSlots } from './memory/promote.ts';
import { splitSlots } from './memory/split-slots.ts';
import type { FunctionPass, Program } from './program.ts';
import { reassociate } from './simplify/reassociate.ts';
import { shareDivisions } from './simplify/remainders.ts';
import { simplify, simplifyFinally } from './simplify/simplify.ts';
import { packStores } from './vectorize/pack.ts';
import { vectorizeLoops } from './vectorize/vectorize-loops.ts';

/** A pass over the whole module, or one that looks at no function but the one that it is given. */
export type Pass = ((program: Program) => void) | { readonly eachFunction: FunctionPass };

function eachFunction(pass: FunctionPass): Pass {
  return { eachFunction: pass };
}

/** For a pass that seldom applies, and then leaves much to simplify. */
function thenSimplify(pass: FunctionPass): FunctionPass {
  return (body) => {
    if (!pass(body)) return false;
    simplify(body);
    return true;
  };
}

/** What runs on a function as soon as calls have been inlined into it. */
const AFTER_INLINING = [cleanFlow, simplify, splitSlots, removeDeadCode, cleanFlow];

/** Every built-in pass. The comment at the top of each pass's file says when its transformation is legal. */
export const PASSES = {
  'promote-slots': eachFunction(promoteScalarSlots),
  'split-slots': eachFunction(splitSlots),
  simplify: eachFunction(simplify),
  'propagate-constants': eachFunction(propagateConstants),
  'dead-code': eachFunction(removeDeadCode),
  'clean-flow': eachFunction(cleanFlow),
  'divide-by-constants': eachFunction(simplifyFinally),
  'share-divisions': eachFunction(shareDivisions),
  'thread-jumps': eachFunction(threadJumps),
  'merge-tests': eachFunction(mergeTests),
  'form-selects': eachFunction(formSelects),
  reassociate: eachFunction(reassociate),
  sink: eachFunction(sinkInstructions),
  'rotate-loops': eachFunction(rotateLoops),
  'unroll-fully': eachFunction(thenSimplify(unrollFully)),
  hoist: eachFunction(hoistInvariants),
  'promote-memory': eachFunction(thenSimplify(promoteMemory)),
  'widen-inductions': eachFunction(widenInductions),
  'vectorize-loops': eachFunction(vectorizeLoops),
  'combine-bytes': eachFunction(combineBytes),
  'pack-stores': eachFunction(packStores),
  'reduce-strength': eachFunction(reduceStrength),
  unroll: eachFunction(unrollLoops),
  'forward-loads': eachFunction(forwardLoads),
  'dead-stores': eachFunction(removeDeadStores),
  'private-globals': findPrivateGlobals,
  // Legal because no other module can name an internal symbol, and those marked `used` are kept.
  'dead-symbols': (program) => dropUnreached(program.module),
  'infer-attributes': inferAttributes,
  'simplify-results': (program) => simplifyResults(program, [simplify, removeDeadCode, cleanFlow]),
  'library-calls': eachFunction(simplifyLibraryCalls),
  inline: (program) => inlineFunctions(program, AFTER_INLINING),
  'tail-calls': eachFunction(markTailCalls),
} satisfies Record<string, Pass>;

export type PassName = keyof typeof PASSES;

/** The name of every built-in pass, as `runPasses` takes it and `afterPass` gives it. */
export const passNames: readonly string[] = Object.keys(PASSES);

/** The passes that have nothing to do in a function that `optimize` has finished. */
export const TIDYING: readonly FunctionPass[] = [promoteScalarSlots, simplify, removeDeadCode, cleanFlow];

const TIDY = ['simplify', 'dead-code', 'clean-flow'] as const;

/** The passes that `optimize` runs, in order. */
// biome-ignore format: one line for each stage
export const defaultPasses: readonly string[] = [
  'dead-symbols', 'promote-slots', 'clean-flow', 'simplify', 'split-slots', 'dead-code', 'clean-flow',
  'simplify-results', 'private-globals', 'inline', 'dead-symbols', 'simplify-results',
  'library-calls', 'private-globals', 'infer-attributes', 'propagate-constants', 'thread-jumps', 'merge-tests',
  'rotate-loops', 'forward-loads', ...TIDY,
  'unroll-fully', 'merge-tests', 'form-selects', 'clean-flow', 'hoist', 'promote-memory',
  'split-slots', 'forward-loads', 'dead-stores', 'thread-jumps', ...TIDY,
  'form-selects', 'clean-flow', 'widen-inductions', 'hoist', 'simplify', 'dead-code',
  'vectorize-loops', 'combine-bytes', 'pack-stores', 'reduce-strength', 'dead-code', 'unroll',
  'divide-by-constants', 'dead-code', 'share-divisions', 'clean-flow', 'dead-symbols',
] satisfies PassName[];

/** The passes that `cleanUp` runs. */
// biome-ignore format: one line for each stage
export const CLEANING: readonly PassName[] = [
  'promote-slots', 'infer-attributes', ...TIDY, 'sink', 'reassociate',
  'dead-symbols', 'tail-calls',
];
