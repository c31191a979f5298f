import type { AddressRange, MemoryAccess, SystemCall, Unhook } from '@callframe/machine';
import type { Engine, Interceptor } from '../engine.ts';
import { interpret } from '../interpreter/evaluate.ts';
import { pageSize, stackTop } from '../memory/layout.ts';
import type { Extent, Processor } from '../processor/processor.ts';
import { Flow, type Operation } from '../tree/operation.ts';

/*
 * Only the interpreter calls hooks. The translator leaves out the instructions that have one, and a page with a memory
 * hook fails translated code's check of every access, so that the interpreter takes just that instruction.
 */

interface RangeHook<Event> extends Extent {
  readonly hook: (event: Event) => void;
}

interface CallHook {
  /** The function's code. */
  readonly extent: Extent;
  /** Gives true if it has returned from the function. */
  readonly hook: () => boolean;
}

function extentOf({ start, end }: AddressRange): Extent {
  const extent = { start: Number(start), end: Math.min(Number(end), stackTop) };
  if (!(extent.start >= 0 && Number(end) >= extent.start))
    throw new RangeError('a range needs a start and an end, in that order');
  return extent;
}

/** The hooks on one machine. Each list is replaced rather than changed, so that a hook may add and remove others. */
export class Hooks implements Interceptor {
  private onInstruction: readonly RangeHook<number>[] = [];
  private onMemory: readonly RangeHook<MemoryAccess>[] = [];
  private onCall: readonly CallHook[] = [];
  private onSystemCall: readonly ((call: SystemCall) => number | bigint | undefined)[] = [];
  /** Where hooks last ran. An instruction that is paused, or waits for input, starts again without them. */
  private last = { steps: -1, address: -1 };
  /** The hooked accesses of the instruction that is being interpreted, if one is. */
  private accesses: MemoryAccess[] | undefined;
  private operation: Operation | undefined;

  constructor(
    private readonly cpu: Processor,
    private readonly engine: Engine,
  ) {}

  addInstructionHook(hook: (address: number) => void, range: AddressRange = { start: 0, end: stackTop }): Unhook {
    const entry = { ...extentOf(range), hook };
    return this.install(
      () => (this.onInstruction = [...this.onInstruction, entry]),
      () => (this.onInstruction = this.onInstruction.filter((each) => each !== entry)),
    );
  }

  addMemoryHook(hook: (access: MemoryAccess) => void, range: AddressRange): Unhook {
    const entry = { ...extentOf(range), hook };
    const change = (hooks: readonly RangeHook<MemoryAccess>[]): void => {
      this.onMemory = hooks;
      for (let page = Math.floor(entry.start / pageSize); page * pageSize < entry.end; page++)
        this.cpu.memory.setHooked(
          page,
          hooks.some(({ start, end }) => start < (page + 1) * pageSize && end > page * pageSize),
        );
    };
    return this.install(
      () => change([...this.onMemory, entry]),
      () => change(this.onMemory.filter((each) => each !== entry)),
    );
  }

  addCallHook(entry: CallHook): Unhook {
    return this.install(
      () => (this.onCall = [...this.onCall, entry]),
      () => (this.onCall = this.onCall.filter((each) => each !== entry)),
    );
  }

  /** System calls are always interpreted, so these change nothing in the engine. */
  addSystemCallHook(hook: (call: SystemCall) => number | bigint | undefined): Unhook {
    const entry = (call: SystemCall): number | bigint | undefined => hook(call);
    this.onSystemCall = [...this.onSystemCall, entry];
    return () => {
      this.onSystemCall = this.onSystemCall.filter((each) => each !== entry);
    };
  }

  /** The first hook's answer to a system call, if any has one. */
  answer(describe: () => SystemCall): number | bigint | undefined {
    for (const hook of this.onSystemCall) {
      const result = this.outside(() => hook(describe()));
      if (typeof result === 'number' || typeof result === 'bigint') return result;
    }
    return undefined;
  }

  /** Call it when the machine goes back in time, so that hooks run again. */
  forget(): void {
    this.last = { steps: -1, address: -1 };
  }

  /** A jump to a hooked function is interpreted too, so that `before` can tell a loop from a tail call. */
  covers({ address, flow, directTarget }: Operation): boolean {
    const jumpTarget = flow === Flow.Call ? undefined : directTarget;
    return (
      this.onInstruction.some(({ start, end }) => address >= start && address < end) ||
      this.onCall.some(({ extent }) => extent.start === address || extent.start === jumpTarget)
    );
  }

  before({ address }: Operation, previous: Operation | undefined): boolean {
    const { cpu } = this;
    if (this.last.steps === cpu.steps && this.last.address === address) return true;
    for (const { extent, hook } of this.onCall) {
      const loops =
        previous &&
        previous.flow !== Flow.Call &&
        previous.directTarget === address &&
        previous.address >= extent.start &&
        previous.address < extent.end;
      if (extent.start !== address || loops || !hook()) continue;
      // The return counts as an instruction, so that a budget bounds any run.
      cpu.steps++;
      return false;
    }
    for (const { start, end, hook } of this.onInstruction) if (address >= start && address < end) hook(address);
    this.last = { steps: cpu.steps, address };
    return cpu.programCounter === address;
  }

  interpret(operation: Operation): number {
    if (this.onMemory.length === 0) return interpret(operation, this.cpu);
    const accesses: MemoryAccess[] = [];
    [this.accesses, this.operation] = [accesses, operation];
    try {
      const next = interpret(operation, this.cpu);
      this.accesses = undefined;
      for (const access of accesses) if (access.kind === 'write') this.report(access);
      return next;
    } finally {
      this.accesses = undefined;
    }
  }

  accessing(address: number, size: number, write: boolean): void {
    const { accesses, operation } = this;
    if (!accesses || !operation) return;
    const kinds = !write
      ? ['read' as const]
      : this.cpu.describe(operation).updatesMemory
        ? (['read', 'write'] as const)
        : ['write' as const];
    for (const kind of kinds) {
      // An instruction that takes its slow path makes the same access a second time.
      const known = accesses
        .slice(-2)
        .some((each) => each.kind === kind && each.address === address && each.size === size);
      if (known) continue;
      accesses.push({ kind, address, size });
      if (kind === 'read') this.report({ kind, address, size });
    }
  }

  private report(access: MemoryAccess): void {
    for (const { start, end, hook } of this.onMemory)
      if (access.address < end && access.address + access.size > start) this.outside(() => hook(access));
  }

  /**
   * Runs a hook in the middle of an instruction, and keeps that instruction's temporaries safe from whatever the hook
   * does.
   */
  private outside<Result>(action: () => Result): Result {
    const { accesses, operation, cpu } = this;
    const temporaries = [...cpu.temporaries];
    this.accesses = undefined;
    try {
      return action();
    } finally {
      [this.accesses, this.operation] = [accesses, operation];
      Object.assign(cpu.temporaries, temporaries);
    }
  }

  private install(add: () => void, remove: () => void): Unhook {
    const apply = (change: () => void): void => {
      change();
      const isNeeded = this.onInstruction.length + this.onMemory.length + this.onCall.length > 0;
      this.engine.intercept(isNeeded ? this : undefined);
    };
    apply(add);
    return () => apply(remove);
  }
}
