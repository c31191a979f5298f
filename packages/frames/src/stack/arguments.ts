// Arguments that are found from a signature and the convention, rather than from the callee's own description.
import {
  alignUp,
  isScalar,
  RESULT_ADDRESS,
  type Signature,
  type SourceType,
  sizeOf,
  Type,
  VARIADIC_ADDRESS,
  type ValueLocation,
} from '@callframe/ir';
import { bare } from '../values/types.ts';
import { startOf } from './anchors.ts';
import { type FrameContext, type Piece, type PlacedSlot, placeVariable, type Variable } from './layout.ts';

/** The name of a variadic argument, counted from 0 among those. */
function variadicName(index: number): string {
  return `...${index + 1}`;
}

/** On a processor, the slots of one argument. Registers count only at the function's first instruction. */
export function placeArgument(
  context: FrameContext,
  declared: Omit<Variable, 'role'>,
  { pieces, indirect }: ValueLocation,
): PlacedSlot[] {
  const { functions, frame, registers, isInnermost } = context;
  const found = pieces.flatMap(({ place, offset, size }): Piece[] => {
    if (place.kind === 'memory') return [{ address: (startOf(frame) ?? 0) + place.offset, offset, size }];
    const isThere = place.kind === 'register' && isInnermost && frame.offset === 0;
    return isThere ? [{ place: place.register, bits: registers.get(place.register), offset, size }] : [];
  });
  const variable = { ...declared, role: 'argument', type: indirect ? Type.Ptr : declared.type } as const;
  return found.length === pieces.length && found.length > 0 ? placeVariable(functions, variable, found) : [];
}

/** The slot for the address of an aggregate result, if the signature has one. */
export function placeResultAddress(context: FrameContext, signature: Signature): PlacedSlot[] {
  const { result } = context.functions.program.backend.locate(signature);
  return result?.indirect ? placeArgument(context, { name: RESULT_ADDRESS }, result) : [];
}

/** On a processor, the arguments from the `first` on as the caller's compiler describes them, if it does. */
export function argumentsAtSite(context: FrameContext, first = 0): PlacedSlot[] | undefined {
  const { functions, frame, caller } = context;
  const site = caller && functions.siteOf(caller, frame);
  if (!site) return undefined;
  const { signature } = site;
  const { parameters, variadicFrom = parameters.length } = signature;
  const declared = bare(site.type);
  const types: readonly (SourceType | undefined)[] = declared?.kind === 'function' ? declared.parameters : [];
  const slots = functions.program.backend.locate(signature).arguments.flatMap((location, index) => {
    const { type, name: own } = parameters[index];
    const name = index < variadicFrom ? own : variadicName(index - variadicFrom);
    const sourceType = types.length === variadicFrom ? types[index] : undefined;
    return index < first
      ? []
      : placeArgument(context, { name, type: isScalar(type) ? type : undefined, sourceType }, location);
  });
  return first === 0 ? [...placeResultAddress(context, signature), ...slots] : slots;
}

/** Variadic arguments that legalisation has packed in memory. Their address is the last of the callee's `own` arguments. */
export function packedArguments({ functions, frame, caller }: FrameContext, own: readonly PlacedSlot[]): PlacedSlot[] {
  const { layout } = functions.program.backend;
  const { parameters = [], variadicFrom } = (caller && functions.siteOf(caller, frame)?.signature) ?? {};
  let next = own.find(({ name }) => name === VARIADIC_ADDRESS)?.variable?.pointsTo?.();
  return parameters.slice(variadicFrom ?? parameters.length).flatMap(({ type }, index) => {
    if (next === undefined) return [];
    const piece = { address: next, size: sizeOf(layout, type), isApart: true };
    next += alignUp(piece.size, sizeOf(layout, Type.Ptr));
    return placeVariable(
      functions,
      { role: 'argument', name: variadicName(index), type: isScalar(type) ? type : undefined },
      [piece],
    );
  });
}
