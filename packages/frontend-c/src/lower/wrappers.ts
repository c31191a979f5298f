/**
 * An `always_inline` function may ask about its caller's arguments, by `__builtin_object_size` of a parameter or by
 * `__builtin_va_arg_pack`. gcc answers after inlining. Here each call gets its own copy of the function, in which the
 * answers are constants and the variable arguments are ordinary parameters; the optimiser then inlines the copy.
 */

import { objectSize, type RoomBehind, roomBehind } from '../check/object-size.ts';
import { type Call, Entity, type Expression, type FunctionDefinition } from '../check/tree.ts';
import { derived, unqualified } from '../types/types.ts';
import type { FunctionWriter } from './function-writer.ts';

/** What the copy of a wrapper knows of the call that it serves. */
export interface Caller {
  readonly roomBehind: RoomBehind;
  /** The parameters that take the place of `...`. */
  readonly pack: readonly Expression[];
}

const UNKNOWN: RoomBehind = () => undefined;

export function sizeOfObject({ caller }: FunctionWriter, pointer: Expression, mode: number): number {
  return objectSize(pointer, mode, caller?.roomBehind ?? UNKNOWN);
}

/** The variable arguments that the current function was called with. */
export function packOf({ caller, owner }: FunctionWriter, { position }: Expression): readonly Expression[] {
  if (!caller)
    owner.unit.reporter.error(
      position,
      'unsupported',
      'a function that passes its arguments on can only be called directly',
    );
  return caller?.pack ?? [];
}

/** The arguments of a call, with `__builtin_va_arg_pack()` replaced by what it stands for. */
export function argumentsOf(writer: FunctionWriter, { args }: Call): readonly Expression[] {
  const last = args.at(-1);
  return last?.kind === 'argument-pack' ? [...args.slice(0, -1), ...packOf(writer, last)] : args;
}

/** The wrapper as it is for one call with these arguments. */
export function specialize(
  writer: FunctionWriter,
  wrapper: FunctionDefinition,
  args: readonly Expression[],
): { definition: FunctionDefinition; caller: Caller } {
  const extra = args
    .slice(wrapper.parameters.length)
    .map(({ type, position }) => new Entity(undefined, unqualified(type), position, false));
  const parameters = [...wrapper.parameters, ...extra];
  const type = derived(wrapper.type, {
    parameters: parameters.map((each) => unqualified(each.type)),
    isVariadic: false,
  });
  const caller: Caller = {
    pack: extra.map((entity) => ({ kind: 'entity', position: entity.position, type: entity.type, entity })),
    roomBehind(variable, toMemberEnd) {
      const argument = args[parameters.indexOf(variable)];
      if (!argument || variable.mayBeWritten || variable.isUpdated) return undefined;
      return roomBehind(argument, toMemberEnd, writer.caller?.roomBehind ?? UNKNOWN);
    },
  };
  return { definition: { ...wrapper, type, parameters }, caller };
}
