import { pageSize } from '../memory/layout.ts';
import { type Expression, Kind } from '../tree/expression.ts';
import { hasOffset } from '../tree/integers.ts';
import { Effect, Flow } from '../tree/operation.ts';
import { Slot } from '../tree/variables.ts';
import { type Assumption, Block, type CheckedRange, type Loop, type Region, type Step } from './region.ts';

/*
 * Decides which accesses need a check. Those at constant distances from one value share a check, made at the first of
 * them: if it fails, the interpreter takes over there and finds whether any access is at fault. A check that covers too
 * much is therefore never wrong, only slow where it fails.
 *
 * What has been checked on every path to a block holds in it. Control can also come from outside: from the dispatcher
 * to an entry, or back from a call. There the block's `assumptions` are checked again, from the registers' real values.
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

/** How far a check may be widened for an access that may not happen: about the size of a structure. */
const widestGuess = 512;

/** `isAlwaysAdmitted` says that a constant address needs no check. The caller drops the translation if that changes. */
export function planChecks(
  region: Region,
  stackPointer: number,
  isAlwaysAdmitted: (address: number, size: number, write: boolean) => boolean,
): void {
  new CheckPlanner(stackPointer, isAlwaysAdmitted).plan(region);
}

class CheckPlanner {
  /** By the position of the block. */
  private readonly atEnd: Knowledge[] = [];
  /** By value number: whether it is on the stack. Reads there are checked as writes, so that one check serves both. */
  private readonly isStack: boolean[] = [];
  private readonly changedInLoop = new Map<Loop, number>();

  constructor(
    private readonly stackPointer: number,
    private readonly isAlwaysAdmitted: (address: number, size: number, write: boolean) => boolean,
  ) {}

  plan({ blocks }: Region): void {
    const headers: [Block, Knowledge][] = [];
    for (const block of blocks) {
      const known = this.atStart(block);
      if (block.isEntry) block.assumptions = assumptionsIn(known);
      if (block.parent?.header === block) headers.push([block, this.keeping(known, 1 << this.stackPointer)]);
      this.atEnd.push(this.planBlock(block, known));
    }
    // A loop is taken to leave the stack pointer as it found it. If it may not, each turn checks.
    for (const [header, { values, admitted }] of headers) {
      header.checksAssumptions = header.predecessors.some(({ position }) => {
        const end = this.atEnd[position];
        const isSame = areEqual(end.values[this.stackPointer], values[this.stackPointer]);
        return admitted.some((each) => !isSame || !end.admitted.includes(each));
      });
    }
  }

  private atStart(block: Block): Knowledge {
    const { position, predecessors, parent } = block;
    const earlier = predecessors.filter((from) => from.position < position).map((from) => this.atEnd[from.position]);
    if (position === 0 || earlier.length === 0) return { values: [], admitted: [] };
    const [first] = earlier;
    const values = first.values.slice(0, Slot.FirstVector);
    let { admitted } = first;
    for (const other of earlier.slice(1)) {
      for (let slot = 0; slot < values.length; slot++)
        if (!areEqual(values[slot], other.values[slot])) values[slot] = undefined;
      admitted = admitted.filter((each) => other.admitted.includes(each));
    }
    if (parent?.header === block)
      return this.keeping({ values, admitted }, ~this.changedIn(parent) | (1 << this.stackPointer));
    return { values, admitted: admitted.filter(({ anchor }) => values.some((sum) => sum?.root === anchor.root)) };
  }

  /**
   * Keeps what has been checked through some registers, and forgets the rest. Their values are about to come from
   * elsewhere, so no two may stay related.
   */
  private keeping({ values, admitted }: Knowledge, registers: number): Knowledge {
    const kept: Knowledge = { values: [], admitted: [] };
    for (const slot of [this.stackPointer, ...values.keys()]) {
      const sum = values[slot];
      if (!sum || slot >= Slot.FirstVector || !(registers & (1 << slot))) continue;
      if (kept.values.some((other) => other?.root === sum.root)) continue;
      const checked = admitted.filter(({ anchor }) => anchor.root === sum.root);
      if (checked.length > 0) kept.values[slot] = sum;
      kept.admitted.push(...checked);
    }
    return kept;
  }

  /** The registers that a loop may change, or enter with other values than its header had. */
  private changedIn(loop: Loop): number {
    let changed = this.changedInLoop.get(loop);
    if (changed !== undefined) return changed;
    changed = 0;
    for (const item of loop.items) {
      const first = item instanceof Block ? item : item.header;
      if (first !== loop.header && first.predecessors.some((from) => !loop.contains(from))) changed = -1;
      if (item instanceof Block) for (const step of item.steps) changed |= registersChangedBy(step);
      else changed |= this.changedIn(item);
    }
    this.changedInLoop.set(loop, changed);
    return changed;
  }

  private planBlock(block: Block, known: Knowledge): Knowledge {
    const { stackPointer } = this;
    const { values } = known;
    let stackBeforeStep: Sum | undefined;
    for (const { operation, checks } of block.steps) {
      values[stackPointer] ??= this.newValue(true);
      stackBeforeStep = values[stackPointer];
      for (const statement of operation.statements) {
        let range: CheckedRange | undefined;
        if (statement.effect === Effect.Assign) {
          values[statement.target.value as number] = this.sumOf(statement.value, known);
        } else if (statement.effect === Effect.Correction) {
          for (const output of statement.outputs) values[output.value as number] = undefined;
        } else if (statement.effect === Effect.Check) {
          const { value, size, write, when } = statement;
          const address = when ? undefined : this.sumOf(value, known);
          if (address) range = this.admit(address, size, write, known.admitted, block);
          else if (value.kind !== Kind.Constant || !this.isAlwaysAdmitted(addressOf(value), size, write))
            range = { low: 0, high: size, write };
        }
        checks.push(range);
      }
      if (operation.helper) for (const changed of operation.helper.changes) values[changed.value as number] = undefined;
    }
    if (block.steps.at(-1)?.operation.flow !== Flow.Call) return known;
    values[stackPointer] = stackBeforeStep;
    const afterCall = this.keeping(known, 1 << stackPointer);
    block.assumptionsAfterCall = assumptionsIn(afterCall);
    return afterCall;
  }

  private newValue(isStack: boolean): Sum {
    return { root: this.isStack.push(isStack) - 1, offset: 0 };
  }

  private sumOf(value: Expression, { values }: Knowledge): Sum | undefined {
    const base = hasOffset(value) ? value.first : value;
    if (base.kind !== Kind.Variable) return undefined;
    const slot = base.value as number;
    const sum = values[slot] ?? this.newValue(false);
    values[slot] = sum;
    if (base === value) return sum;
    const offset = sum.offset + Number(value.second.value);
    return Math.abs(offset) < 2 ** 31 ? { root: sum.root, offset } : undefined;
  }

  /** The range that a new check must cover, or nothing if an earlier one does, or can be widened to. */
  private admit(
    address: Sum,
    size: number,
    isWrite: boolean,
    admitted: Admitted[],
    block: Block,
  ): CheckedRange | undefined {
    const isStack = this.isStack[address.root];
    const write = isWrite || isStack;
    for (const { anchor, range, block: owner } of admitted) {
      if (anchor.root !== address.root) continue;
      const start = address.offset - anchor.offset;
      const [low, high] = [Math.min(start, range.low), Math.max(start + size, range.high)];
      if (low === range.low && high === range.high && (range.write || !write)) return undefined;
      const isSure = owner === block && (range.write === write || (write && high - low === size));
      // What is written on only some paths may be read-only on the others.
      if (write && !range.write && owner !== block) continue;
      if (high - low > (isSure || isStack ? pageSize : widestGuess)) continue;
      range.low = low;
      range.high = high;
      range.write ||= write;
      return undefined;
    }
    const range = { low: 0, high: size, write };
    admitted.push({ anchor: address, range, block });
    return range;
  }
}

function areEqual(left: Sum | undefined, right: Sum | undefined): boolean {
  return left?.root === right?.root && left?.offset === right?.offset;
}

function registersChangedBy({ operation: { flow, statements, helper } }: Step): number {
  let changed = flow === Flow.Call ? -1 : 0;
  for (const statement of statements) if (statement.effect === Effect.Assign) changed |= statement.target.registers;
  return helper ? helper.changes.reduce((all, { registers }) => all | registers, changed) : changed;
}

function assumptionsIn({ values, admitted }: Knowledge): Assumption[] {
  return admitted.map(({ anchor, range }) => {
    const register = values.findIndex((sum) => sum?.root === anchor.root);
    return { register, distance: anchor.offset - (values[register]?.offset ?? 0), range };
  });
}

function addressOf({ value }: Expression): number {
  return typeof value === 'bigint' ? Number(BigInt.asUintN(64, value)) : (value as number) >>> 0;
}
