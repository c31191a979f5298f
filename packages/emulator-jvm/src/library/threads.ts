/* A thread runs to its end inside `start`, which is one of the schedules that Java allows. */

import type { Instance, Reference } from '../heap/objects.ts';
import type { Frame } from '../interpreter/frame.ts';
import { Raise } from '../interruptions.ts';
import type { Runtime } from '../runtime.ts';
import { anInterface, type Definitions, invoke, type Methods } from './definition.ts';
import { writeText } from './io/streams.ts';
import { stackTraceOf, type Throwable } from './throwables.ts';

type Thread = Instance<{
  readonly task: Reference;
  readonly stackBytes: number;
  readonly name: string;
  hasHandler?: boolean;
  hasEnded?: boolean;
  /** The exception that ended it. */
  failure?: Throwable;
}>;

/**
 * Ends the thread whose `start` has this frame with an exception, which `start` then prints. Gives false if the thread
 * has a handler for that. Compiled C's handler ends the program, so the emulator reports a fault instead.
 */
export function endThread(frame: Frame, exception: Throwable): boolean {
  const { state } = frame.slots[0] as Thread;
  if (state.hasHandler) return false;
  state.failure = exception;
  frame.answers = [];
  return true;
}

function threadMethods(runtime: Runtime): Methods {
  const { library, options } = runtime;
  const create = (
    self: Thread,
    task: Reference = null,
    name = `Thread-${library.unnamedThreads++}`,
    bytes = 0n,
  ): void => {
    self.state = { task, name, stackBytes: Number(bytes) };
  };
  return {
    'new()': create,
    'new(Runnable)': create,
    'new(Runnable, String)': create,
    'new(ThreadGroup, Runnable, String, long)': (
      self: Thread,
      _group: Reference,
      task: Reference,
      name: string,
      bytes: bigint,
    ) => create(self, task, name, bytes),
    'void start()': (self: Thread) => {
      const { state } = self;
      if (state.hasEnded) throw new Raise('IllegalThreadStateException');
      runtime.stack.widen(state.stackBytes);
      if (!state.failure) invoke(runtime, self, 'run()V');
      else writeText(runtime, 'stderr', `Exception in thread "${state.name}" ${stackTraceOf(runtime, state.failure)}`);
      state.hasEnded = true;
    },
    'void run()': ({ state }: Thread) => state.task && invoke(runtime, state.task, 'run()V'),
    'String getName()': ({ state }: Thread) => state.name,
    'void setDaemon(boolean)': () => {},
    'void join()': () => {},
    'void setUncaughtExceptionHandler(UncaughtExceptionHandler)': ({ state }: Thread, handler: Reference) => {
      state.hasHandler = handler !== null;
    },
    'static void sleep(long)': (milliseconds: bigint) => {
      if (milliseconds < 0n) throw new Raise('IllegalArgumentException', 'timeout value is negative');
      if (options.host.sleep) options.host.sleep(Number(milliseconds));
      else library.slept += Number(milliseconds);
    },
    // The library has no `interrupt`.
    'static boolean interrupted()': () => false,
  };
}

export function threads(runtime: Runtime): Definitions {
  return {
    'java/lang/Thread': { implements: ['Runnable'], methods: threadMethods(runtime) },
    'java/lang/ThreadGroup': {},
    'java/lang/Thread$UncaughtExceptionHandler': anInterface(['void uncaughtException(Thread, Throwable)']),
  };
}
