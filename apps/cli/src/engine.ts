import { setFlagsFromString } from 'node:v8';

/**
 * A build is short and its hot code is spread wide, so it waits for V8's optimiser much of the time. With less inlining
 * and no loop peeling that delivers sooner, which saves about a fifth on a large file.
 */
export function tuneEngineForBuilding(): void {
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
  setFlagsFromString('--no-turbo-loop-peeling');
}
