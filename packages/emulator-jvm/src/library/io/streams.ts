/* The streams of `java.io`. */
import type { OpenMode, StreamName } from '@callframe/machine';
import type { Instance, PrimitiveArray, ReferenceArray } from '../../heap/objects.ts';
import type { WholeValue } from '../../heap/values.ts';
import { nonNull } from '../../interruptions.ts';
import type { Runtime } from '../../runtime.ts';
import { bytesIn } from '../arrays.ts';
import { anInterface, type Definitions, type Methods, overloads } from '../definition.ts';
import { format } from '../text/format.ts';
import { encodeUtf8, textOfCharacters } from '../text/strings.ts';
import { PRINTABLE, textOf } from '../text/value-text.ts';
import { orNotFound, orThrow } from './errors.ts';
import { close, cursorOf, fileUnder, type Opened, readFrom, standardStream, writeAllTo } from './open-files.ts';

/** A file's stream, a `RandomAccessFile` or a `FileDescriptor`. */
export type Stream = Instance<Opened>;
type Printer = Instance<Exclude<StreamName, 'stdin'>>;

export function writeText({ options }: Runtime, name: Printer['state'], text: string): void {
  options.host.write(name, encodeUtf8(text));
}

/** The forms of `read`. */
export function readers(runtime: Runtime): Methods {
  const read = ({ state }: Stream, array: PrimitiveArray, start = 0, count = array.length): number =>
    count === 0 ? 0 : readFrom(runtime, state, bytesIn(array, start, count)) || -1;
  return {
    'int read(byte[])': read,
    'int read(byte[], int, int)': read,
    'int read()': ({ state }: Stream) => {
      const byte = new Uint8Array(1);
      return readFrom(runtime, state, byte) ? byte[0] : -1;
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

/** What every object that stands for an open file has. */
export function fileMethods(runtime: Runtime): Methods {
  return {
    'FileChannel getChannel()': ({ state }: Stream) => runtime.heap.make('java/nio/channels/FileChannel', state),
    'FileDescriptor getFD()': ({ state }: Stream) => runtime.heap.make('java/io/FileDescriptor', state),
    'void close()': ({ state }: Stream) => close(runtime, state),
  };
}

function printers(runtime: Runtime): Methods {
  const printing = (type: string, text: (value: never) => string): Methods => ({
    [`void print(${type})`]: ({ state }: Printer, value: never) => writeText(runtime, state, text(value)),
    [`void println(${type})`]: ({ state }: Printer, value: never) => writeText(runtime, state, `${text(value)}\n`),
  });
  const printf = (self: Printer, template: string, values: ReferenceArray | null): Printer => {
    writeText(runtime, self.state, format(runtime, template, values));
    return self;
  };
  return {
    ...overloads(`${PRINTABLE} String?`, (type, descriptor) =>
      printing(type, (value: WholeValue) => textOf(runtime, descriptor, value)),
    ),
    ...printing('char[]', textOfCharacters),
    ...writers(({ state }: Printer, bytes) => runtime.options.host.write(state, bytes)),
    'void println()': ({ state }: Printer) => writeText(runtime, state, '\n'),
    'PrintStream printf(String, Object[]?)': printf,
    'PrintStream format(String, Object[]?)': printf,
  };
}

function inputMethods(runtime: Runtime): Methods {
  return {
    ...readers(runtime),
    'int available()': ({ state }: Stream) => {
      const status = fileUnder(runtime, state)?.status();
      if (status?.kind !== 'file') return Number(state.stream && runtime.options.host.pollInput?.() === 'ready') || 0;
      return Math.min(Math.max(status.size - cursorOf(runtime, state).position, 0), 2 ** 31 - 1);
    },
  };
}

/** The constructors of a file's stream. `more` is what follows the name among their parameters. */
function openers(runtime: Runtime, more: string, modeOf: (append: boolean) => OpenMode): Methods {
  const open = (self: Stream, path: string, append = false): void => {
    self.state = orNotFound<Opened>(runtime.files.open(path, modeOf(append)), path);
  };
  return {
    [`new(String${more})`]: open,
    [`new(File${more})`]: (self: Stream, file: Instance<string> | null, append?: boolean) =>
      open(self, nonNull(file).state, append),
    'new(FileDescriptor)': (self: Stream, from: Stream | null) => {
      self.state = nonNull(from).state;
    },
  };
}

export function streams(runtime: Runtime): Definitions {
  const descriptor = (name: StreamName) => () => runtime.heap.make('java/io/FileDescriptor', standardStream(name));
  const output = writers(({ state }: Stream, bytes) => writeAllTo(runtime, state, bytes));
  const writing = (append: boolean): OpenMode => ({ write: true, create: true, append, truncate: !append });
  return {
    'java/io/Closeable': anInterface([], 'AutoCloseable'),
    'java/io/FileDescriptor': {
      fields: {
        'FileDescriptor in': descriptor('stdin'),
        'FileDescriptor out': descriptor('stdout'),
        'FileDescriptor err': descriptor('stderr'),
      },
      methods: { 'void sync()': ({ state }: Stream) => orThrow(fileUnder(runtime, state)?.sync()) },
    },
    'java/io/FileInputStream': {
      extends: 'InputStream',
      methods: { ...inputMethods(runtime), ...openers(runtime, '', () => ({ read: true })), ...fileMethods(runtime) },
    },
    'java/io/FileOutputStream': {
      extends: 'OutputStream',
      methods: {
        ...output,
        ...openers(runtime, '', writing),
        ...openers(runtime, ', boolean', writing),
        ...fileMethods(runtime),
      },
    },
    'java/io/PrintStream': { extends: 'OutputStream', methods: printers(runtime) },
  };
}
