/*
 * The class library is written as tables from Java declarations, such as `static int parseInt(String, int)`, to
 * JavaScript functions. These take the receiver and then the arguments, with a long as a `bigint`, a boolean as one,
 * and a `String` as its text. A `String` or an array may be null only if its type ends in `?`. A `float!` or `double!` is
 * only to be stored, and keeps a NaN's bits.
 */
import { ACCESS, descriptorOfClass, parseMethodType, slotsOf } from '@callframe/isa-jvm';
import type { Computation } from '../arithmetic/computations.ts';
import { operandSlots } from '../arithmetic/computations.ts';
import { splitLong } from '../arithmetic/longs.ts';
import type { MethodDeclaration, Native } from '../classes/method.ts';
import type { ClassDeclaration, FieldDeclaration } from '../classes/runtime-class.ts';
import type { Instance, JavaObject, Value } from '../heap/objects.ts';
import { exactValue, wholeValue } from '../heap/values.ts';
import { nonNull } from '../interruptions.ts';
import type { Runtime } from '../runtime.ts';

export type Body = (...parameters: never[]) => unknown;

/** A body of null declares an abstract method. */
export type Methods = Readonly<Record<string, Body | { readonly computation: Computation } | null>>;

/** Other classes go by their simple names. */
export interface ClassDefinition {
  readonly isInterface?: boolean;
  readonly extends?: string;
  readonly implements?: readonly string[];
  /** Static fields, such as `PrintStream out`. */
  readonly fields?: Readonly<Record<string, () => Value>>;
  readonly methods?: Methods;
}

/** Classes by internal name. */
export type Definitions = Readonly<Record<string, ClassDefinition>>;

const PRIMITIVES: Readonly<Record<string, string>> = {
  boolean: 'Z',
  byte: 'B',
  char: 'C',
  short: 'S',
  int: 'I',
  long: 'J',
  float: 'F',
  double: 'D',
  void: 'V',
};

/** The methods that `make` gives for each of some Java types. */
export function overloads(types: string, make: (type: string, descriptor: string) => Methods): Methods {
  return Object.assign({}, ...types.split(' ').map((type) => make(type, PRIMITIVES[type] ?? 'L')));
}

export function anInterface(declarations: readonly string[], ...supertypes: string[]): ClassDefinition {
  const methods = Object.fromEntries(declarations.map((declaration) => [declaration, null]));
  return { isInterface: true, implements: supertypes, methods };
}

export type EnumConstant = Instance<{ readonly name: string; readonly ordinal: number }>;

/** An enum class with these constants, whose names are separated by spaces. */
export function enumeration({ heap }: Runtime, className: string, names: string, ...interfaces: string[]): Definitions {
  const simple = className.replace(/.*\//, '');
  const fields = names
    .split(' ')
    .map((name, ordinal) => [`${simple} ${name}`, () => heap.make(className, { name, ordinal })]);
  return { [className]: { extends: 'Enum', implements: interfaces, fields: Object.fromEntries(fields) } };
}

/** For a library method: calls a method that the guest may have overridden. See `CallStack.ask`. */
export function invoke({ stack }: Runtime, receiver: JavaObject, key: string, ...slots: Value[]): Value {
  return stack.ask(receiver.type.virtualMethod(key), receiver, ...slots);
}

/** `fullName` gives the internal name for a simple one. */
export function declare(
  runtime: Runtime,
  name: string,
  definition: ClassDefinition,
  fullName: (simple: string) => string,
): ClassDeclaration {
  const descriptorOf = (type: string): string =>
    type.includes('[]')
      ? `[${descriptorOf(type.replace('[]', ''))}`
      : (PRIMITIVES[type.replace('!', '')] ?? descriptorOfClass(fullName(type.replace('?', ''))));
  const fields = Object.entries(definition.fields ?? {}).map(([declaration, initial]): FieldDeclaration => {
    const [type, fieldName] = declaration.split(' ');
    const access = ACCESS.public | ACCESS.static | ACCESS.final;
    return { access, name: fieldName, descriptor: descriptorOf(type), initial };
  });
  const methods = Object.entries(definition.methods ?? {}).map(([declaration, body]): MethodDeclaration => {
    const [, isStatic, result = 'void', methodName, list] =
      /^(static )?(?:(\S+) )?(\w+)\((.*)\)$/.exec(declaration) ?? [];
    const parameters = list ? list.split(', ') : [];
    const method = {
      access: ACCESS.public | (isStatic ? ACCESS.static : 0) | (body ? 0 : ACCESS.abstract),
      name: methodName === 'new' ? '<init>' : methodName,
      descriptor: `(${parameters.map(descriptorOf).join('')})${descriptorOf(result)}`,
    };
    if (!body) return method;
    if ('computation' in body) return { ...method, ...body, native: computing(body.computation, method.descriptor) };
    return { ...method, native: adapt(runtime, body, isStatic ? parameters : ['Object', ...parameters]) };
  });
  return {
    version: 0,
    access: ACCESS.public | (definition.isInterface ? ACCESS.interface | ACCESS.abstract : 0),
    name,
    superName: name === 'java/lang/Object' ? undefined : fullName(definition.extends ?? 'Object'),
    interfaces: (definition.implements ?? []).map(fullName),
    fields,
    methods,
    isLibrary: true,
  };
}

function computing(computation: Computation, descriptor: string): Native {
  const operands = operandSlots(parseMethodType(descriptor).parameters);
  return (slots) => computation(...operands.map((slot) => slots[slot] as number));
}

function adapt({ heap }: Runtime, body: Body, types: readonly string[]): Native {
  let next = 0;
  const readers = types.map((type): ((slots: readonly Value[]) => unknown) => {
    const slot = next;
    const descriptor = PRIMITIVES[type.replace('!', '')] ?? 'L';
    next += slotsOf(descriptor);
    if (type === 'boolean') return (slots) => slots[slot] !== 0;
    if (type === 'String') return (slots) => nonNull(slots[slot] as Instance | null).state;
    if (type === 'String?') return (slots) => (slots[slot] as Instance | null)?.state ?? null;
    if (type.endsWith('[]')) return (slots) => nonNull(slots[slot]);
    const read = type.endsWith('!') ? exactValue : wholeValue;
    return (slots) => read(descriptor, slots, slot);
  });
  return (slots) => {
    const result = body(...(readers.map((read) => read(slots)) as never[]));
    if (typeof result === 'string') return heap.string(result);
    if (typeof result === 'bigint') return splitLong(result);
    return typeof result === 'boolean' ? Number(result) : ((result ?? null) as Value);
  };
}
