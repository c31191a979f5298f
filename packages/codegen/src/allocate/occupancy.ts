import { intTable } from '@callframe/ir/graph';
import { Access, FIRST_VIRTUAL, type Register } from '../machine-code.ts';
import { ChangedRegisters } from '../register-file.ts';
import type { Interval } from './bundles.ts';
import type { Numbering } from './numbering.ts';
import type { Ranges } from './ranges.ts';

/** The index of the lowest bit that is set. */
function lowestBit(mask: number): number {
  return 31 - Math.clz32(mask & -mask);
}

/** For each register, a row with one bit for each position. Shift counts are taken modulo 32, so `-1 << from` needs no mask. */
export class BitMatrix {
  private readonly bits: Int32Array;
  private readonly rowLength: number;

  constructor(rows: number, positions: number) {
    this.rowLength = (positions >> 5) + 1;
    this.bits = intTable(rows * this.rowLength);
  }

  mark(row: number, from: number, to: number, busy: boolean): void {
    const base = row * this.rowLength;
    const last = (to - 1) >> 5;
    let mask = -1 << from;
    for (let word = from >> 5; word <= last; word++) {
      if (word === last) mask &= -1 >>> -to;
      if (busy) this.bits[base + word] |= mask;
      else this.bits[base + word] &= ~mask;
      mask = -1;
    }
  }

  /** The first busy position in a stretch, or -1. */
  firstBusy(row: number, from: number, to: number): number {
    const base = row * this.rowLength;
    const last = (to - 1) >> 5;
    let mask = -1 << from;
    for (let word = from >> 5; word <= last; word++) {
      const busy = this.bits[base + word] & mask;
      if (busy !== 0) {
        const position = (word << 5) + lowestBit(busy);
        return position < to ? position : -1;
      }
      mask = -1;
    }
    return -1;
  }

  isFree(row: number, ranges: Ranges): boolean {
    for (let index = 0; index < ranges.length; index += 2) {
      if (this.firstBusy(row, ranges[index], ranges[index + 1]) >= 0) return false;
    }
    return true;
  }
}

/** Who holds each machine register at each position. */
export class Occupancy {
  /** Where a register is taken, by an interval or by the code itself. */
  readonly taken: BitMatrix;
  /** Where the code itself names or destroys a register. */
  private readonly reserved: BitMatrix;
  /** The registers that have been written or given out. */
  readonly changed = new ChangedRegisters();
  /** By register and position: an index into the next two arrays. Stale wherever the register is not taken. */
  private readonly segments: Int32Array[] = [];
  private readonly segmentIntervals: Interval[] = [];
  private readonly segmentEnds: number[] = [];
  private readonly positionCount: number;

  /** Registers from `limit` on are never given out, so they need no row. */
  constructor(
    numbering: Numbering,
    private readonly limit: number,
  ) {
    this.positionCount = numbering.positionCount;
    this.taken = new BitMatrix(limit, this.positionCount);
    this.reserved = new BitMatrix(limit, this.positionCount);
    this.reserveNamedRegisters(numbering);
  }

  take(register: Register, interval: Interval): void {
    const { ranges } = interval;
    this.segments[register] ??= intTable(this.positionCount);
    const segments = this.segments[register];
    for (let index = 0; index < ranges.length; index += 2) {
      const end = ranges[index + 1];
      const segment = this.segmentEnds.length;
      this.taken.mark(register, ranges[index], end, true);
      for (let position = ranges[index]; position < end; position++) segments[position] = segment;
      this.segmentIntervals.push(interval);
      this.segmentEnds.push(end);
    }
    this.changed.add(register);
  }

  release({ register, ranges }: Interval): void {
    for (let index = 0; index < ranges.length; index += 2) {
      this.taken.mark(register, ranges[index], ranges[index + 1], false);
    }
  }

  /** The intervals that keep `ranges` out of a register, unless it is reserved or one of them weighs `limit` or more. */
  conflicts(register: Register, ranges: Ranges, limit: number): Interval[] | undefined {
    if (!this.reserved.isFree(register, ranges)) return undefined;
    const conflicts: Interval[] = [];
    for (let index = 0; index < ranges.length; index += 2) {
      const end = ranges[index + 1];
      for (let position = ranges[index]; position < end; ) {
        position = this.taken.firstBusy(register, position, end);
        if (position < 0) break;
        const segment = this.segments[register][position];
        const conflict = this.segmentIntervals[segment];
        if (conflict.weight >= limit) return undefined;
        if (conflicts.at(-1) !== conflict) conflicts.push(conflict);
        position = this.segmentEnds[segment];
      }
    }
    return conflicts;
  }

  private reserveNamedRegisters({ code, instructions, positions }: Numbering): void {
    const { registers, accesses, firstOperands, operandEnds, clobbers } = code;
    const writtenAt: number[] = new Array(FIRST_VIRTUAL).fill(0);
    for (let step = 0; step < instructions.length; step++) {
      const instruction = instructions[step];
      for (let operand = operandEnds[instruction] - 1; operand >= firstOperands[instruction]; operand--) {
        const register = registers[operand];
        if (register < 0 || register >= FIRST_VIRTUAL) continue;
        if (accesses[operand] & Access.Read) this.reserve(register, writtenAt[register], positions[operand] + 1);
        if (accesses[operand] & Access.Write) {
          writtenAt[register] = positions[operand];
          this.reserve(register, positions[operand], 2 * step + 2);
          this.changed.add(register);
        }
      }
      for (const register of clobbers[instruction]) {
        this.changed.add(register);
        this.reserve(register, 2 * step + 1, 2 * step + 2);
      }
    }
  }

  private reserve(register: Register, from: number, to: number): void {
    if (register >= this.limit) return;
    this.reserved.mark(register, from, to, true);
    this.taken.mark(register, from, to, true);
  }
}
