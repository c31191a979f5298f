import type { Target } from '@callframe/driver';
import type { Artifact, NamedFile } from '@callframe/ir';
import { type BuiltInTarget, builtInTargets, isForeignProgram } from '@callframe/targets';
import { type CompileFlags, compile } from '../compile.ts';
import { UsageError } from '../report.ts';

/** The target for which the input is a finished program, if it is one. */
export function ownerOf(inputs: readonly NamedFile[]): BuiltInTarget | undefined {
  return inputs.length === 1 ? builtInTargets.find(({ isProgram }) => isProgram(inputs[0].bytes)) : undefined;
}

/** Builds the inputs, unless they are a finished program already. */
export async function programFor(
  inputs: readonly NamedFile[],
  target: Target,
  flags: CompileFlags,
  isFinished = false,
): Promise<Artifact> {
  const { name } = target.backend;
  if (flags.emit !== 'exe' && flags.emit !== target.virtualCode)
    throw new UsageError(`${name} cannot run '${flags.emit}' output`);
  if (flags.library) throw new UsageError('a library cannot be run; --library is for `callframe build`');
  const owner = ownerOf(inputs);
  const isForeign = inputs.length === 1 && isForeignProgram(inputs[0].bytes);
  if (!owner && (isFinished || isForeign)) return { kind: 'exe', files: inputs, frames: [] };
  if (!owner) return compile(inputs, target, flags);
  if (owner.name !== name) throw new UsageError(`${inputs[0].name} is a program for ${owner.name}`);
  // A file such as a Java class can be run, but linking also finds the files that it needs.
  const needsLinking = (ending: string): boolean =>
    ending !== target.backend.outputs.exe && inputs[0].name.endsWith(ending);
  if (inputs.length === 1 && target.backend.inputs.some(needsLinking)) return compile(inputs, target, flags);
  return { kind: 'exe', files: inputs, frames: [] };
}
