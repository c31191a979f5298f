import { Access, type Processor as Cpu, type Extent, type JumpTable, offsetOf } from '@callframe/emulator-core';
import type { Operation as AnyOperation } from '@callframe/emulator-core/tree';
import {
  type DecodedInstruction,
  type Memory,
  Mnemonic,
  type Operand,
  Register,
  registerNumber,
} from '@callframe/isa-x86';
import { immediateValue, isMemory } from './semantics/builder.ts';

/*
 * Guesses where indirect jumps go, from the shapes that compilers give to `switch` and to computed `goto`.
 */

type Operation = AnyOperation<DecodedInstruction>;

/** The tables that hold whole addresses, as opposed to distances. */
const absoluteTables = new WeakSet<JumpTable>();

const lookBehind = 10;
const longestTable = 1024;

export function guessJumpTables(
  jumps: readonly Operation[],
  operations: ReadonlyMap<number, Operation>,
  tables: Map<Operation, JumpTable>,
  extent: Extent,
  { memory, wordSize }: Cpu,
): void {
  const endingAt = new Map(Array.from(operations.values(), (operation) => [operation.next, operation]));
  const constants = [...operations.values()].flatMap((operation) => addressConstant(operation, endingAt) ?? []);
  const known = new Map(Array.from(tables.values(), (table) => [table.address, table]));

  function read(address: number, origin: number, count: number): JumpTable | undefined {
    const size = origin === 0 ? wordSize : 4;
    const targets = new Set<number>();
    for (let at = address; at < address + count * size && memory.allows(at, size, Access.Read); at += size) {
      const target = (origin + memory.view.getInt32(offsetOf(at), true)) >>> 0;
      if (target < extent.start || target >= extent.end) break;
      if (at > address && constants.some(({ value }) => value === at)) break;
      targets.add(target);
    }
    const table = { address, targets: [...targets] };
    if (origin === 0) absoluteTables.add(table);
    return targets.size > 1 ? table : undefined;
  }

  function guess(jump: Operation): JumpTable | undefined {
    const recent = [jump];
    for (
      let before = endingAt.get(jump.address);
      before && recent.length < lookBehind;
      before = endingAt.get(before.address)
    ) {
      if (before.target && !before.condition) break;
      recent.push(before);
    }
    const count = boundIn(recent) ?? longestTable;
    for (const operation of recent) {
      const operand = operation.instruction.operands.find(isMemory);
      for (const base of operand ? basesOf(operand, operation, constants) : []) {
        const address = (base + (operand?.displacement ?? 0)) >>> 0;
        const table =
          known.get(address) ?? read(address, 0, count) ?? read(address, address, count) ?? read(address, base, count);
        if (table) return table;
      }
    }
    // Each computed `goto` of an interpreter uses the same table, whose address may come from anywhere.
    return [...known.values()].find((table) => absoluteTables.has(table));
  }

  for (const jump of jumps) {
    const table = guess(jump);
    if (!table) continue;
    known.set(table.address, table);
    tables.set(jump, table);
  }
}

/**
 * An address that the region puts in a register. The address of the global offset table may be copied to any other
 * register.
 */
interface AddressConstant {
  readonly register: Operand | undefined;
  readonly value: number;
  /** The address of the instruction that makes it. */
  readonly at: number;
}

function addressConstant(operation: Operation, endingAt: ReadonlyMap<number, Operation>): AddressConstant | undefined {
  const { mnemonic, operands } = operation.instruction;
  const [register, source] = operands;
  if (mnemonic === Mnemonic.Lea && isMemory(source) && source.base === Register.Rip) {
    return { register, value: operation.next + source.displacement, at: operation.address };
  }
  if (mnemonic === Mnemonic.Add && endingAt.get(operation.address)?.instruction.mnemonic === Mnemonic.Call) {
    const offset = immediateValue(source);
    return offset > 0xfff
      ? { register: undefined, value: operation.address + offset, at: operation.address }
      : undefined;
  }
  return undefined;
}

function basesOf({ base }: Memory, operation: Operation, constants: readonly AddressConstant[]): number[] {
  if (base === Register.Rip) return [operation.next];
  const fitting = constants.filter(
    ({ register }) =>
      register === undefined ||
      (base !== Register.None && registerNumber(register as Register) === registerNumber(base)),
  );
  // The nearest constant before the use is the likeliest.
  const distance = ({ at }: AddressConstant): number => (operation.address - at) >>> 0;
  return [...fitting.toSorted((first, second) => distance(first) - distance(second)).map(({ value }) => value), 0];
}

/** The number of cases that `cmp` and `ja` allow. */
function boundIn(recent: readonly Operation[]): number | undefined {
  const branch = recent.findIndex(({ instruction }) => instruction.mnemonic === Mnemonic.Ja);
  const comparison = recent[branch + 1]?.instruction;
  if (branch < 0 || comparison?.mnemonic !== Mnemonic.Cmp) return undefined;
  const largest = immediateValue(comparison.operands[1]);
  return largest > 0 && largest < longestTable ? largest + 1 : undefined;
}
