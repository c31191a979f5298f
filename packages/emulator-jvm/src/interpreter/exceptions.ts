import type { Fault, FaultKind, StackFrame } from '@callframe/machine';
import type { Instance } from '../heap/objects.ts';
import { Failure, type Raise } from '../interruptions.ts';
import { endThread } from '../library/threads.ts';
import { describeThrowable, startThrowable, type Throwable, type TracedCall } from '../library/throwables.ts';
import type { Runtime } from '../runtime.ts';
import type { Frame } from './frame.ts';

/** The first row that an uncaught exception matches names its fault. Compiled C aborts with an `AssertionError`. */
const FAULT_KINDS: readonly (readonly [className: string, kind: FaultKind, message?: string])[] = [
  ['StackOverflowError', 'stack-overflow'],
  ['OutOfMemoryError', 'out-of-memory'],
  ['ArithmeticException', 'division-by-zero', '/ by zero'],
  ['ArithmeticException', 'arithmetic-overflow'],
  ['NullPointerException', 'bad-address'],
  ['IndexOutOfBoundsException', 'bad-address'],
  ['AssertionError', 'abort'],
];

export function materialize(runtime: Runtime, { className, message, missed }: Raise, cause?: Throwable): Throwable {
  const { heap } = runtime;
  const exception = heap.make(className.includes('/') ? className : `java/lang/${className}`, undefined) as Instance;
  return startThrowable(runtime, exception, message === null ? null : heap.string(message), cause ?? null, missed);
}

/**
 * Passes control to the nearest handler of an exception. If its thread has none, the frames stay as they are, and the
 * exception is given back. It may come back wrapped, after ending a class's initialiser.
 */
export function dispatch(runtime: Runtime, thrown: Throwable, classFailed: () => void): Throwable | undefined {
  const { stack } = runtime;
  let exception = thrown;
  for (let height = stack.frames.length; height > 0; height--) {
    const frame = stack.frames[height - 1];
    if (
      frame.method.owner.name === 'java/lang/Thread' &&
      frame.method.key === 'start()V' &&
      height < stack.frames.length
    ) {
      if (!endThread(frame, exception)) break;
      while (stack.frames.length > height) stack.pop();
      return undefined;
    }
    const handler = findHandler(frame, exception);
    if (handler !== undefined) {
      while (stack.frames.length > height) stack.pop();
      frame.top = frame.method.code?.maxLocals ?? 0;
      frame.push(exception);
      frame.index = handler;
      return undefined;
    }
    if (frame.role === 'embedder') break;
    if (frame.role !== 'initializer') continue;
    frame.method.owner.state.status = 'failed';
    classFailed();
    if (!exception.type.inherits('java/lang/Error'))
      exception = materialize(runtime, { className: 'ExceptionInInitializerError', message: null }, exception);
  }
  return exception;
}

function findHandler({ method, index }: Frame, { type }: Throwable): number | undefined {
  return method.code?.handlers.find(
    ({ start, end, catchType }) => index >= start && index < end && (!catchType || type.inherits(catchType)),
  )?.handler;
}

export function stackFrameOf({ classes }: Runtime, { method, index }: TracedCall): StackFrame {
  const offset = method.offsetOf(index);
  const name = classes.symbolName(method.owner.name, method.declaration);
  return { function: name, address: method.address + offset, offset };
}

export function uncaught(runtime: Runtime, exception: Throwable): Fault {
  if (!exception.state) throw new Failure('bad-instruction', `${exception.type.javaName} cannot be thrown`);
  const causes = new Set([exception]);
  for (const { state } of causes) if (state.cause) causes.add(state.cause);
  const origin = exception.type.name === 'java/lang/ExceptionInInitializerError' ? exception.state.cause : undefined;
  const { type, state } = origin ?? exception;
  const row = FAULT_KINDS.find(
    ([name, , message]) => type.inherits(`java/lang/${name}`) && (!message || message === state.message?.state),
  );
  const { dataMemory } = runtime.options;
  const address = dataMemory && state.missed?.element === 'B' && state.missed.index + dataMemory.firstAddress;
  return {
    kind: row?.[1] ?? 'uncaught-exception',
    message:
      typeof address === 'number'
        ? `access to unmapped address 0x${(address >>> 0).toString(16)}`
        : [...causes].map((each) => describeThrowable(each)).join(', caused by '),
    backtrace: state.trace.map((call) => stackFrameOf(runtime, call)),
  };
}
