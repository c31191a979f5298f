// Instructions and memory, as a viewer wants them.
import { formatInstruction, generalRegister, Mnemonic, type Mode, registerName } from '@callframe/isa-x86';
import type { Instruction, MemoryRegion } from '@callframe/machine';
import { Access, type AddressSpace } from './processor/address-space.ts';
import { mappingsStart, pageSize, stackBottom, stackTop } from './processor/layout.ts';
import type { Symbols } from './processor/symbols.ts';
import { directTarget } from './translator/discover.ts';
import { Effect, Flow, type Operation } from './tree/operation.ts';
import { Slot } from './tree/variables.ts';

function namesIn(mask: number, mode: Mode): string[] {
  return [...new Array(32).keys()]
    .filter((slot) => mask & (1 << slot))
    .map((slot) =>
      slot < Slot.FirstVector ? registerName(generalRegister(slot, mode / 8)) : `xmm${slot - Slot.FirstVector}`,
    );
}

function effectOf({ flow, instruction }: Operation): Instruction['effect'] {
  if (flow === Flow.Call || flow === Flow.Return) return flow === Flow.Call ? 'call' : 'return';
  const name = Mnemonic[instruction.mnemonic];
  if (/^(Mov|Push|Pop$|Leave|Pinsrw)/.test(name)) return 'copy';
  return /^(And|Or)$/.test(name) ? 'mask' : 'other';
}

export function describeOperation(operation: Operation, mode: Mode, symbols: Symbols): Instruction {
  const { instruction, statements, target, routine } = operation;
  let reads = target?.registers ?? 0;
  let writes = routine?.changes.reduce((mask, { registers }) => mask | registers, 0) ?? 0;
  for (const statement of statements) {
    reads |= statement.value.registers & ~writes;
    if (statement.effect === Effect.Assign) writes |= statement.target.registers;
  }
  const destination = directTarget(operation);
  const { function: name, offset } = destination === undefined ? {} : symbols.frameAt(destination);
  const text = formatInstruction(instruction, mode);
  return {
    text: name === undefined ? text : text.replace(/\S+$/, () => (offset ? `${name}+${offset}` : name)),
    size: instruction.length,
    effect: effectOf(operation),
    reads: namesIn(reads, mode),
    writes: namesIn(writes, mode),
  };
}

/** Whether an instruction reads the one place in memory that it writes, as `add [x], 1` does. */
export function updatesMemory(operation: Operation): boolean {
  const isPlainStore = /^(Set|F|Stos|Stmxcsr|Enter|Maskmov|Call|Syscall|Int)/.test(
    Mnemonic[operation.instruction.mnemonic],
  );
  return !isPlainStore && effectOf(operation) !== 'copy';
}

export function mapMemory(memory: AddressSpace, heapStart: number): MemoryRegion[] {
  const regions: { name: string; address: number; size: number }[] = [];
  for (let address = 0; address < stackTop; address += pageSize) {
    const access = memory.accessAt(address);
    if (access === Access.None) continue;
    const inProgram = access & Access.Execute ? 'code' : access & Access.Write ? 'data' : 'constants';
    const beyond = address >= stackBottom ? 'stack' : address >= mappingsStart ? 'mapping' : 'heap';
    const name = address < heapStart ? inProgram : beyond;
    const last = regions.at(-1);
    if (last?.name === name && last.address + last.size === address) last.size += pageSize;
    else regions.push({ name, address, size: pageSize });
  }
  return regions;
}
