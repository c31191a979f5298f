import { compileError } from '@callframe/ir/diagnostics';
import { type ClassFile, FIRST_VERSION_WITH_FRAMES, type Method, type StackMapFrame } from '../class-file/model.ts';
import type { Subject } from './effects.ts';
import { Checking, Inference, type TypeVisitor } from './flow.ts';
import type { ClassHierarchy } from './slot-types.ts';
import { Rejection } from './type-state.ts';

const NO_HIERARCHY: ClassHierarchy = () => undefined;

function explain(flow: Checking | Inference, { owner, method, code }: Subject): void {
  try {
    flow.run();
  } catch (thrown) {
    if (!(thrown instanceof Rejection)) throw thrown;
    const place = code.offsets ? `offset ${code.offsets[flow.index]}` : `instruction ${flow.index}`;
    const subject = `${owner.name}.${method.name}${method.descriptor}`;
    throw compileError(
      'verify-error',
      `${subject}, ${place} (${code.instructions[flow.index]?.mnemonic}): ${thrown.message}`,
    );
  }
}

function verifyMethod(subject: Subject, hierarchy: ClassHierarchy, visit?: TypeVisitor): void {
  const { version } = subject.owner;
  if (version >= FIRST_VERSION_WITH_FRAMES) {
    try {
      explain(new Checking(subject, hierarchy, visit), subject);
      return;
    } catch (thrown) {
      // In the first version that has frames, they are optional.
      if (version > FIRST_VERSION_WITH_FRAMES) throw thrown;
    }
  }
  explain(new Inference(subject, hierarchy, visit), subject);
}

/** Throws a `CompileError` that gives the method, the offset and the types, if the JVM would refuse this class's code. */
export function verifyClass(owner: ClassFile, hierarchy: ClassHierarchy = NO_HIERARCHY): void {
  for (const method of owner.methods) if (method.code) verifyMethod({ owner, method, code: method.code }, hierarchy);
}

/** The types before each instruction of a valid method, with a gap for any that cannot be reached. */
export function slotTypesOf(
  owner: ClassFile,
  method: Method,
  hierarchy: ClassHierarchy = NO_HIERARCHY,
): (StackMapFrame | undefined)[] {
  const frames: StackMapFrame[] = [];
  if (!method.code) return frames;
  verifyMethod({ owner, method, code: method.code }, hierarchy, (at, { locals, stack }) => {
    frames[at] = { at, locals: [...locals], stack: [...stack] };
  });
  return frames;
}

/** Gives each method its stack map frames and its exact limits. No method may have unreachable code. */
export function withFrames(owner: ClassFile, hierarchy: ClassHierarchy = NO_HIERARCHY): ClassFile {
  const complete = (method: Method): Method => {
    if (!method.code) return method;
    const subject = { owner, method, code: { ...method.code, maxStack: 0xffff, maxLocals: 0xffff } };
    const inference = new Inference(subject, hierarchy);
    explain(inference, subject);
    const frames = [...inference.junctions]
      .filter(([at]) => inference.targets.has(at))
      .map(([at, { locals, stack }]) => ({
        at,
        locals: locals.slice(0, locals.findLastIndex((type) => type !== 'top') + 1),
        stack,
      }))
      .sort((first, second) => first.at - second.at);
    const { deepestStack: maxStack, mostLocals: maxLocals } = inference.state;
    return { ...method, code: { ...method.code, maxStack, maxLocals, frames } };
  };
  return { ...owner, methods: owner.methods.map(complete) };
}
