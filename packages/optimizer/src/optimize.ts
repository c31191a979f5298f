import {
  bind,
  type Capabilities,
  type DataLayout,
  type DominatorTree,
  type IrFunction,
  type Module,
  parseModule,
  printModule,
  verifyModule,
} from '@callframe/ir';
import { unmarkTailCalls } from './calls/tail-calls.ts';
import { unmarkParameterSlots } from './memory/promote.ts';
import { CLEANING, defaultPasses, PASSES, type Pass, type PassName, passNames, TIDYING } from './passes.ts';
import { type FunctionPass, type Goal, Program } from './program.ts';

/** What the optimiser takes beside the module. A backend can be passed as it is. */
export interface OptimizeOptions {
  /** The capabilities of the backend that will compile the module. */
  readonly capabilities: Capabilities;
  /** `speed` by default. */
  readonly goal?: Goal;
  /** Whether to check the module after each pass, and throw an error that names the pass if it is malformed. */
  readonly verify?: boolean;
  /** Called each time that a pass has run over the whole module. Most passes run more than once. */
  readonly afterPass?: (pass: string, module: Module, milliseconds: number) => void;
}

/** What a custom pass may consult. */
export interface PassContext {
  readonly module: Module;
  readonly capabilities: Capabilities;
  readonly goal: Goal;
  /** The dominator tree of the function as the pass found it. */
  readonly dominators: DominatorTree;
}

/** A pass of your own, for `runPasses`. */
export interface CustomPass {
  /** The name that `afterPass` and error messages give. */
  readonly name: string;
  /** Edits one function in place, and says whether it changed anything. It may leave unreachable blocks behind. */
  run(fn: IrFunction, context: PassContext): boolean;
}

/** How `optimize` left each function. One that legalisation has not changed since needs no tidying. */
const optimizedRevisions = new WeakMap<IrFunction, number>();

/** Makes a bound module quicker or smaller, in place. */
export function optimize(module: Module, options: OptimizeOptions): void {
  runPasses(module, defaultPasses, options);
  for (const fn of module.functions) optimizedRevisions.set(fn, fn.revision);
}

/** Tidies what `legalize` has left, in place, creating only operations that the backend takes. */
export function cleanUp(module: Module, options: OptimizeOptions): void {
  const untouched = module.functions.filter((fn) => optimizedRevisions.get(fn) === fn.revision);
  run(module, CLEANING, true, options, untouched);
}

/** Runs passes in the given order on a bound module that is not yet legalised. A string is one of `passNames`. */
export function runPasses(module: Module, passes: readonly (string | CustomPass)[], options: OptimizeOptions): void {
  run(module, passes, module.isLegal, options);
}

/** Runs passes on IR text, and gives the resulting text. A portable module is first bound to `options.layout`. */
export function runPassesOnText(
  text: string,
  passes: readonly (string | CustomPass)[],
  options: OptimizeOptions & { readonly layout: DataLayout },
): string {
  const module = parseModule(text);
  if (!module.layout) bind(module, options.layout);
  runPasses(module, passes, options);
  return printModule(module, { positions: false });
}

function run(
  module: Module,
  passes: readonly (string | CustomPass)[],
  isLegalized: boolean,
  { capabilities, goal = 'speed', verify, afterPass }: OptimizeOptions,
  tidy: readonly IrFunction[] = [],
): void {
  const program = new Program(module, capabilities, goal, isLegalized);
  const steps = passes.map((pass) =>
    typeof pass === 'string' ? { name: pass, pass: builtIn(pass) } : { name: pass.name, pass: adapted(pass) },
  );
  for (const fn of tidy) for (const pass of TIDYING) program.bodyOf(fn).settled.add(pass);
  for (const fn of module.functions) {
    fn.removeUnreachableBlocks();
    unmarkTailCalls(fn);
    unmarkParameterSlots(fn);
  }
  // Consecutive function passes are queued and run together on each function, while that function is in the
  // processor's cache. The queue is emptied whenever something needs to see the whole module.
  const queued: FunctionPass[] = [];
  const runQueued = (): IrFunction[] => {
    const batch = queued.splice(0);
    const changed: IrFunction[] = [];
    for (const fn of batch.length > 0 ? module.functions : []) {
      const body = program.bodyOf(fn);
      let hasChanged = false;
      if (!fn.attributes.naked) for (const pass of batch) hasChanged = body.run(pass) || hasChanged;
      if (hasChanged) changed.push(fn);
    }
    return changed;
  };
  for (const [index, { name, pass }] of steps.entries()) {
    const start = afterPass ? performance.now() : 0;
    if (passes[index - 1] === 'tail-calls') queued.push(({ fn }) => unmarkTailCalls(fn));
    if ('eachFunction' in pass) queued.push(pass.eachFunction);
    const changed = typeof pass === 'function' || afterPass || verify ? runQueued() : [];
    if (typeof pass === 'function') pass(program);
    afterPass?.(name, module, performance.now() - start);
    // A built-in function pass is taken at its word until the next pass over the whole module, or the end.
    const isLocal = typeof pass !== 'function' && index < steps.length - 1;
    if (verify) verifyAfter(name, module, isLocal ? changed : undefined);
  }
  runQueued();
}

function builtIn(name: string): Pass {
  if (!passNames.includes(name)) throw new TypeError(`unknown pass '${name}': give one of ${passNames.join(', ')}`);
  return PASSES[name as PassName];
}

/** A custom pass may add effects or take addresses, so what was inferred about the module is forgotten afterwards. */
function adapted(pass: CustomPass): Pass {
  return (program) => {
    const { module, capabilities, goal } = program;
    for (const fn of module.functions.filter(({ attributes }) => !attributes.naked)) {
      const body = program.bodyOf(fn);
      if (!pass.run(fn, { module, capabilities, goal, dominators: body.dominators })) continue;
      body.flowChanged();
      body.settled.clear();
      program.summaries.clear();
      program.privateGlobals.clear();
    }
  };
}

function verifyAfter(pass: string, module: Module, only: readonly IrFunction[] | undefined): void {
  try {
    verifyModule(module, only);
  } catch (cause) {
    throw new Error(`the pass '${pass}' left a malformed module: ${(cause as Error).message}`, { cause });
  }
}
