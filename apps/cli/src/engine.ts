import { setFlagsFromString } from 'node:v8';

/**
 * A build is short and has many hot functions, so much of it runs before V8 has optimised them. With less inlining and
 * no loop peeling, V8's optimiser finishes sooner, which saves about a fifth on a large file.
 */
export function tuneEngineForBuilding(): void {
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
  setFlagsFromString('--no-turbo-loop-peeling');
}
