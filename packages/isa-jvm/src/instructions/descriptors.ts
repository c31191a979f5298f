/** The parts of a method descriptor such as `(IJ)V`. */
export interface MethodType {
  readonly parameters: readonly string[];
  readonly result: string;
  /** How many slots the parameters take, without a receiver. */
  readonly parameterSlots: number;
}

const FIELD = String.raw`\[{0,255}(?:[BCDFIJSZ]|L[^.;[/]+(?:/[^.;[/]+)*;)`;
const FIELD_DESCRIPTOR = new RegExp(`^${FIELD}$`);
const METHOD_DESCRIPTOR = new RegExp(String.raw`^\((?:${FIELD})*\)(?:V|${FIELD})$`);
const EACH_PART = new RegExp(`V|${FIELD}`, 'g');

export function isFieldDescriptor(text: string): boolean {
  return FIELD_DESCRIPTOR.test(text);
}

export function isMethodDescriptor(text: string): boolean {
  return METHOD_DESCRIPTOR.test(text);
}

/** Whether `text` can name a class: `java/lang/String`, or `[I` for an array. */
export function isClassName(text: string): boolean {
  return isFieldDescriptor(descriptorOfClass(text));
}

/** How many slots a value of this descriptor takes. */
export function slotsOf(descriptor: string): number {
  if (descriptor === 'V') return 0;
  return descriptor === 'J' || descriptor === 'D' ? 2 : 1;
}

const REMEMBERED_TYPES = 10_000;
const methodTypes = new Map<string, MethodType>();

/** Takes a well-formed method descriptor apart. */
export function parseMethodType(descriptor: string): MethodType {
  let type = methodTypes.get(descriptor);
  if (!type) {
    const parameters = [...(descriptor.match(EACH_PART) ?? [])];
    const result = parameters.pop() ?? 'V';
    type = { parameters, result, parameterSlots: parameters.reduce((sum, each) => sum + slotsOf(each), 0) };
    if (methodTypes.size === REMEMBERED_TYPES) methodTypes.clear();
    methodTypes.set(descriptor, type);
  }
  return type;
}

/** `Ljava/lang/String;` for `java/lang/String`. An array class is named by its descriptor already. */
export function descriptorOfClass(name: string): string {
  return name[0] === '[' ? name : `L${name};`;
}

/** The inverse of `descriptorOfClass`. */
export function classOfDescriptor(descriptor: string): string {
  return descriptor[0] === 'L' ? descriptor.slice(1, -1) : descriptor;
}

export const PRIMITIVE_NAMES: Readonly<Record<string, string>> = {
  B: 'byte',
  C: 'char',
  D: 'double',
  F: 'float',
  I: 'int',
  J: 'long',
  S: 'short',
  V: 'void',
  Z: 'boolean',
};

/** A descriptor as Java source spells it: `int[]`, `java.lang.String`. */
export function javaName(descriptor: string): string {
  if (descriptor[0] === '[') return `${javaName(descriptor.slice(1))}[]`;
  return descriptor[0] === 'L' ? descriptor.slice(1, -1).replaceAll('/', '.') : PRIMITIVE_NAMES[descriptor];
}
