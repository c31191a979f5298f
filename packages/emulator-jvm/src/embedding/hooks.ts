/* Every kind of hook is a function that the interpreter calls before the instructions in a range. */

import { parseMethodType } from '@callframe/isa-jvm';
import type { AddressRange, MemoryAccess, Unhook } from '@callframe/machine';
import type { Engine } from '../engine.ts';
import { ELEMENTS, type Primitive } from '../heap/objects.ts';
import type { Frame } from '../interpreter/frame.ts';
import type { FlatMemory } from './flat-memory.ts';

interface Hook {
  readonly start: number;
  readonly end: number;
  run(frame: Frame): void;
}

export class Hooks {
  isInHook = false;
  private hooks: readonly Hook[] = [];

  constructor(
    private readonly engine: Engine,
    private readonly memory: FlatMemory,
  ) {}

  onInstructions(run: Hook['run'], range?: AddressRange): Unhook {
    const hook = { start: Number(range?.start ?? 0), end: Number(range?.end ?? Number.POSITIVE_INFINITY), run };
    this.install([...this.hooks, hook]);
    return () => this.install(this.hooks.filter((each) => each !== hook));
  }

  /** Any method may touch the range, so all are interpreted. A write is reported before the instruction after it. */
  onMemory(hook: (access: MemoryAccess) => void, { start, end }: AddressRange): Unhook {
    let writes: MemoryAccess[] = [];
    return this.onInstructions((frame) => {
      const accesses = accessesOf(frame, this.memory).filter(
        ({ address, size }) => size > 0 && address < end && address + size > start && this.memory.view(address, size),
      );
      const due = [...writes, ...accesses.filter(({ kind }) => kind === 'read')];
      writes = accesses.filter(({ kind }) => kind === 'write');
      for (const access of due) hook(access);
    });
  }

  private install(hooks: readonly Hook[]): void {
    this.hooks = hooks;
    this.engine.translator.setHookedRanges(hooks.map(({ start, end }) => [start, end]));
    this.engine.beforeInstruction = hooks.length > 0 ? (frame) => this.runAll(frame) : undefined;
  }

  private runAll(frame: Frame): void {
    const { address } = frame;
    const wasInHook = this.isInHook;
    this.isInHook = true;
    try {
      for (const { start, end, run } of this.hooks) if (address >= start && address < end) run(frame);
    } finally {
      this.isInHook = wasInHook;
    }
  }
}

/** What a frame's next instruction will do to the memory, by the instructions and methods that compiled C uses. */
function accessesOf(frame: Frame, memory: FlatMemory): MemoryAccess[] {
  /** The array has `depth` slots above it on the operand stack, and the first of those is the index. */
  const access = (kind: MemoryAccess['kind'], depth: number, size: number): MemoryAccess[] =>
    frame.peek(depth) === memory.array
      ? [{ kind, address: frame.peek<number>(depth - 1) + memory.firstAddress, size }]
      : [];
  const instruction = frame.method.code?.instructions[frame.index];
  if (instruction?.mnemonic === 'baload') return access('read', 1, 1);
  if (instruction?.mnemonic === 'bastore') return access('write', 2, 1);
  if (instruction?.form !== 'member') return [];
  const { owner, name, descriptor } = instruction.member;
  if (owner === 'java/lang/invoke/VarHandle') {
    const { parameters, result, parameterSlots } = parseMethodType(descriptor);
    const { size } = ELEMENTS[(parameters[2] ?? result) as Primitive];
    return access(name === 'get' ? 'read' : 'write', parameterSlots - 1, size);
  }
  if (name === 'arraycopy') return [...access('read', 4, frame.peek()), ...access('write', 2, frame.peek())];
  const isFill = name === 'fill' && descriptor === '([BIIB)V';
  return isFill ? access('write', 3, frame.peek<number>(1) - frame.peek<number>(2)) : [];
}
