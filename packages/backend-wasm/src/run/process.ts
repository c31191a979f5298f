import {
  type CodeSymbol,
  type Fault,
  type FaultKind,
  LoadError,
  type MachineOptions,
  MemoryHost,
  type Process,
  type StackFrame,
  type Stop,
} from '@callframe/machine';
import { FIRST_ADDRESS, STACK_POINTER_EXPORT, WASI_MODULE } from '../program/memory-map.ts';
import { Exit, wasiCalls } from './calls.ts';
import { Guest } from './guest.ts';

/** Engines tell traps apart only by the text of their messages. */
const TRAPS: readonly (readonly [RegExp, FaultKind])[] = [
  [/call stack|recursion/i, 'stack-overflow'],
  [/by zero/i, 'division-by-zero'],
  [/unrepresentable|overflow/i, 'arithmetic-overflow'],
  [/unreachable/i, 'abort'],
];

/**
 * Loads a WASI command for the engine that this code runs on. It sees only what the host grants. The engine cannot be
 * paused, so `run` goes on to the end, and counts no steps.
 */
export async function loadWasi(bytes: Uint8Array, given: Partial<MachineOptions> = {}): Promise<Process> {
  const options = { ...given, host: given.host ?? new MemoryHost() };
  if (options.memoryLimit !== undefined) throw new LoadError('the memory of a WebAssembly module cannot be limited');
  const guest = new Guest(options.host, () => exports.memory as WebAssembly.Memory);
  const calls = wasiCalls(guest, options);
  const { exports } = await WebAssembly.instantiate(new Uint8Array(bytes), { [WASI_MODULE]: calls }).then(
    ({ instance }) => instance,
    (error: Error) => Promise.reject(new LoadError(error.message)),
  );
  const start = exports._start;
  if (typeof start !== 'function') throw new LoadError('the module is not a WASI command: it has no _start');

  const finish = (): Stop => {
    try {
      start();
      return { kind: 'exit', status: 0 };
    } catch (thrown) {
      if (thrown instanceof Exit) return { kind: 'exit', status: thrown.status };
      const stackPointer = (exports[STACK_POINTER_EXPORT] as WebAssembly.Global | undefined)?.value;
      return { kind: 'fault', fault: faultOf(thrown, stackPointer < FIRST_ADDRESS, options.symbols ?? []) };
    } finally {
      // This also releases the program's locks.
      for (const handle of guest.handles.values()) handle.close();
    }
  };
  let stop: Stop | undefined;
  return {
    steps: 0,
    run: () => (stop ??= finish()),
    backtrace: () => (stop?.kind === 'fault' ? [...stop.fault.backtrace] : []),
  };
}

function faultOf(thrown: unknown, hasOverflowed: boolean, symbols: readonly CodeSymbol[]): Fault {
  if (!(thrown instanceof Error))
    return { kind: 'uncaught-exception', message: 'a long jump to a function that has returned', backtrace: [] };
  const backtrace = [...(thrown.stack ?? '').matchAll(/(?:at (\S+) \()?\S*wasm-function\[\d+\]:(0x\w+)/g)].map(
    ([, name, digits]): StackFrame => {
      const address = Number(digits);
      const symbol = symbols.find((each) => address >= each.address && address < each.address + each.size);
      return { function: symbol?.name ?? name, address, offset: symbol && address - symbol.address };
    },
  );
  const kind = TRAPS.find(([words]) => words.test(thrown.message))?.[1] ?? 'bad-address';
  return { kind: hasOverflowed ? 'stack-overflow' : kind, message: thrown.message, backtrace };
}
