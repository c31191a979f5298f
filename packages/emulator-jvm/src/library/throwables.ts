import type { Method } from '../classes/method.ts';
import type { Instance, Reference } from '../heap/objects.ts';
import type { MissedElement } from '../interruptions.ts';
import type { Runtime } from '../runtime.ts';
import { type Definitions, invoke, type Methods, overloads } from './definition.ts';
import { writeText } from './io/streams.ts';
import { textOf } from './text/value-text.ts';

/** As many calls as HotSpot records. */
export const LONGEST_BACKTRACE = 1024;

export interface TracedCall {
  readonly method: Method;
  readonly index: number;
}

export type Throwable = Instance<{
  readonly message: Instance<string> | null;
  cause: Throwable | null;
  readonly trace: readonly TracedCall[];
  readonly suppressed: Reference[];
  readonly missed?: MissedElement;
}>;

/** Each class with those that extend it. A name without a package is in `java.lang`. */
const FAMILIES: Readonly<Record<string, string>> = {
  Throwable: 'Exception Error',
  Exception:
    'RuntimeException InterruptedException CloneNotSupportedException ReflectiveOperationException java/io/IOException java/util/concurrent/TimeoutException',
  ReflectiveOperationException: 'ClassNotFoundException',
  IOException: 'java/io/FileNotFoundException java/io/EOFException java/nio/file/FileSystemException',
  FileSystemException: `java/nio/file/AccessDeniedException java/nio/file/AtomicMoveNotSupportedException
    java/nio/file/DirectoryNotEmptyException java/nio/file/FileAlreadyExistsException java/nio/file/NoSuchFileException
    java/nio/file/NotDirectoryException java/nio/file/NotLinkException`,
  RuntimeException: `ArithmeticException ArrayStoreException ClassCastException IllegalArgumentException
    IllegalStateException IndexOutOfBoundsException NegativeArraySizeException NullPointerException
    UnsupportedOperationException java/util/NoSuchElementException java/util/ConcurrentModificationException
    java/util/EmptyStackException`,
  IllegalArgumentException: `NumberFormatException IllegalThreadStateException java/nio/file/InvalidPathException
    java/util/IllegalFormatException`,
  IllegalFormatException: `java/util/FormatFlagsConversionMismatchException java/util/IllegalFormatCodePointException
    java/util/IllegalFormatConversionException java/util/IllegalFormatFlagsException
    java/util/IllegalFormatPrecisionException java/util/MissingFormatArgumentException
    java/util/MissingFormatWidthException java/util/UnknownFormatConversionException`,
  NoSuchElementException: 'java/util/InputMismatchException',
  IndexOutOfBoundsException: 'ArrayIndexOutOfBoundsException StringIndexOutOfBoundsException',
  Error: 'AssertionError LinkageError VirtualMachineError',
  VirtualMachineError: 'OutOfMemoryError StackOverflowError',
  LinkageError: 'ExceptionInInitializerError NoClassDefFoundError IncompatibleClassChangeError',
  IncompatibleClassChangeError:
    'AbstractMethodError IllegalAccessError InstantiationError NoSuchFieldError NoSuchMethodError',
};

/** Does the work of a `Throwable`'s constructor, which records the active calls, leaving out the constructors. */
export function startThrowable(
  { stack }: Runtime,
  exception: Instance,
  message: Instance<string> | null,
  cause: Throwable | null,
  missed?: MissedElement,
): Throwable {
  const frames = stack.guestFrames(LONGEST_BACKTRACE);
  while (frames[0]?.method.declaration.name === '<init>' && frames[0].slots[0] === exception) frames.shift();
  const trace = frames.map(({ method, index }) => ({ method, index }));
  exception.state = { message, cause, trace, suppressed: [], missed };
  return exception as Throwable;
}

/** As `toString` would, if the guest has not overridden it. */
export function describeThrowable({ type, state }: Throwable, message = state.message): string {
  return message ? `${type.javaName}: ${message.state}` : type.javaName;
}

function describeCall({ method, index }: TracedCall): string {
  const line = method.code?.lines.findLast(({ start }) => start <= index)?.line;
  const { sourceFile } = method.owner.declaration;
  const place = sourceFile ? `${sourceFile}${line === undefined ? '' : `:${line}`}` : 'Unknown Source';
  return `\tat ${method.owner.javaName}.${method.declaration.name}(${place})\n`;
}

/** What `printStackTrace` prints. */
export function stackTraceOf(runtime: Runtime, exception: Throwable): string {
  const chain = new Set([exception]);
  for (const { state } of chain) if (state.cause) chain.add(state.cause);
  const parts = [...chain].map(
    (each) => `${textOf(runtime, 'L', each)}\n${each.state.trace.map(describeCall).join('')}`,
  );
  return parts.join('Caused by: ');
}

export function throwables(runtime: Runtime): Definitions {
  const start = (self: Instance, message: string | null = null, cause: Throwable | null = null): Throwable =>
    startThrowable(runtime, self, message === null ? null : runtime.heap.string(message), cause);
  const constructors: Methods = {
    'new()': start,
    'new(String?)': start,
    'new(String?, Throwable)': start,
    'new(Throwable)': (self: Instance, cause: Throwable | null) =>
      start(self, cause && textOf(runtime, 'L', cause), cause),
  };
  const assertions = overloads('Object boolean char int long double', (type, descriptor) => ({
    [`new(${type})`]: (self: Instance, detail: Reference) => start(self, textOf(runtime, descriptor, detail)),
  }));
  const messageOf = (self: Throwable): Instance<string> | null =>
    invoke(runtime, self, 'getMessage()Ljava/lang/String;') as Instance<string> | null;
  const descendants = Object.entries(FAMILIES).flatMap(([parent, names]) =>
    names
      .split(/\s+/)
      .map((name) => [
        name.includes('/') ? name : `java/lang/${name}`,
        { extends: parent, methods: name === 'AssertionError' ? { ...constructors, ...assertions } : constructors },
      ]),
  );
  return {
    ...Object.fromEntries(descendants),
    'java/lang/Throwable': {
      implements: ['Serializable'],
      methods: {
        ...constructors,
        'String getMessage()': ({ state }: Throwable) => state.message,
        'String getLocalizedMessage()': messageOf,
        'String toString()': (self: Throwable) => describeThrowable(self, messageOf(self)),
        'Throwable getCause()': ({ state }: Throwable) => state.cause,
        'Throwable initCause(Throwable)': (self: Throwable, cause: Throwable | null) => {
          self.state.cause = cause;
          return self;
        },
        'void addSuppressed(Throwable)': ({ state }: Throwable, other: Reference) => state.suppressed.push(other),
        'Throwable[] getSuppressed()': ({ state }: Throwable) =>
          runtime.heap.arrayOf('java/lang/Throwable', [...state.suppressed]),
        'void printStackTrace()': (self: Throwable) => writeText(runtime, 'stderr', stackTraceOf(runtime, self)),
      },
    },
  };
}
