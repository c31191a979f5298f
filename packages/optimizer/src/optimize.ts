import { type Capabilities, type Module, verifyModule } from '@callframe/ir';
import { unmarkTailCalls } from './calls/tail-calls.ts';
import { CLEANING, OPTIMIZING, PASSES, type Pass, type PassName } from './passes.ts';
import { type FunctionPass, type Goal, Program } from './program.ts';

/** What `optimize` and `cleanUp` take beside the module. */
export interface OptimizeOptions {
  /** Those of the backend that will compile the module. */
  readonly capabilities: Capabilities;
  /** `speed` by default. */
  readonly goal?: Goal;
  /** Whether to check the module after each pass, and throw an error that names the pass if it is malformed. */
  readonly verify?: boolean;
  /** Called each time that a pass has run over the whole module. Most passes run more than once. */
  readonly afterPass?: (pass: string, module: Module, milliseconds: number) => void;
}

/** Makes a bound module quicker or smaller, in place. */
export function optimize(module: Module, options: OptimizeOptions): void {
  runPasses(module, OPTIMIZING, false, options);
}

/** Tidies what `legalize` has left, in place, creating only operations that the backend takes. */
export function cleanUp(module: Module, options: OptimizeOptions): void {
  runPasses(module, CLEANING, true, options);
}

export function runPasses(
  module: Module,
  passes: readonly PassName[],
  isLegalized: boolean,
  options: OptimizeOptions,
): void {
  const { capabilities, goal = 'speed', verify, afterPass } = options;
  const program = new Program(module, capabilities, goal, isLegalized || module.carriage !== undefined);
  for (const fn of module.functions) {
    fn.removeUnreachableBlocks();
    unmarkTailCalls(fn);
  }
  // Unless someone looks at the module between passes, a function goes through a run of them while it is in the cache.
  const waiting: FunctionPass[] = [];
  const catchUp = (): void => {
    const run = waiting.splice(0);
    for (const fn of run.length > 0 ? module.functions : []) {
      const body = program.bodyOf(fn);
      if (!fn.attributes.naked) for (const pass of run) body.run(pass);
    }
  };
  for (const name of passes) {
    const pass: Pass = PASSES[name];
    const start = performance.now();
    if ('eachFunction' in pass) waiting.push(pass.eachFunction);
    if (typeof pass === 'function' || afterPass || verify) catchUp();
    if (typeof pass === 'function') pass(program);
    afterPass?.(name, module, performance.now() - start);
    if (verify) verifyAfter(name, module);
  }
  catchUp();
}

function verifyAfter(pass: string, module: Module): void {
  try {
    verifyModule(module);
  } catch (cause) {
    throw new Error(`the pass '${pass}' left a malformed module: ${(cause as Error).message}`, { cause });
  }
}
