// What the outside can see of a run in the interpreter, and whether an optimised run is a legal version of another.
import { type InterpreterMemory, interpret, type MemoryAccess, type Module, sizeOf, Type } from '@callframe/ir';
import { ARRAY } from './values.ts';

export interface Behaviour {
  /** The calls of imports and the volatile accesses in order, then how the run ended. */
  readonly events: readonly string[];
  /** Each unit that another thread could also write, named by the number of calls of imports before the write. */
  readonly writes: ReadonlySet<string>;
  readonly hasEnded: boolean;
}

export function behaviourOf(module: Module, input: bigint, maxSteps: number): Behaviour {
  const events: string[] = [];
  const writes = new Set<string>();
  const arraySize = module.layout ? sizeOf(module.layout, ARRAY) : 0;
  let calls = 0;
  let sharedSlot: bigint | undefined;

  const observe = ([address, value]: bigint[], memory: InterpreterMemory): bigint => {
    let hash = 0;
    for (const unit of memory.view(address, arraySize)) hash = (Math.imul(hash, 31) + unit) | 0;
    events.push(`observe(array with hash ${hash}, ${value})`);
    memory.store(Type.I16, address, BigInt(++calls));
    return value + 1n;
  };
  const share = ([address]: bigint[]): undefined => {
    sharedSlot = address;
    calls++;
  };
  const onAccess = ({ address, units, isWrite, isVolatile, global }: MemoryAccess, memory: InterpreterMemory): void => {
    if (isVolatile) events.push(`volatile ${isWrite ? 'write' : 'read'} of ${memory.view(address, units).join()}`);
    // Legalisation passes further results through globals of its own.
    if (!isWrite || global?.symbol.startsWith('__')) return;
    const offset = global?.addend ?? (sharedSlot === undefined ? -1 : Number(address - sharedSlot));
    if (offset < 0 || offset >= arraySize) return;
    const object = `after call ${calls}: ${global?.symbol ?? 'the shared slot'} + `;
    for (let unit = 0; unit < units; unit++) writes.add(object + (offset + unit));
  };

  const options = { externals: { observe, share }, onAccess, maxSteps, stackSize: 2 ** 14 };
  const outcome = interpret(module, 'main', [0n, input, 0n], options);
  events.push(outcome.kind === 'return' ? `return ${outcome.value}` : outcome.message);
  return { events, writes, hasEnded: outcome.kind === 'return' || outcome.message !== 'step limit' };
}

/** An optimised run must have the same events. It may drop or delay a write, but not add one. */
export function differenceOf(before: Behaviour, after: Behaviour): string | undefined {
  const index = before.events.findIndex((event, index) => event !== after.events[index]);
  if (index >= 0) return `event ${index} was '${before.events[index]}', and is now '${after.events[index]}'`;
  for (const write of after.writes) if (!before.writes.has(write)) return `a store is invented (${write})`;
  return undefined;
}
