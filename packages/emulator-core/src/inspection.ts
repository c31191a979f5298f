// Instructions and memory, as a viewer wants them.
import type { Instruction, MemoryRegion } from '@callframe/machine';
import { Access, type AddressSpace } from './memory/address-space.ts';
import { mappingsStart, pageSize, stackBottom } from './memory/layout.ts';
import type { Processor } from './processor/processor.ts';
import type { Symbols } from './processor/symbols.ts';
import type { Expression } from './tree/expression.ts';
import { Effect, type Operation } from './tree/operation.ts';

/** The registers of one bank that an operation reads before it writes them, and those that it writes. */
function usage({ statements, target, condition, helper }: Operation, bank: 'registers' | 'vectors'): [number, number] {
  const maskOf = (node: Expression | undefined): number => node?.[bank] ?? 0;
  let reads = maskOf(target);
  let writes = 0;
  for (const statement of statements) {
    reads |= maskOf(statement.value) & ~writes;
    if (statement.effect === Effect.Assign) writes |= maskOf(statement.target);
  }
  reads |= maskOf(condition) & ~writes;
  return [reads, helper?.changes.reduce((mask, changed) => mask | maskOf(changed), writes) ?? writes];
}

export function describeOperation(operation: Operation, cpu: Processor, symbols: Symbols): Instruction {
  const { registerNames, vectorNames } = cpu.architecture;
  const [general, vectors] = [usage(operation, 'registers'), usage(operation, 'vectors')];
  const [reads, writes] = [0, 1].map((part) => [
    ...registerNames.filter((_, number) => general[part] & (1 << number)),
    ...vectorNames.filter((_, number) => vectors[part] & (1 << number)),
  ]);
  const { directTarget, address, next } = operation;
  const { function: name, offset } = directTarget === undefined ? {} : symbols.frameAt(directTarget);
  const { text, effect, ignoresDestination, others } = cpu.describe(operation);
  return {
    text: name === undefined ? text : text.replace(/\S+$/, () => (offset ? `${name}+${offset}` : name)),
    size: next - address,
    effect,
    reads: [...reads.filter((each) => !(ignoresDestination && writes.includes(each))), ...(others?.reads ?? [])],
    writes: [...writes, ...(others?.writes ?? [])],
  };
}

export function mapMemory(memory: AddressSpace, heapStart: number): MemoryRegion[] {
  const regions: { name: string; address: number; size: number }[] = [];
  memory.forEachMapped((page) => {
    const address = page * pageSize;
    const access = memory.accessAt(address);
    if (access === Access.None) return;
    const inProgram = access & Access.Execute ? 'code' : access & Access.Write ? 'data' : 'constants';
    const beyond = address >= stackBottom ? 'stack' : address >= mappingsStart ? 'mapping' : 'heap';
    const name = address < heapStart ? inProgram : beyond;
    const last = regions.at(-1);
    if (last?.name === name && last.address + last.size === address) last.size += pageSize;
    else regions.push({ name, address, size: pageSize });
  });
  return regions;
}
