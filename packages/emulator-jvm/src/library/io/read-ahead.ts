/*
 * `FutureTask`, and the method handles that make a task of `InputStream.read`. Compiled C polls its input by waiting for
 * such a task. No other thread can run here, so the task is tried each time that the guest asks for its result.
 */
import type { RuntimeClass } from '../../classes/runtime-class.ts';
import type { Instance, JavaObject, Reference } from '../../heap/objects.ts';
import { Halt, nonNull, Raise, unsupported } from '../../interruptions.ts';
import type { Runtime } from '../../runtime.ts';
import { anInterface, type Definitions, invoke } from '../definition.ts';
import type { Stream } from './streams.ts';

const HANDLE_CLASS = 'java/lang/invoke/MethodHandle';
const LOOKUP_CLASS = 'java/lang/invoke/MethodHandles$Lookup';
const READER_CLASS = 'java/lang/invoke/ReadingProxy';

/** A bound method handle, or its proxy. */
type Reader = Instance<Stream>;
type Task = Instance<{ readonly input: Stream; result?: Reference }>;

export function readAhead(runtime: Runtime): Definitions {
  const { heap, options } = runtime;
  const get = ({ state }: Task): Reference => {
    state.result ??= heap.make('java/lang/Integer', invoke(runtime, state.input, 'read()I'));
    return state.result;
  };
  const getIfReady = (self: Task): Reference => {
    const { input, result } = self.state;
    try {
      if (result || !input.state.stream || options.host.pollInput?.() !== 'waiting') return get(self);
    } catch (thrown) {
      if (!(thrown instanceof Halt)) throw thrown;
    }
    throw new Raise('java/util/concurrent/TimeoutException');
  };
  return {
    'java/util/concurrent/Callable': anInterface(['Object call()']),
    'java/lang/ClassLoader': {},
    [READER_CLASS]: { implements: ['Callable'] },
    'java/lang/invoke/MethodType': {
      methods: {
        'static MethodType fromMethodDescriptorString(String, ClassLoader)': (descriptor: string) =>
          heap.make('java/lang/invoke/MethodType', descriptor),
      },
    },
    [LOOKUP_CLASS]: {
      methods: {
        'MethodHandle findVirtual(Class, String, MethodType)': (
          _: JavaObject,
          owner: Instance<RuntimeClass> | null,
          name: string,
          type: Instance<string> | null,
        ) => {
          const method = `${nonNull(owner).state.javaName}.${name}${nonNull(type).state}`;
          if (method !== 'java.io.InputStream.read()I') throw unsupported(`a method handle to ${method}`);
          return heap.make(HANDLE_CLASS, null);
        },
      },
    },
    [HANDLE_CLASS]: {
      methods: { 'MethodHandle bindTo(Object)': (_: JavaObject, input: Stream) => heap.make(HANDLE_CLASS, input) },
    },
    'java/lang/invoke/MethodHandleProxies': {
      methods: {
        'static Object asInterfaceInstance(Class, MethodHandle)': (_: JavaObject, handle: Reader | null) =>
          heap.make(READER_CLASS, nonNull(handle).state),
      },
    },
    'java/util/concurrent/FutureTask': {
      implements: ['Runnable'],
      methods: {
        'new(Callable)': (self: Task, callable: Reader | null) => {
          if (nonNull(callable).type.name !== READER_CLASS) throw unsupported("a FutureTask of the program's own");
          self.state = { input: nonNull(callable).state };
        },
        'void run()': () => {},
        'Object get()': get,
        'Object get(long, TimeUnit)': getIfReady,
      },
    },
  };
}
