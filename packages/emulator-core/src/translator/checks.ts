import { pageSize } from '../memory/layout.ts';
import { type Expression, Kind } from '../tree/expression.ts';
import { hasOffset } from '../tree/integers.ts';
import { Effect, Flow } from '../tree/operation.ts';
import { Slot } from '../tree/variables.ts';
import type { Block, CheckedRange, Region } from './region.ts';

/*
 * Decides which accesses need a check. Those at constant distances from one value share a check, made at the first of
 * them in a block: if it fails, the interpreter takes over there and finds the access at fault. What a block has checked
 * also holds in the blocks that only it leads to.
 */

/** An unknown value, identified by its value number `root`, plus a constant. */
interface Sum {
  readonly root: number;
  readonly offset: number;
}

interface Admitted {
  /** The address that `range` counts from. */
  readonly anchor: Sum;
  readonly range: CheckedRange;
  readonly block: Block;
}

interface Knowledge {
  /** What each variable holds, by slot. */
  readonly values: (Sum | undefined)[];
  readonly admitted: Admitted[];
}

/** The value number of the stack pointer on entry. Reads near it are checked as writes, so that one check serves both. */
const stackRoot = 0;

/** `isAlwaysAdmitted` says that a constant address needs no check. The caller drops the translation if that changes. */
export function planChecks(
  region: Region,
  stackPointer: number,
  isAlwaysAdmitted: (address: number, size: number, write: boolean) => boolean,
): void {
  const atEnd = new Map<Block, Knowledge>();
  let roots = stackRoot;

  function sumOf(value: Expression, { values }: Knowledge): Sum | undefined {
    const base = hasOffset(value) ? value.first : value;
    if (base.kind !== Kind.Variable) return undefined;
    const slot = base.value as number;
    const sum = values[slot] ?? { root: ++roots, offset: 0 };
    values[slot] = sum;
    if (base === value) return sum;
    const offset = sum.offset + Number(value.second.value);
    return Math.abs(offset) < 2 ** 31 ? { root: sum.root, offset } : undefined;
  }

  for (const block of region.blocks) {
    const inherited = block.predecessors.length === 1 && !block.isEntry ? atEnd.get(block.predecessors[0]) : undefined;
    const known: Knowledge = inherited
      ? { values: inherited.values.slice(), admitted: inherited.admitted.slice(-8) }
      : { values: new Array(Slot.End), admitted: [] };
    if (!inherited) known.values[stackPointer] = { root: stackRoot, offset: 0 };
    for (const { operation, checks } of block.steps) {
      for (const statement of operation.statements) {
        let range: CheckedRange | undefined;
        if (statement.effect === Effect.Assign) {
          known.values[statement.target.value as number] = sumOf(statement.value, known);
        } else if (statement.effect === Effect.Correction) {
          for (const output of statement.outputs) known.values[output.value as number] = undefined;
        } else if (statement.effect === Effect.Check) {
          const { value, size, write, when } = statement;
          const address = when ? undefined : sumOf(value, known);
          if (address) range = admit(address, size, write || address.root === stackRoot, known.admitted, block);
          else if (value.kind !== Kind.Constant || !isAlwaysAdmitted(addressOf(value), size, write))
            range = { low: 0, high: size, write };
        }
        checks.push(range);
      }
      for (const changed of operation.helper?.changes ?? []) known.values[changed.value as number] = undefined;
    }
    if (block.steps.at(-1)?.operation.flow !== Flow.Call) atEnd.set(block, known);
  }
}

function addressOf({ value }: Expression): number {
  return typeof value === 'bigint' ? Number(BigInt.asUintN(64, value)) : (value as number) >>> 0;
}

/** The range that a new check must cover, or nothing if an earlier one does, or can be widened to. */
function admit(
  address: Sum,
  size: number,
  write: boolean,
  admitted: Admitted[],
  block: Block,
): CheckedRange | undefined {
  for (const { anchor, range, block: owner } of admitted) {
    if (anchor.root !== address.root) continue;
    const low = address.offset - anchor.offset;
    const high = low + size;
    if (low >= range.low && high <= range.high && (range.write || !write)) return undefined;
    if (owner !== block || Math.max(high, range.high) - Math.min(low, range.low) > pageSize) continue;
    if (range.write === write || (write && low <= range.low && high >= range.high)) {
      range.low = Math.min(low, range.low);
      range.high = Math.max(high, range.high);
      range.write = write;
      return undefined;
    }
  }
  const range = { low: 0, high: size, write };
  admitted.push({ anchor: address, range, block });
  return range;
}
