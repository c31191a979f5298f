/* The standard streams. */
import type { Instance, PrimitiveArray, ReferenceArray } from '../../heap/objects.ts';
import type { WholeValue } from '../../heap/values.ts';
import { Halt, nonNull, Raise } from '../../interruptions.ts';
import type { Runtime } from '../../runtime.ts';
import { bytesIn } from '../arrays.ts';
import { type Definitions, type Methods, overloads } from '../definition.ts';
import { anInterface } from '../language.ts';
import { format } from '../text/format.ts';
import { PRINTABLE, textOf, textOfCharacters } from '../text/strings.ts';

type Name = 'stdin' | 'stdout' | 'stderr';
/** A stream or a `FileDescriptor`. */
type Stream = Instance<Name>;

const BAD_DESCRIPTOR = new Raise('java/io/IOException', 'Bad file descriptor');

function write({ options }: Runtime, name: Name, bytes: Uint8Array): void {
  if (name === 'stdin') throw BAD_DESCRIPTOR;
  options.host.write(name, bytes);
}

export function writeText(runtime: Runtime, name: Name, text: string): void {
  write(runtime, name, new TextEncoder().encode(text));
}

/** The forms of `read`, given one that fills the start of a buffer and gives 0 at the end. */
export function readers<Source>(fill: (source: Source, buffer: Uint8Array) => number): Methods {
  const read = (source: Source, array: PrimitiveArray, start = 0, count = array.length): number =>
    count === 0 ? 0 : fill(source, bytesIn(array, start, count)) || -1;
  return {
    'int read(byte[])': read,
    'int read(byte[], int, int)': read,
    'int read()': (source: Source) => {
      const byte = new Uint8Array(1);
      return fill(source, byte) ? byte[0] : -1;
    },
  };
}

/** The forms of `write`. */
export function writers<Sink>(put: (sink: Sink, bytes: Uint8Array) => void): Methods {
  const some = (sink: Sink, array: PrimitiveArray, start = 0, count = array.length): void =>
    put(sink, bytesIn(array, start, count));
  return {
    'void write(byte[])': some,
    'void write(byte[], int, int)': some,
    'void write(int)': (sink: Sink, byte: number) => put(sink, Uint8Array.of(byte)),
  };
}

function printers(runtime: Runtime): Methods {
  const printing = (type: string, text: (value: never) => string): Methods => ({
    [`void print(${type})`]: ({ state }: Stream, value: never) => writeText(runtime, state, text(value)),
    [`void println(${type})`]: ({ state }: Stream, value: never) => writeText(runtime, state, `${text(value)}\n`),
  });
  const printf = (self: Stream, template: string, { elements }: ReferenceArray): Stream => {
    writeText(runtime, self.state, format(runtime, template, elements));
    return self;
  };
  return {
    ...overloads(`${PRINTABLE} String?`, (type, descriptor) =>
      printing(type, (value: WholeValue) => textOf(runtime, descriptor, value)),
    ),
    ...printing('char[]', textOfCharacters),
    'void println()': ({ state }: Stream) => writeText(runtime, state, '\n'),
    'PrintStream printf(String, Object[])': printf,
    'PrintStream format(String, Object[])': printf,
  };
}

export function streams(runtime: Runtime): Definitions {
  const nothing = (): void => {};
  const descriptor = (name: Name) => () => runtime.heap.constant('java/io/FileDescriptor', name);
  const input = readers(({ state }: Stream, buffer) => {
    if (state !== 'stdin') throw BAD_DESCRIPTOR;
    const count = runtime.options.host.read(buffer);
    if (count === undefined) throw new Halt({ kind: 'waiting-for-input' });
    return count;
  });
  const output = writers(({ state }: Stream, bytes) => write(runtime, state, bytes));
  const opening: Methods = {
    'new(FileDescriptor)': (self: Stream, from: Stream | null) => {
      self.state = nonNull(from).state;
    },
  };
  return {
    'java/io/Closeable': anInterface([], 'AutoCloseable'),
    'java/io/FileDescriptor': {
      fields: {
        'FileDescriptor in': descriptor('stdin'),
        'FileDescriptor out': descriptor('stdout'),
        'FileDescriptor err': descriptor('stderr'),
      },
      methods: { 'void sync()': nothing },
    },
    'java/io/InputStream': { implements: ['Closeable'], methods: { ...input, 'void close()': nothing } },
    'java/io/OutputStream': {
      implements: ['Closeable'],
      methods: { ...output, 'void flush()': nothing, 'void close()': nothing },
    },
    'java/io/FileInputStream': { extends: 'InputStream', methods: opening },
    'java/io/FileOutputStream': { extends: 'OutputStream', methods: opening },
    'java/io/PrintStream': { extends: 'OutputStream', methods: printers(runtime) },
  };
}
