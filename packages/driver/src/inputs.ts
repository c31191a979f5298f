import { compileError, type LinkFile, type Module, type NamedFile } from '@callframe/ir';
import { isArchive } from '@callframe/object/archive';
import { hasMachineObjects, isIrObject, readIrObject } from './objects.ts';
import type { BuildOptions } from './options.ts';
import { hasEnding } from './translate.ts';

/** A build's inputs, by the stage at which they join the pipeline. */
export interface SortedInputs {
  readonly sources: NamedFile[];
  /** The modules that were given as such, and those read from objects that hold IR. */
  readonly modules: Module[];
  /** Archives of objects that hold IR. */
  readonly archives: LinkFile[];
  /** The backend's own files, in the order given. */
  readonly native: LinkFile[];
}

export function sortInputs(inputs: readonly (LinkFile | Module)[], { target, frontends }: BuildOptions): SortedInputs {
  const { backend } = target;
  const sourceEndings = frontends.flatMap(({ extensions }) => extensions);
  const sorted: SortedInputs = { sources: [], modules: [], archives: [], native: [] };
  for (const input of inputs) {
    if ('symbols' in input) sorted.modules.push(input);
    else if (hasEnding(input, sourceEndings)) sorted.sources.push(input);
    else if (isIrObject(input)) sorted.modules.push(readIrObject(input));
    else if (!hasMachineObjects(backend) && isArchive(input.bytes)) sorted.archives.push(input);
    else if (hasEnding(input, backend.inputs)) sorted.native.push(input);
    else if (hasEnding(input, ['.o']))
      throw compileError('foreign-object', `${input.name} was not compiled for ${backend.name}`);
    else {
      const known = [...sourceEndings, ...backend.inputs].join(' ');
      throw compileError('unknown-input', `${input.name}: for ${backend.name}, an input must end in one of ${known}`);
    }
  }
  return sorted;
}
