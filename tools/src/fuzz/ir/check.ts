import { legalize, type Module, Op, printModule, verifyModule } from '@callframe/ir';
import { cleanUp, defaultPasses, passNames, runPasses } from '@callframe/optimizer';
import type { Choices } from '../choices.ts';
import { behaviourOf, differenceOf } from './behaviour.ts';
import { MACHINES } from './machines.ts';
import { generateModule } from './module.ts';

/** A module that may spin is taken to do so if it runs for more steps than this. Any other is sure to end. */
const SPIN_STEPS = 20_000;
const MOST_STEPS = 50_000_000;

export interface Check {
  /** How many functions were compared. */
  readonly functions: number;
  readonly failure?: string;
}

/**
 * Generates a module and runs passes on it: the usual ones, or any in any order. Each pass that changes the module is
 * checked against the run before it. With `showsListings`, a failure includes the module before and after the pass.
 */
export function checkModule(choices: Choices, showsListings = false): Check {
  const machine = choices.pick(MACHINES);
  const { module, input, maySpin } = choices.part(() => generateModule(choices, machine.layout));
  const anyPasses = (): string[] => choices.list(4, 16, () => choices.pick(passNames));
  const start = choices.oneIn(4) ? [] : ['promote-slots', 'clean-flow'];
  const passes = choices.oneIn(2) ? defaultPasses : [...start, ...anyPasses()];
  const functions = module.functions.length;
  const maxSteps = maySpin ? SPIN_STEPS : MOST_STEPS;
  let behaviour = behaviourOf(module, input, maxSteps);
  // Halving the limit shows whether the run was still doing something, and so was only slow.
  if (maySpin && differenceOf(behaviourOf(module, input, maxSteps / 2), behaviour)) return { functions: 0 };
  if (behaviour.hasEnded && !behaviour.events.at(-1)?.startsWith('return')) {
    return { functions, failure: `the generated module faults: ${behaviour.events.at(-1)}\n${printModule(module)}` };
  }

  let fingerprint = fingerprintOf(module);
  let listing = showsListings ? printModule(module) : '';
  let step = 'the first pass';
  const afterPass = (pass: string): void => {
    const previous = fingerprint;
    fingerprint = fingerprintOf(module);
    step = `'${pass}'`;
    if (fingerprint !== previous) {
      verifyModule(module);
      const before = behaviour;
      behaviour = behaviourOf(module, input, maxSteps);
      const difference = differenceOf(before, behaviour);
      if (difference) throw new Error(difference);
      if (showsListings) listing = printModule(module);
    }
    step = `the pass after '${pass}'`;
  };
  try {
    runPasses(module, passes, { ...machine, afterPass });
    // Legalisation makes volatile accesses of atomic ones, which would count as new events.
    const hasAtomics = module.functions.some((fn) => fn.contains(Op.AtomicUpdate));
    if (maySpin || hasAtomics || !choices.oneIn(8)) return { functions };
    legalize(module, machine);
    afterPass('legalize');
    cleanUp(module, { ...machine, afterPass });
    return { functions };
  } catch (thrown) {
    const listings = showsListings
      ? `\n; before, with input ${input}\n${listing}\n; after\n${printModule(module)}`
      : '';
    return { functions, failure: `${step} is wrong: ${(thrown as Error).message}${listings}` };
  }
}

/** A hash of a module's code, to tell cheaply whether a pass has changed it. */
function fingerprintOf(module: Module): number {
  let hash = module.symbols.size;
  const add = (number: number): void => {
    hash = (Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) + number) | 0;
  };
  for (const fn of module.functions) {
    for (const block of fn.blocks) {
      for (let at = block.first; at; at = fn.next(at)) {
        add(at ^ (fn.op(at) << 16) ^ (fn.flags(at) << 24));
        for (let index = 0; index < fn.operandCount(at); index++) add(fn.operand(at, index));
      }
      for (const edge of block.successors) {
        add(edge.to.id);
        for (let index = 0; index < edge.to.parameters.length; index++) add(edge.argument(index));
      }
    }
  }
  return hash;
}
