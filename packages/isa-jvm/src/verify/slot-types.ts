import { ACCESS, type Method, type SlotType } from '../class-file/model.ts';
import {
  classOfDescriptor,
  descriptorOfClass,
  javaName,
  parseMethodType,
  slotsOf,
} from '../instructions/descriptors.ts';

/** Tells the verifier how classes are related. A class that it does not know is assumed to fit anywhere. */
export type ClassHierarchy = (
  name: string,
) => { readonly superName: string | undefined; readonly access: number } | undefined;

export const OBJECT = 'Ljava/lang/Object;';
export const THROWABLE = 'Ljava/lang/Throwable;';
/** Bounds the walk up a hierarchy, which in a malformed program may be a circle. */
const DEEPEST_HIERARCHY = 1000;

/** Booleans, bytes, chars and shorts travel as ints. */
export function slotTypeOf(descriptor: string): SlotType {
  return descriptor.length === 1 && 'BCSZ'.includes(descriptor) ? 'I' : descriptor;
}

export function entryLocals(className: string, { access, name, descriptor }: Method): SlotType[] {
  const isConstructor = name === '<init>' && className !== 'java/lang/Object';
  const locals = access & ACCESS.static ? [] : [isConstructor ? 'this' : descriptorOfClass(className)];
  for (const parameter of parseMethodType(descriptor).parameters) {
    locals.push(slotTypeOf(parameter));
    if (slotsOf(parameter) === 2) locals.push('half');
  }
  return locals;
}

export function isObject(type: SlotType): boolean {
  return type[0] === 'L' || type[0] === '[' || type === 'null';
}

export function isUninitialized(type: SlotType): boolean {
  return type === 'this' || type.startsWith('new@');
}

function ancestors(type: SlotType, hierarchy: ClassHierarchy): { chain: SlotType[]; complete: boolean } {
  const chain: SlotType[] = [];
  let name: string | undefined = classOfDescriptor(type);
  while (name !== undefined && chain.length < DEEPEST_HIERARCHY) {
    chain.push(descriptorOfClass(name));
    const known = hierarchy(name);
    if (!known) return { chain, complete: name === 'java/lang/Object' };
    name = known.superName;
  }
  return { chain, complete: true };
}

/** Section 4.10.1.2. Beside slot types, `to` may be `A`: any reference, initialised or not. */
export function isAssignable(from: SlotType, to: SlotType, hierarchy: ClassHierarchy): boolean {
  if (from === to || to === 'top') return true;
  if (to === 'A') return isObject(from) || isUninitialized(from);
  if (!isObject(from) || !isObject(to) || to === 'null') return false;
  if (from === 'null' || to === OBJECT) return true;
  if (to[0] === '[') return from[0] === '[' && isAssignable(from.slice(1), to.slice(1), hierarchy);
  if (from[0] === '[') return to === 'Ljava/lang/Cloneable;' || to === 'Ljava/io/Serializable;';
  const target = hierarchy(classOfDescriptor(to));
  if (!target || target.access & ACCESS.interface) return true;
  const { chain, complete } = ancestors(from, hierarchy);
  return !complete || chain.includes(to);
}

/** The most exact type that covers both. */
export function mergeTypes(first: SlotType, second: SlotType, hierarchy: ClassHierarchy): SlotType {
  if (first === second) return first;
  if (!isObject(first) || !isObject(second)) return 'top';
  if (first === 'null' || second === 'null') return first === 'null' ? second : first;
  if (first[0] === '[' && second[0] === '[') {
    const element = mergeTypes(first.slice(1), second.slice(1), hierarchy);
    return element === 'top' ? OBJECT : `[${element}`;
  }
  if (first[0] === '[' || second[0] === '[') return OBJECT;
  const { chain } = ancestors(first, hierarchy);
  return ancestors(second, hierarchy).chain.find((type) => chain.includes(type)) ?? OBJECT;
}

const PHRASES: Readonly<Record<string, string>> = {
  A: 'a reference',
  top: 'no usable value',
  half: 'half of a long or double',
  null: 'null',
  this: 'uninitialised this',
};

/** A slot type in words: `int`, `java.lang.String`, `no usable value`. */
export function describeSlotType(type: SlotType): string {
  if (type.startsWith('new@')) return 'an uninitialised object';
  return type.startsWith('return@') ? 'a return address' : (PHRASES[type] ?? javaName(type));
}
