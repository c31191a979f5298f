import { parseMethodType } from '../instructions/descriptors.ts';
import { entryLocals } from '../verify/slot-types.ts';
import { ByteReader, malformed } from './bytes.ts';
import { PoolReader } from './constant-pool.ts';
import { about } from './context.ts';
import { decodeInstructions } from './decode.ts';
import { ACCESS, type ClassFile, type Code, FIRST_VERSION_WITH_FRAMES, type Field, type Method } from './model.ts';
import { readStackMap } from './stack-map.ts';

export const MAGIC = 0xcafebabe | 0;
const OLDEST_VERSION = 45;

type Attributes = readonly { readonly name: string; readonly content: ByteReader }[];

interface Declaration {
  readonly access: number;
  readonly name: string;
  readonly descriptor: string;
  readonly attributes: Attributes;
}

interface Owner {
  readonly name: string;
  readonly version: number;
  readonly pool: PoolReader;
}

/** Whether the bytes start as a class file does. */
export function isClassFile(bytes: Uint8Array): boolean {
  return bytes.length >= 4 && new ByteReader(bytes, '').signedInt() === MAGIC;
}

/** Reads a class file, dropping attributes that running it does not need. Throws a `CompileError` if it is malformed. */
export function readClass(bytes: Uint8Array): ClassFile {
  if (!isClassFile(bytes)) throw malformed('not a class file: it does not start with CAFEBABE');
  const input = new ByteReader(bytes, 'the class file');
  input.take(6);
  const version = input.short();
  if (version < OLDEST_VERSION) throw malformed(`there is no class file version ${version}`);
  const pool = new PoolReader(input);
  const access = input.short();
  const name = pool.className(input.short());
  const superIndex = input.short();
  const superName = superIndex === 0 && name === 'java/lang/Object' ? undefined : pool.className(superIndex);
  const interfaces = input.list(() => pool.className(input.short()));
  if ([name, superName, ...interfaces].some((each) => each?.[0] === '['))
    throw malformed('an array cannot be declared or extended');
  const fields = readDeclarations(input, pool, 'field');
  const methods = readDeclarations(input, pool, 'method');
  const attributes = readAttributes(input, pool);
  input.expectEnd();
  pool.bootstrapMethods = readEach(attributes, 'BootstrapMethods', (content) =>
    content.list(() => [content.short(), ...content.list(() => content.short())]),
  ).flat();
  return {
    version,
    access,
    name,
    superName,
    interfaces,
    fields: fields.map((field) => readField(field, pool)),
    methods: methods.map((method) =>
      about(`${name}.${method.name}${method.descriptor}`, () => readMethod(method, { name, version, pool })),
    ),
    sourceFile: readEach(attributes, 'SourceFile', (content) => pool.text(content.short()))[0],
  };
}

function readAttributes(input: ByteReader, pool: PoolReader): Attributes {
  return input.list(() => {
    const name = pool.text(input.short());
    return { name, content: new ByteReader(input.take(input.signedInt() >>> 0), `the ${name} attribute`) };
  });
}

function readEach<Value>(attributes: Attributes, wanted: string, read: (content: ByteReader) => Value): Value[] {
  return attributes
    .filter(({ name }) => name === wanted)
    .map(({ content }) => {
      const value = read(content);
      content.expectEnd();
      return value;
    });
}

function readDeclarations(input: ByteReader, pool: PoolReader, of: 'field' | 'method'): Declaration[] {
  const seen = new Set<string>();
  return input.list(() => {
    const access = input.short();
    const name = pool.text(input.short());
    const descriptor = pool.descriptor(input.short(), of);
    if (seen.has(`${name}.${descriptor}`)) throw malformed(`the ${of} ${name} ${descriptor} is declared twice`);
    seen.add(`${name}.${descriptor}`);
    return { access, name, descriptor, attributes: readAttributes(input, pool) };
  });
}

const CONSTANT_DESCRIPTORS: Readonly<Record<string, RegExp>> = {
  int: /^[BCISZ]$/,
  long: /^J$/,
  float: /^F$/,
  double: /^D$/,
  string: /^Ljava\/lang\/String;$/,
};

function readField({ attributes, ...field }: Declaration, pool: PoolReader): Field {
  const [constant] = readEach(attributes, 'ConstantValue', (content) => pool.constant(content.short()));
  if (!constant || !(field.access & ACCESS.static)) return field;
  if (CONSTANT_DESCRIPTORS[constant.kind]?.test(field.descriptor)) return { ...field, constant };
  throw malformed(`the field ${field.name} cannot start as a constant of kind ${constant.kind}`);
}

function readMethod({ attributes, ...method }: Declaration, owner: Owner): Method {
  const receiverSlots = method.access & ACCESS.static ? 0 : 1;
  if (parseMethodType(method.descriptor).parameterSlots + receiverSlots > 255)
    throw malformed('the parameters take more than 255 slots');
  const [code] = readEach(attributes, 'Code', (content) => readCode(content, method, owner));
  const hasNone = (method.access & (ACCESS.abstract | ACCESS.native)) !== 0;
  if (hasNone === (code !== undefined))
    throw malformed(hasNone ? 'an abstract or native method has code' : 'the code is missing');
  return { ...method, code };
}

function readCode(input: ByteReader, method: Method, { name, version, pool }: Owner): Code {
  const maxStack = input.short();
  const maxLocals = input.short();
  const length = input.signedInt() >>> 0;
  if (length === 0 || length > 0xffff) throw malformed(`code cannot be ${length} bytes long`);
  const { instructions, offsets, indexAt } = decodeInstructions(input.take(length), pool);
  const handlers = input.list(() => {
    const range = { start: indexAt(input.short()), end: indexAt(input.short()), handler: indexAt(input.short()) };
    if (range.start >= range.end) throw malformed('an exception handler covers no code');
    const caught = input.short();
    return { ...range, catchType: caught ? pool.className(caught) : undefined };
  });
  const attributes = readAttributes(input, pool);
  const lines = readEach(attributes, 'LineNumberTable', (content) =>
    content.list(() => {
      const offset = content.short();
      if (offset >= length) throw malformed('a line number lies beyond the code');
      return { start: firstAtOrAfter(offsets, offset), line: content.short() };
    }),
  ).flat();
  const variables = readEach(attributes, 'LocalVariableTable', (content) =>
    content.list(() => {
      const offset = content.short();
      return {
        start: indexAt(offset),
        end: indexAt(offset + content.short()),
        name: pool.text(content.short()),
        descriptor: pool.descriptor(content.short(), 'field'),
        slot: content.short(),
      };
    }),
  ).flat();
  const frames = readEach(version >= FIRST_VERSION_WITH_FRAMES ? attributes : [], 'StackMapTable', (content) =>
    readStackMap(content, pool, entryLocals(name, method), indexAt),
  ).flat();
  return { maxStack, maxLocals, instructions, handlers, lines, variables, frames, offsets };
}

function firstAtOrAfter(ascending: readonly number[], value: number): number {
  let low = 0;
  for (let high = ascending.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (ascending[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
