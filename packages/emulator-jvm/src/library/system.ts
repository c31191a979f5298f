/* `System`, and the host's randomness. */
import { fillRandom } from '@callframe/machine';
import type { JavaObject, PrimitiveArray, Reference } from '../heap/objects.ts';
import { Halt } from '../interruptions.ts';
import type { Runtime } from '../runtime.ts';
import { copyElements } from './arrays.ts';
import type { Definitions } from './definition.ts';
import { identityHash } from './equality.ts';
import { standardStream } from './io/open-files.ts';
import { textOf } from './text/value-text.ts';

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
      methods: {
        'Object get(Object)': (_: JavaObject, name: Reference) => variables.get(textOf(runtime, 'L', name)),
        'Set entrySet()': (self: JavaObject) => self,
        'Object[] toArray()': entries,
      },
    },
    'java/io/Console': {},
    'java/security/SecureRandom': {
      methods: {
        'new()': () => {},
        'void nextBytes(byte[])': (_: JavaObject, { bytes }: PrimitiveArray) => fillRandom(host, bytes),
      },
    },
  };
}
