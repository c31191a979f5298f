// Backends describe frames in the IR's types. This adds those of the source, by which a value is shown as it was meant.
import type { Artifact, FrameDescription, IrFunction, Module, SourceType } from '@callframe/ir';

/** Notes a module's types before a backend changes it, and gives a way to add them to the artifact. */
export function noteSourceTypes(module: Module): (artifact: Artifact) => Artifact {
  const noted = new Map(module.functions.map((fn) => [fn.name, typesOf(fn)]));
  const typed = (frame: FrameDescription): FrameDescription => {
    const { variables, resultType } = noted.get(frame.function) ?? {};
    const slots = frame.slots.map((slot) =>
      slot.role === 'argument' || slot.role === 'local' ? { ...slot, sourceType: variables?.get(slot.name) } : slot,
    );
    return { ...frame, slots, resultType };
  };
  return (artifact) => ({ ...artifact, frames: artifact.frames.map(typed) });
}

interface Types {
  /** By name. A name that is declared with two types has none. */
  readonly variables: ReadonlyMap<string | undefined, SourceType | undefined>;
  readonly resultType: SourceType | undefined;
}

function typesOf({ source, signature, slots }: IrFunction): Types {
  const declared = source?.type?.kind === 'function' ? source.type : undefined;
  const variables = new Map<string | undefined, SourceType | undefined>();
  for (const { name, source: variable } of slots)
    if (variable)
      variables.set(name, !variables.has(name) || variables.get(name) === variable.type ? variable.type : undefined);
  // The optimiser takes away the slots of parameters, and sometimes the parameters.
  if (declared?.parameters.length === signature.parameters.length) {
    for (const [index, { name }] of signature.parameters.entries())
      if (name && !variables.has(name)) variables.set(name, declared.parameters[index]);
  }
  return { variables, resultType: declared?.result };
}
