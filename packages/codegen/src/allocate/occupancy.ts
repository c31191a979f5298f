import { Access, FIRST_VIRTUAL, type Register } from '../machine-code.ts';
import type { Numbering } from './numbering.ts';
import type { Ranges } from './ranges.ts';
import type { Piece } from './webs.ts';

/** The index of the lowest bit that is set. */
export function lowestBit(mask: number): number {
  return 31 - Math.clz32(mask & -mask);
}

/** A row of bits, one for each position, for each of several resources. */
export class Timetable {
  private readonly bits: Int32Array;
  private readonly rowLength: number;

  constructor(rows: number, positions: number) {
    this.rowLength = (positions >> 5) + 1;
    this.bits = new Int32Array(rows * this.rowLength);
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
  /** Where a register is taken, by a piece or by the code itself. */
  readonly taken: Timetable;
  /** Where the code itself names or destroys a register. */
  readonly reserved: Timetable;
  /** A mask of the registers that have been written or given out. */
  changed = 0;
  /** By register and position: an index into the next two arrays. Stale wherever the register is not taken. */
  private readonly stays: Int32Array[] = [];
  private readonly stayPieces: Piece[] = [];
  private readonly stayEnds: number[] = [];
  private readonly positionCount: number;

  constructor(numbering: Numbering) {
    this.positionCount = numbering.positionCount;
    this.taken = new Timetable(FIRST_VIRTUAL, this.positionCount);
    this.reserved = new Timetable(FIRST_VIRTUAL, this.positionCount);
    this.reserveNamedRegisters(numbering);
  }

  take(register: Register, piece: Piece): void {
    const { ranges } = piece;
    this.stays[register] ??= new Int32Array(this.positionCount);
    const stays = this.stays[register];
    for (let index = 0; index < ranges.length; index += 2) {
      const end = ranges[index + 1];
      const stay = this.stayEnds.length;
      this.taken.mark(register, ranges[index], end, true);
      for (let position = ranges[index]; position < end; position++) stays[position] = stay;
      this.stayPieces.push(piece);
      this.stayEnds.push(end);
    }
    this.changed |= 1 << register;
  }

  release({ register, ranges }: Piece): void {
    for (let index = 0; index < ranges.length; index += 2) {
      this.taken.mark(register, ranges[index], ranges[index + 1], false);
    }
  }

  /** The pieces that keep `ranges` out of a register, unless it is reserved or one of them weighs `limit` or more. */
  rivals(register: Register, ranges: Ranges, limit: number): Piece[] | undefined {
    if (!this.reserved.isFree(register, ranges)) return undefined;
    const rivals: Piece[] = [];
    for (let index = 0; index < ranges.length; index += 2) {
      const end = ranges[index + 1];
      for (let position = ranges[index]; position < end; ) {
        position = this.taken.firstBusy(register, position, end);
        if (position < 0) break;
        const stay = this.stays[register][position];
        const rival = this.stayPieces[stay];
        if (rival.weight >= limit) return undefined;
        if (rivals.at(-1) !== rival) rivals.push(rival);
        position = this.stayEnds[stay];
      }
    }
    return rivals;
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
          this.changed |= 1 << register;
        }
      }
      this.changed |= clobbers[instruction];
      for (let rest = clobbers[instruction]; rest !== 0; rest &= rest - 1) {
        this.reserve(lowestBit(rest), 2 * step + 1, 2 * step + 2);
      }
    }
  }

  private reserve(register: Register, from: number, to: number): void {
    this.reserved.mark(register, from, to, true);
    this.taken.mark(register, from, to, true);
  }
}
