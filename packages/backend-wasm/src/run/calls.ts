// The part of WASI preview 1 that a C library needs, over a `Host`. Every other call gives ENOSYS.
import { type FileError, fillRandom, type MachineOptions } from '@callframe/machine';
import { extensionCalls } from './extension.ts';
import { descriptorCalls, pathCalls } from './file-calls.ts';
import { type Calls, Failure, type Guest, type Outcome } from './guest.ts';

/** Thrown by `proc_exit`, through the module. */
export class Exit {
  constructor(readonly status: number) {}
}

/** WASI numbers its errors in this order, from 1. */
const ERRORS = `E2BIG EACCES EADDRINUSE EADDRNOTAVAIL EAFNOSUPPORT EAGAIN EALREADY EBADF EBADMSG EBUSY ECANCELED ECHILD
  ECONNABORTED ECONNREFUSED ECONNRESET EDEADLK EDESTADDRREQ EDOM EDQUOT EEXIST EFAULT EFBIG EHOSTUNREACH EIDRM EILSEQ
  EINPROGRESS EINTR EINVAL EIO EISCONN EISDIR ELOOP EMFILE EMLINK EMSGSIZE EMULTIHOP ENAMETOOLONG ENETDOWN ENETRESET
  ENETUNREACH ENFILE ENOBUFS ENODEV ENOENT ENOEXEC ENOLCK ENOLINK ENOMEM ENOMSG ENOPROTOOPT ENOSPC ENOSYS ENOTCONN
  ENOTDIR ENOTEMPTY ENOTRECOVERABLE ENOTSOCK ENOTSUP ENOTTY ENXIO EOVERFLOW EOWNERDEAD EPERM EPIPE EPROTO
  EPROTONOSUPPORT EPROTOTYPE ERANGE EROFS ESPIPE ESRCH ESTALE ETIMEDOUT ETXTBSY EXDEV`.split(/\s+/);

const numberOf = (error: FileError): number => ERRORS.indexOf(error) + 1 || numberOf('EIO');

/** The two calls that give a list of strings: one for its sizes, one for its content. */
function stringCalls(guest: Guest, name: string, texts: readonly string[]): Calls {
  const encoded = texts.map((text) => new TextEncoder().encode(`${text}\0`));
  const total = encoded.reduce((sum, { length }) => sum + length, 0);
  return {
    [`${name}_sizes_get`]: (count: number, size: number) => guest.put(count, texts.length) ?? guest.put(size, total),
    [`${name}_get`]: (list: number, start: number): undefined => {
      let address = start;
      for (const [index, bytes] of encoded.entries()) {
        guest.put(list + 4 * index, address);
        guest.bytes(address, bytes.length).set(bytes);
        address += bytes.length;
      }
    },
  };
}

const SUBSCRIPTION_SIZE = 48;
const EVENT_SIZE = 32;
const EVENTS = { clock: 0, readable: 1 };
/** How often, in milliseconds, a wait for input looks again. */
const INPUT_INTERVAL = 5;

/** `poll_oneoff`: waits for the first of some timeouts and descriptors. `clock` gives a clock's milliseconds. */
function poll(guest: Guest, clock: (id: number) => number, list: number, events: number, count: number): number {
  const subscriptions = Array.from({ length: count }, (_, index) => {
    const view = guest.record(list + SUBSCRIPTION_SIZE * index, SUBSCRIPTION_SIZE);
    const [kind, subject, isAbsolute] = [view.getUint8(8), view.getUint32(16, true), view.getUint16(40, true) & 1];
    const timeout = Number(view.getBigUint64(24, true)) / 1e6 - (isAbsolute ? clock(subject) : 0);
    return {
      label: view.getBigInt64(0, true),
      kind,
      subject,
      end: kind === EVENTS.clock ? guest.now() + timeout : Infinity,
    };
  });
  for (;;) {
    const now = guest.now();
    const ready = subscriptions.filter(({ kind, subject, end }) =>
      kind === EVENTS.clock ? now >= end : kind !== EVENTS.readable || guest.handle(subject).canRead(),
    );
    for (const [index, { label, kind }] of ready.entries()) {
      guest.bytes(events + EVENT_SIZE * index, EVENT_SIZE).fill(0)[10] = kind;
      guest.put(events + EVENT_SIZE * index, label);
    }
    if (ready.length > 0) return ready.length;
    const waits = subscriptions.map(({ kind, end }) => (kind === EVENTS.clock ? end - now : INPUT_INTERVAL));
    guest.sleep(Math.max(Math.min(...waits), 0.001));
  }
}

function processCalls(guest: Guest, { arguments: commandLine = ['program'], environment }: MachineOptions): Calls {
  const variables = Object.entries({ ...environment, PWD: guest.files.workingDirectory });
  const started = guest.now();
  const clock = (id: number): number => guest.now() - (id === 0 ? 0 : started);
  return {
    ...stringCalls(guest, 'args', commandLine),
    ...stringCalls(
      guest,
      'environ',
      variables.map(([name, value]) => `${name}=${value}`),
    ),
    proc_exit: (status: number) => {
      throw new Exit(status);
    },
    random_get: (address: number, length: number) => void fillRandom(guest.host, guest.bytes(address, length)),
    clock_time_get: (id: number, _precision: bigint, result: number) =>
      guest.put(result, BigInt(Math.round(clock(id) * 1e6))),
    poll_oneoff: (list: number, events: number, count: number, result: number) =>
      count === 0 ? 'EINVAL' : guest.put(result, poll(guest, clock, list, events, count)),
  };
}

/** What to give a module as `wasi_snapshot_preview1`. */
export function wasiCalls(guest: Guest, options: MachineOptions): WebAssembly.ModuleImports {
  const calls = {
    ...processCalls(guest, options),
    ...descriptorCalls(guest),
    ...pathCalls(guest),
    ...extensionCalls(guest),
  };
  const imported = (call: Calls[string] = (): Outcome => 'ENOSYS') => {
    return (...values: never[]): number => {
      try {
        const error = call(...values);
        return error ? numberOf(error) : 0;
      } catch (thrown) {
        if (thrown instanceof Failure) return numberOf(thrown.error);
        throw thrown;
      }
    };
  };
  return new Proxy({}, { get: (_, name: string) => imported(calls[name]) });
}
