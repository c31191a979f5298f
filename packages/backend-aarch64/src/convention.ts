// Where arguments and results travel: section 6.8 of the Procedure Call Standard for the Arm 64-bit Architecture. On
// Linux, variadic arguments follow the same rules as named ones.
import {
  ArgumentPlaces,
  type CallingRules,
  type CallPlan,
  direct,
  inRegister,
  type Passing,
  type Register,
  type RegisterMachine,
} from '@callframe/codegen';
import {
  alignmentOf,
  type DataLayout,
  type DataType,
  isFloat,
  isScalar,
  isVector,
  placementOf,
  type Signature,
  sizeOf,
  Type,
} from '@callframe/ir';
import { CLOBBERED, PRESERVED, range, registerFile, V0, X0, X8 } from './registers.ts';

export const CONVENTION = 'aapcs64';

/** How many registers of each kind take arguments. */
export const ARGUMENT_REGISTERS = 8;
const INTEGERS = range(X0, X0 + ARGUMENT_REGISTERS - 1);
const FLOATS = range(V0, V0 + ARGUMENT_REGISTERS - 1);
const MOST_MEMBERS = 4;

const RULES: CallingRules = {
  name: CONVENTION,
  cleanup: 'caller',
  preserved: PRESERVED,
  preservedBits: 64,
  clobbered: CLOBBERED,
  resultRegister: X0,
  returnsResultAddress: false,
  homeAreaSize: 0,
  registerFile: registerFile(false),
  registerFileWithFramePointer: registerFile(true),
};

/** Which registers a type takes if enough are free: `count` of one kind, each with `partSize` bytes of it. */
export interface Classification {
  readonly kind: 'integers' | 'floats' | 'address';
  readonly count: number;
  readonly partSize: number;
  /** Its alignment on the stack. A value that is aligned to 16 bytes also starts at an even general register. */
  readonly alignment: number;
}

/**
 * The one kind of float or vector that fills a type without padding, `void` if the type is empty, and otherwise nothing.
 * Vectors of one size count as one kind, for which `i64` or `i8x16` stands.
 */
function memberOf(layout: DataLayout, type: DataType): Type | undefined {
  if (isVector(type)) return sizeOf(layout, type) === 16 ? Type.I8x16 : undefined;
  if (isScalar(type)) return isFloat(type) ? type : undefined;
  if (type.kind === 'va-list') return undefined;
  if (type.kind === 'array') return type.length > 0 ? memberOf(layout, type.element) : undefined;
  const { offsets, size, isOpaque } = placementOf(layout, type);
  if (type.placement?.isVector) return size === 8 ? Type.I64 : size === 16 ? Type.I8x16 : undefined;
  // An opaque struct whose fields do not overlap is no union, so it ends in a flexible array.
  if (isOpaque && offsets.some((offset) => offset > 0)) return undefined;
  const members = new Set(type.fields.map((field) => memberOf(layout, field)));
  const sizes = type.fields.map((field) => sizeOf(layout, field));
  const filled = isOpaque ? Math.max(0, ...sizes) : sizes.reduce((sum, each) => sum + each, 0);
  members.delete(Type.Void);
  if (filled !== size || members.size > 1) return undefined;
  return members.size === 0 ? Type.Void : [...members][0];
}

export function classify(layout: DataLayout, type: DataType): Classification {
  const size = sizeOf(layout, type);
  const ofFields = !isScalar(type) && type.kind === 'struct' ? type.placement?.fieldAlignment : undefined;
  const alignment = (ofFields ?? alignmentOf(layout, type)) > 8 ? 16 : 8;
  const partSize = sizeOf(layout, memberOf(layout, type) ?? Type.Void);
  if (partSize > 0 && size <= MOST_MEMBERS * partSize)
    return { kind: 'floats', count: size / partSize, partSize, alignment };
  if (size > 16) return { kind: 'address', count: 1, partSize: 8, alignment: 8 };
  return { kind: 'integers', count: Math.ceil(size / 8), partSize: 8, alignment };
}

/**
 * Whether a type is a GNU vector of one `float`, for which the standard has no rule. gcc passes it on the stack, and gives
 * no later argument a general register.
 */
export function isLoneFloatVector(type: DataType): boolean {
  if (isScalar(type) || type.kind !== 'struct' || !type.placement?.isVector) return false;
  const [lanes] = type.fields;
  return !isScalar(lanes) && lanes.kind === 'array' && lanes.element === Type.F32 && lanes.length === 1;
}

function subjectOf(type: DataType, { kind }: Classification): string {
  if (kind === 'address') return 'It is larger than 16 bytes, so the caller makes a copy. The address of that';
  if (kind === 'floats' && isScalar(type)) return isVector(type) ? 'A vector' : 'A float';
  if (kind === 'floats') return 'A homogeneous aggregate, of up to four floats or vectors of one kind,';
  if (!isScalar(type)) return 'An aggregate of up to 16 bytes';
  return type === Type.I128 ? 'A 128-bit integer' : 'An integer or pointer';
}

function describeRegisters({ kind, count }: Classification): string {
  const noun = kind === 'floats' ? 'vector register' : 'general register';
  return count === 1 ? noun : `${['two', 'three', 'four'][count - 2]} ${noun}s`;
}

function spread(registers: readonly Register[], size: number, { partSize }: Classification): Passing['parts'] {
  return registers.map((register, index) =>
    inRegister(register, Math.min(partSize, size - index * partSize), index * partSize),
  );
}

const EMPTY = direct([], 'An empty aggregate takes no register and no room.');

function placeArgument(places: ArgumentPlaces, layout: DataLayout, type: DataType): Passing {
  const classification = classify(layout, type);
  const { kind, count, alignment } = classification;
  if (count === 0) return EMPTY;
  if (isLoneFloatVector(type)) {
    places.integers.length = 0;
    return places.onStack(4, alignment, 'A vector of one float goes on the stack, as gcc has it.');
  }
  const indirect = kind === 'address';
  const size = indirect ? 8 : sizeOf(layout, type);
  const subject = subjectOf(type, classification);
  const free = kind === 'floats' ? places.floats : places.integers;
  const skips = kind === 'integers' && alignment === 16 && count === 2 && free.length % 2 === 1;
  if (skips) free.shift();
  // If too few registers are left they are used up all the same, so no later argument can have them.
  const taken = free.splice(0, count);
  if (taken.length < count) {
    const reason = `${subject} goes on the stack, as ${count === 1 ? 'no register is' : 'too few registers are'} left for it.`;
    return { ...places.onStack(size, alignment, reason), indirect };
  }
  const remark = skips ? ' It is aligned to 16 bytes, so it starts at an even one.' : '';
  const reason = `${subject} takes the next ${describeRegisters(classification)}.${remark}`;
  return { parts: spread(taken, size, classification), indirect, reason };
}

/** A result comes back in the registers that it would take as the first argument. */
function placeResult(layout: DataLayout, type: DataType): Passing {
  const classification = classify(layout, type);
  const { kind, count } = classification;
  if (count === 0) return EMPTY;
  if (kind === 'address') {
    const reason =
      'It is larger than 16 bytes, so the caller passes the address for it in x8, which is no argument register.';
    return { parts: [inRegister(X8, 8)], indirect: true, reason };
  }
  const registers = (kind === 'floats' ? FLOATS : INTEGERS).slice(0, count);
  const reason = `${subjectOf(type, classification)} comes back in the first ${describeRegisters(classification)}.`;
  return direct(spread(registers, sizeOf(layout, type), classification), reason);
}

export function planCall(
  layout: DataLayout,
  signature: Signature,
  describeType: RegisterMachine['describeType'],
): CallPlan {
  const places = new ArgumentPlaces(INTEGERS, FLOATS, 8);
  const result = signature.result && placeResult(layout, signature.result.type);
  if (result && signature.furtherResults) {
    const isSpare = (register: Register): boolean => result.parts.every((part) => part.register !== register);
    const floats = FLOATS.filter(isSpare);
    const described = signature.furtherResults.map(({ type }) => describeType(type as Type));
    places.placeFurtherResults(described, [INTEGERS.filter(isSpare), floats, floats]);
  }
  const passings = signature.parameters.map(({ type }) => placeArgument(places, layout, type));
  return places.finish(RULES, passings, result);
}
