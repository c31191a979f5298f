// Guesses where indirect jumps go. Compilers give `switch` and computed `goto` one of two shapes:
//
//   ldrh w1, [table, index, lsl #1]             ldr x1, [table, index, lsl #3]
//   add  x1, origin, w1, sxth #2                br  x1
//   br   x1
//
// The table and the origin come from `adr`, or from `adrp` and `add`, which may have been moved out of a loop.

import { Access, type Extent, type JumpTable, offsetOf } from '@callframe/emulator-core';
import { type Operation as AnyOperation, Flow } from '@callframe/emulator-core/tree';
import {
  type Immediate,
  type Memory,
  type Operand,
  type Register,
  registerNumber,
  type Shift,
  targetOf,
} from '@callframe/isa-aarch64';
import type { AArch64Processor, Decoded } from './processor/processor.ts';
import { accessOf } from './semantics/memory.ts';

type Operation = AnyOperation<Decoded>;

const lookBehind = 16;
const longestTable = 1024;

/** An address that an instruction puts in a register. */
interface AddressConstant {
  readonly register: number;
  readonly value: number;
  readonly at: number;
}

/** How a table's entries become addresses. */
interface Entries {
  readonly size: number;
  readonly isSigned: boolean;
  readonly scale: number;
  readonly origin: number;
}

function numberOf(operand: Operand | undefined): number {
  return typeof operand === 'number' ? registerNumber(operand) : -1;
}

/** The constants that a register may hold at an address, the likeliest first: that is the nearest one before. */
function candidates(constants: readonly AddressConstant[], register: number, address: number): number[] {
  const distance = ({ at }: AddressConstant): number => (address - 4 - at) >>> 0;
  const fitting = constants.filter((each) => each.register === register);
  return fitting.sort((first, second) => distance(first) - distance(second)).map(({ value }) => value);
}

function addressConstants(operations: readonly Operation[]): AddressConstant[] {
  const madeBy = (mnemonic: string): AddressConstant[] =>
    operations
      .filter(({ instruction }) => instruction.mnemonic === mnemonic)
      .map(({ instruction, address }) => ({
        register: numberOf(instruction.operands[0]),
        value: targetOf(instruction, address) ?? 0,
        at: address,
      }));
  const pages = madeBy('adrp');
  const sums = operations.flatMap(({ instruction: { mnemonic, operands }, address }) => {
    const [target, source, addend] = operands;
    if (mnemonic !== 'add' || typeof addend !== 'object' || addend.kind !== 'immediate') return [];
    const [page] = candidates(pages, numberOf(source), address);
    return page === undefined ? [] : { register: numberOf(target), value: page + Number(addend.value), at: address };
  });
  return [...madeBy('adr'), ...sums];
}

/** The number of cases that `cmp` and an unsigned branch allow. */
function boundIn(recent: readonly Operation[]): number {
  const branch = recent.findIndex(({ instruction }) => /^b\.(hi|ls|cs|cc)$/.test(instruction.mnemonic));
  const comparison = recent.slice(branch).find(({ instruction }) => instruction.mnemonic === 'subs');
  const limit = comparison?.instruction.operands[2] as Immediate | undefined;
  if (branch < 0 || limit?.kind !== 'immediate') return longestTable;
  return Math.min(Number(limit.value) + Number(/hi|ls/.test(recent[branch].instruction.mnemonic)), longestTable);
}

export function guessJumpTables(
  jumps: readonly Operation[],
  operations: ReadonlyMap<number, Operation>,
  tables: Map<Operation, JumpTable>,
  extent: Extent,
  cpu: AArch64Processor,
): void {
  const all = [...operations.values()];
  const constants = addressConstants(all);
  const branchesTo = new Map(all.map((operation) => [operation.directTarget, operation]));
  const known = new Map(Array.from(tables.values(), (table) => [table.address, table]));

  /** The instructions on one path to a jump, last first. */
  function pathTo(jump: Operation): Operation[] {
    const recent: Operation[] = [];
    for (let at: Operation | undefined = jump; at && recent.length < lookBehind; ) {
      recent.push(at);
      const before = operations.get(at.address - 4);
      at = before && before.flow !== Flow.Jump && before.flow !== Flow.Return ? before : branchesTo.get(at.address);
    }
    return recent;
  }

  function read(address: number, count: number, { size, isSigned, scale, origin }: Entries): JumpTable | undefined {
    const targets = new Set<number>();
    for (let at = address; at < address + count * size && cpu.memory.allows(at, size, Access.Read); at += size) {
      const entry = BigInt[isSigned ? 'asIntN' : 'asUintN'](8 * size, cpu.state.getBigUint64(offsetOf(at), true));
      const target = origin + Number(entry) * scale;
      if (target < extent.start || target >= extent.end || target % 4 !== 0) break;
      if (at > address && constants.some(({ value }) => value === at)) break;
      targets.add(target);
    }
    return targets.size > 1 ? { address, targets: [...targets] } : undefined;
  }

  function guess(jump: Operation): JumpTable | undefined {
    const recent = pathTo(jump);
    const definition = (register: Operand, user: Operation): Operation | undefined =>
      recent
        .slice(recent.indexOf(user) + 1)
        .find(({ instruction }) => numberOf(instruction.operands[0]) === numberOf(register));
    const last = definition(jump.instruction.operands[0], jump);
    if (!last) return undefined;
    const isSum = last.instruction.mnemonic === 'add';
    const [, first, second, shift] = last.instruction.operands as [Register, Register, Register, Shift?];
    const isLoad = (operation: Operation | undefined): boolean =>
      operation?.instruction.mnemonic.startsWith('ldr') === true;
    const [base, entry] = isSum && isLoad(definition(second, last)) ? [first, second] : [second, first];
    const load = isSum ? definition(entry, last) : last;
    const [target, address] = (load?.instruction.operands ?? []) as [Register, Memory];
    if (!load || !isLoad(load) || address.index === undefined) return undefined;
    const { size, isSigned } = accessOf(load.instruction.mnemonic, target);
    const entries = {
      size,
      isSigned: isSigned || (isSum && shift?.operator[0] === 's'),
      scale: isSum ? 2 ** (shift?.amount ?? 0) : 1,
      origin: isSum ? (candidates(constants, numberOf(base), last.address)[0] ?? 0) : 0,
    };
    // A table of whole addresses is easy to recognise, so its own address may have come by way of any register.
    const others = size === 8 && !isSum ? constants.map(({ value }) => value) : [];
    for (const start of [...candidates(constants, numberOf(address.base), load.address), ...others]) {
      const table = known.get(start) ?? read(start, boundIn(recent), entries);
      if (table) return table;
    }
    return undefined;
  }

  for (const jump of jumps) {
    const table = guess(jump);
    if (!table) continue;
    known.set(table.address, table);
    tables.set(jump, table);
  }
}
