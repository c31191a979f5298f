// A C function is a static method. Its arguments are pushed on the caller's operand stack and arrive in the first
// locals of the callee's frame; its result is left on the caller's operand stack.
import {
  alignUp,
  type CallLocations,
  type DataType,
  isScalar,
  type Place,
  returnsAggregate,
  type Signature,
  sizeOf,
  Type,
  type ValueLocation,
} from '@callframe/ir';
import { javaName, slotsOf } from '@callframe/isa-jvm';
import { layout } from './machine-model.ts';
import type { Kind } from './routine/routine.ts';
import { typed } from './routine/steps.ts';

/** The JVM allows a method 255 slots of parameters, and a call through a pointer needs one for the pointer. */
const MOST_PARAMETER_SLOTS = 254;

const DESCRIPTORS: Readonly<Partial<Record<Type, string>>> = {
  [Type.Void]: 'V',
  [Type.I8]: 'B',
  [Type.I16]: 'S',
  [Type.I64]: 'J',
  [Type.F32]: 'F',
  [Type.F64]: 'D',
};

/** The Java type that stands for an IR type. Pointers, and the addresses that stand for aggregates, are ints. */
export function descriptorOf(type: DataType): string {
  return (isScalar(type) && DESCRIPTORS[type]) || 'I';
}

export function kindOfDescriptor(descriptor: string): Kind {
  return descriptor === 'J' || descriptor === 'F' || descriptor === 'D' ? descriptor : 'I';
}

export function kindOf(type: DataType): Kind {
  return kindOfDescriptor(descriptorOf(type));
}

/** How many of these parameters the method itself takes. The others travel in static fields. */
export function countDirect(descriptors: readonly string[]): number {
  let slots = 0;
  for (const [index, descriptor] of descriptors.entries()) {
    slots += slotsOf(descriptor);
    if (slots > MOST_PARAMETER_SLOTS) return index;
  }
  return descriptors.length;
}

/** The descriptor of the method for a legalised signature. */
export function methodDescriptorOf({ parameters, result }: Signature): string {
  const descriptors = parameters.map(({ type }) => descriptorOf(type));
  return `(${descriptors.slice(0, countDirect(descriptors)).join('')})${descriptorOf(result?.type ?? Type.Void)}`;
}

/** The name of the static field that carries a value where a method's parameters and result cannot. */
export function carrierName(kind: Kind, index: number): string {
  return `$${javaName(kind)}${index}`;
}

function whole(place: Place, type: DataType, reason: string): ValueLocation {
  const pieces = [{ place, offset: 0, size: sizeOf(layout, isScalar(type) ? type : Type.Ptr) }];
  return isScalar(type) ? { pieces, reason } : { pieces, indirect: true, reason };
}

function local(index: number): Place {
  return { kind: 'indexed', area: 'locals', index };
}

function argumentReason(type: DataType): string {
  if (!isScalar(type)) return 'The caller copies an aggregate to its shadow frame, and passes the address as an int.';
  if (type === Type.Ptr) return 'A pointer is an int that indexes the memory array, and takes the next local.';
  const descriptor = descriptorOf(type);
  return `A Java ${javaName(descriptor)} takes the next ${slotsOf(descriptor) === 2 ? 'two locals' : 'local'}.`;
}

function locateResult(type: DataType): ValueLocation {
  if (!isScalar(type)) return whole(local(0), type, 'An aggregate is stored at an address that arrives in local 0.');
  const reason = `${typed(kindOf(type), 'return')} moves it from the callee's operand stack to the caller's.`;
  return whole({ kind: 'indexed', area: 'operands', index: 0 }, type, reason);
}

export function locate(signature: Signature): CallLocations {
  const { parameters, result, variadicFrom = parameters.length } = signature;
  let index = returnsAggregate(signature) ? 1 : 0;
  let slot = index;
  const next = (type: DataType): Place => {
    const first = slot;
    slot += slotsOf(descriptorOf(type));
    index++;
    if (slot <= MOST_PARAMETER_SLOTS) return local(first);
    return { kind: 'register', register: carrierName(kindOf(type), index - 1) };
  };
  const fixed = parameters.slice(0, variadicFrom).map(({ type }) => {
    const place = next(type);
    const overflow = 'A method has room for 254 slots of arguments, so this one travels in a static field.';
    return whole(place, type, place.kind === 'register' ? overflow : argumentReason(type));
  });
  const area = next(Type.Ptr);
  const base = area.kind === 'register' ? area.register : `local${slot - 1}`;
  let end = 0;
  const variadic = parameters.slice(variadicFrom).map(({ type }): ValueLocation => {
    const offset = end;
    const size = sizeOf(layout, type);
    end += alignUp(size, sizeOf(layout, Type.Ptr));
    return {
      pieces: [{ place: { kind: 'memory', base, offset }, offset: 0, size }],
      reason: 'The caller packs variadic arguments in its shadow frame, and passes their address last.',
    };
  });
  return {
    convention: 'invokestatic',
    arguments: [...fixed, ...variadic],
    result: result && locateResult(result.type),
    cleanup: 'callee',
    preserved: [],
  };
}
