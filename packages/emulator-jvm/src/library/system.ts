/* `System`, `Thread` and the host's randomness. */
import { fillRandom } from '@callframe/machine';
import type { Instance, JavaObject, PrimitiveArray, Reference } from '../heap/objects.ts';
import { Halt } from '../interruptions.ts';
import type { Runtime } from '../runtime.ts';
import { copyElements } from './arrays.ts';
import { anInterface, type Definitions, invoke, type Methods } from './definition.ts';
import { identityHash } from './equality.ts';
import { standardStream } from './io/open-files.ts';

type Thread = Instance<{ readonly task: Reference; readonly stackBytes: number }>;

/** A thread runs to its end inside `start`, which is one of the schedules that Java allows. */
function threadMethods(runtime: Runtime): Methods {
  const create = (self: Thread, task: Reference = null, stackBytes = 0n): void => {
    self.state = { task, stackBytes: Number(stackBytes) };
  };
  return {
    'new()': create,
    'new(Runnable)': create,
    'new(ThreadGroup, Runnable, String, long)': (
      self: Thread,
      _group: Reference,
      task: Reference,
      _name: string,
      bytes: bigint,
    ) => create(self, task, bytes),
    'void start()': (self: Thread) => {
      runtime.stack.widen(self.state.stackBytes);
      invoke(runtime, self, 'run()V');
    },
    'void run()': ({ state }: Thread) => state.task && invoke(runtime, state.task, 'run()V'),
    'void setDaemon(boolean)': () => {},
    'void join()': () => {},
    // An exception that ends a thread is the emulator's to report, as a fault.
    'void setUncaughtExceptionHandler(UncaughtExceptionHandler)': () => {},
    'static void sleep(long)': (milliseconds: bigint) => {
      const { host } = runtime.options;
      if (host.sleep) host.sleep(Number(milliseconds));
      else runtime.library.slept += Number(milliseconds);
    },
    // The library has no `interrupt`.
    'static boolean interrupted()': () => false,
  };
}

export function system(runtime: Runtime): Definitions {
  const { heap, library, options } = runtime;
  const { host, environment = {} } = options;
  const now = (): number => host.now() + library.slept;
  const properties = new Map([
    ['user.dir', host.files?.workingDirectory ?? '/'],
    ['line.separator', '\n'],
    ['file.separator', '/'],
  ]);
  const variables = new Map(Object.entries(environment));
  const entries = (): JavaObject =>
    heap.arrayOf(
      'java/lang/Object',
      [...variables].map((entry) => heap.string(entry.join('='))),
    );
  return {
    'java/lang/System': {
      fields: {
        'InputStream in': () => heap.make('java/io/FileInputStream', standardStream('stdin')),
        'PrintStream out': () => heap.make('java/io/PrintStream', 'stdout'),
        'PrintStream err': () => heap.make('java/io/PrintStream', 'stderr'),
      },
      methods: {
        'static void arraycopy(Object, int, Object, int, int)': copyElements,
        'static void exit(int)': (status: number) => {
          throw new Halt({ kind: 'exit', status });
        },
        'static long currentTimeMillis()': () => BigInt(Math.floor(now())),
        'static long nanoTime()': () => BigInt(Math.floor(now() * 1000)) * 1000n,
        'static int identityHashCode(Object)': (object: Reference) => (object ? identityHash(runtime, object) : 0),
        'static String lineSeparator()': () => '\n',
        'static String getProperty(String)': (name: string) => properties.get(name),
        'static String getenv(String)': (name: string) => variables.get(name),
        'static Map getenv()': () => heap.constant('java/lang/ProcessEnvironment', ''),
        'static Console console()': () =>
          host.isTerminal?.('stdin') && host.isTerminal('stdout') ? heap.constant('java/io/Console', '') : null,
      },
    },
    // The map stands for its own set of entries, and an entry's text for the entry.
    'java/lang/ProcessEnvironment': {
      implements: ['Map', 'Set'],
      methods: { 'Set entrySet()': (self: JavaObject) => self, 'Object[] toArray()': entries },
    },
    'java/io/Console': {},
    'java/security/SecureRandom': {
      methods: {
        'new()': () => {},
        'void nextBytes(byte[])': (_: JavaObject, { bytes }: PrimitiveArray) => fillRandom(host, bytes),
      },
    },
    'java/lang/Thread': { implements: ['Runnable'], methods: threadMethods(runtime) },
    'java/lang/ThreadGroup': {},
    'java/lang/Thread$UncaughtExceptionHandler': anInterface(['void uncaughtException(Thread, Throwable)']),
  };
}
