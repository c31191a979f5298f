import { compileError, type LinkFile, type Module, type NamedFile } from '@callframe/ir';
import { isIrObject, readIrObject } from './objects.ts';
import type { BuildOptions } from './options.ts';
import { hasEnding } from './translate.ts';

/** A build's inputs, by the stage at which they join the pipeline. */
export interface SortedInputs {
  readonly sources: NamedFile[];
  /** Those that were given as modules, and the content of objects that hold IR. */
  readonly modules: Module[];
  /** The backend's own files, in the order given. */
  readonly native: LinkFile[];
}

export function sortInputs(inputs: readonly (LinkFile | Module)[], { target, frontends }: BuildOptions): SortedInputs {
  const { backend } = target;
  const sourceEndings = frontends.flatMap(({ extensions }) => extensions);
  const sorted: SortedInputs = { sources: [], modules: [], native: [] };
  for (const input of inputs) {
    if ('symbols' in input) sorted.modules.push(input);
    else if (hasEnding(input, sourceEndings)) sorted.sources.push(input);
    else if (isIrObject(input)) sorted.modules.push(readIrObject(input));
    else if (hasEnding(input, backend.inputs)) sorted.native.push(input);
    else {
      const known = [...sourceEndings, ...backend.inputs].join(' ');
      throw compileError('unknown-input', `${input.name}: for ${backend.name}, an input must end in one of ${known}`);
    }
  }
  return sorted;
}
