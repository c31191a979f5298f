import type { Block } from '../flow/graph.ts';
import { Access, FIRST_VIRTUAL, type Register, type RegisterFile } from '../machine-code.ts';
import { isRegister, NOWHERE, OutOfRegisters } from './allocation.ts';
import { PRESERVE_COST, useCost } from './costs.ts';
import type { Numbering } from './numbering.ts';
import { lowestBit, Occupancy } from './occupancy.ts';
import { PieceQueue } from './queue.ts';
import { type Region, RegionGraph } from './region.ts';
import { Folder, splitAroundUses, splitAtLoops, splitByBlocks, splitByRegion } from './split.ts';
import { Piece, Stage, type Web } from './webs.ts';

/** The weight of a temporary, which nothing but a choosier temporary may evict. */
const UNSPILLABLE = 1e30;
/** Added to a piece's length when weighing it, so that short pieces are told apart by use and not by an accident of length. */
const LENGTH_BIAS = 30;
/** A piece of at most this many positions in one block may push aside a value that is only passing through. */
const BRIEF = 12;
/** After this many splits a piece is no longer split along the flow graph. */
const MOST_GENERATIONS = 8;
/** A region that gains this share of a piece's benefit is taken without trying loops one by one. */
const GOOD_ENOUGH = 0.8;
/** For a piece with more nodes than this, only the few most promising registers get a search for a region. */
const LARGE_GRAPH = 24;
const LARGE_GRAPH_TRIES = 3;

/** Gives every piece of every web a register or leaves it in memory. The method is set out in `allocate.ts`. */
export class Assigner {
  readonly occupancy: Occupancy;
  /** By operand: its register so far. */
  readonly locations: Int32Array;
  private readonly numbering: Numbering;
  private readonly file: RegisterFile;
  private readonly classMasks: number[];
  private readonly folder: Folder;
  /** Pieces to find a register for, longest first. */
  private readonly waiting = new PieceQueue();
  /** Pieces that found none, heaviest first. They are split once all the others have had their turn. */
  private readonly refused = new PieceQueue();
  /** By register: how many moves the piece in hand would save there. */
  private readonly votes: number[] = new Array(FIRST_VIRTUAL).fill(0);
  private readonly needsFrame: ((block: Block) => boolean) | undefined;

  constructor(numbering: Numbering, file: RegisterFile, needsFrame: ((block: Block) => boolean) | undefined) {
    const { registers, operandCount } = numbering.code;
    this.numbering = numbering;
    this.file = file;
    this.needsFrame = needsFrame;
    this.classMasks = file.classes.map((each) => each.registers.reduce((mask, register) => mask | (1 << register), 0));
    this.occupancy = new Occupancy(numbering);
    this.folder = new Folder(numbering);
    this.locations = registers.slice(0, operandCount);
    for (let operand = 0; operand < operandCount; operand++) {
      if (registers[operand] >= FIRST_VIRTUAL) this.locations[operand] = NOWHERE;
    }
  }

  run(webs: readonly Web[]): void {
    const { numbering } = this;
    const wholes: Piece[] = [];
    const locals: (Piece[] | undefined)[] = new Array(numbering.code.blocks.length).fill(undefined);
    for (const web of webs) {
      const piece = new Piece(web, web.ranges, web.uses, Stage.Global, 0);
      wholes.push(piece);
      this.weigh(piece);
      if (piece.allowed === 0 || (web.home < 0 && piece.benefit <= 0)) {
        this.spill(piece);
      } else if (this.isInOneBlock(piece)) {
        const { index } = numbering.blockAt(piece.ranges[0]);
        locals[index] ??= [];
        locals[index].push(piece);
      } else {
        this.waiting.push(piece, piece.length);
      }
    }
    this.placeWaiting();
    for (const block of numbering.code.blocks.toSorted((a, b) => b.frequency - a.frequency)) {
      for (const piece of locals[block.index] ?? []) this.place(piece);
      this.placeWaiting();
    }
    for (let piece = this.refused.pop(); piece; piece = this.refused.pop()) {
      this.split(piece);
      this.placeWaiting();
    }
    for (const piece of wholes) if (piece.register >= 0 && piece.stage === Stage.Global) this.followHints(piece);
  }

  private placeWaiting(): void {
    for (let piece = this.waiting.pop(); piece; piece = this.waiting.pop()) this.place(piece);
  }

  private isInOneBlock({ ranges }: Piece): boolean {
    return ranges[ranges.length - 1] <= this.numbering.blockEndAt(ranges[0]);
  }

  private weigh(piece: Piece): void {
    const { ranges, web } = piece;
    const { accesses } = this.numbering.code;
    const classMask = this.classMasks[web.registerClass];
    piece.allowed = classMask;
    for (let index = 0; index < ranges.length; index += 2) piece.length += ranges[index + 1] - ranges[index];
    for (const use of piece.uses) {
      piece.benefit += useCost(this.numbering, web, use);
      if (accesses[use] & Access.Restricted) piece.allowed &= this.file.restricted;
    }
    if (piece.stage !== Stage.Temporary) piece.weight = piece.benefit / (piece.length + LENGTH_BIAS);
    else piece.weight = piece.allowed === classMask ? UNSPILLABLE : 2 * UNSPILLABLE;
  }

  private place(piece: Piece): void {
    const register = this.findFreeRegister(piece);
    if (register >= 0) {
      if (!this.avoidsPreserving(piece, register)) this.assign(piece, register);
    } else if (!this.evictFor(piece, piece.weight) && !this.pushesAside(piece)) {
      if (piece.stage === Stage.Temporary) throw new OutOfRegisters(this.numbering.instructions[piece.ranges[0] >> 1]);
      this.refused.push(piece, piece.weight);
    }
  }

  /** The free register that saves the most moves, or -1. */
  private findHintedRegister({ uses, allowed, ranges, web }: Piece): Register {
    const { partners, frequencies } = this.numbering;
    const { votes, locations } = this;
    let hinted = 0;
    for (const use of uses) {
      const register = partners[use] < 0 ? NOWHERE : locations[partners[use]];
      if (!isRegister(register)) continue;
      votes[register] = frequencies[use] + (hinted & (1 << register) ? votes[register] : 0);
      hinted |= 1 << register;
    }
    if (web.pieces && web.pieces.length < 16) {
      for (const { register } of web.pieces) {
        if (register < 0 || hinted & (1 << register)) continue;
        votes[register] = 0;
        hinted |= 1 << register;
      }
    }
    let best = -1;
    for (let rest = hinted & allowed; rest !== 0; rest &= rest - 1) {
      const register = lowestBit(rest);
      if ((best < 0 || votes[register] > votes[best]) && this.occupancy.taken.isFree(register, ranges)) best = register;
    }
    return best;
  }

  private findFreeRegister(piece: Piece): Register {
    const hinted = this.findHintedRegister(piece);
    if (hinted >= 0) return hinted;
    let costly = -1;
    for (const register of this.file.classes[piece.web.registerClass].registers) {
      if (!(piece.allowed & (1 << register)) || (costly >= 0 && this.needsPreserving(register))) continue;
      if (!this.occupancy.taken.isFree(register, piece.ranges)) continue;
      if (!this.needsPreserving(register)) return register;
      costly = register;
    }
    return costly;
  }

  private needsPreserving(register: Register): boolean {
    return (this.file.preserved & ~this.occupancy.changed & (1 << register)) !== 0;
  }

  /** Keeps a piece out of a preserved register where saving that would cost more than it gains, or need a frame. */
  private avoidsPreserving(piece: Piece, register: Register): boolean {
    if (piece.stage !== Stage.Global || piece.generation > 0 || !(this.file.preserved & (1 << register))) return false;
    if (this.needsFrame && !this.isInOneBlock(piece)) {
      const parts = splitByBlocks(this.numbering, piece, this.needsFrame);
      if (parts.length > 1) {
        this.replace(piece, parts);
        return true;
      }
    }
    if (!this.needsPreserving(register) || piece.benefit >= PRESERVE_COST || this.isInOneBlock(piece)) return false;
    this.refused.push(piece, piece.weight);
    return true;
  }

  /** Takes the register whose heaviest holder is lightest, if that is lighter than `limit`. */
  private evictFor(piece: Piece, limit: number, mayEvict?: (rival: Piece) => boolean): boolean {
    let best: Piece[] | undefined;
    let lightest = limit;
    for (const register of this.file.classes[piece.web.registerClass].registers) {
      if (!(piece.allowed & (1 << register))) continue;
      const rivals = this.occupancy.rivals(register, piece.ranges, lightest);
      if (!rivals || (mayEvict && !rivals.every(mayEvict))) continue;
      // A long piece can outweigh each of many short ones and still be worth less than all of them.
      if (rivals.length > 2 && piece.stage !== Stage.Temporary && totalBenefit(rivals) > 2 * piece.benefit) continue;
      best = rivals;
      lightest = rivals.reduce((most, rival) => Math.max(most, rival.weight), -Infinity);
    }
    if (!best) return false;
    const { register } = best[0];
    for (const rival of best) {
      if (rival.register < 0) continue;
      this.unassign(rival);
      this.waiting.push(rival, rival.length);
    }
    piece.weight = Math.max(piece.weight, lightest);
    this.assign(piece, register);
    return true;
  }

  /** Spilling a brief piece frees nothing, as its uses need a register anyway. A value passing by can step around it. */
  private pushesAside(piece: Piece): boolean {
    if (piece.length > BRIEF || piece.generation > 0 || piece.web.home < 0 || !this.isInOneBlock(piece)) return false;
    const { ranges } = piece;
    const isPassing = (rival: Piece): boolean =>
      !this.isInOneBlock(rival) && !this.isUsedBetween(rival, ranges[0] & ~1, ranges[ranges.length - 1]);
    return this.evictFor(piece, UNSPILLABLE, isPassing);
  }

  private isUsedBetween({ uses }: Piece, from: number, to: number): boolean {
    const { positions } = this.numbering;
    let low = 0;
    for (let high = uses.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (positions[uses[middle]] < from) low = middle + 1;
      else high = middle;
    }
    return low < uses.length && positions[uses[low]] < to;
  }

  private split(piece: Piece): void {
    const { numbering } = this;
    const isGlobal = piece.stage === Stage.Global && !this.isInOneBlock(piece);
    if (piece.uses.length > 0 && piece.generation < (isGlobal ? MOST_GENERATIONS : 2 * MOST_GENERATIONS)) {
      const graph = new RegionGraph(numbering, piece);
      const { region, register } = this.findBestRegion(piece, graph);
      if (isGlobal && (region?.gain ?? 0) < GOOD_ENOUGH * piece.benefit) {
        const parts = splitAtLoops(numbering, piece);
        if (parts.length > 1) {
          this.replace(piece, parts);
          return;
        }
      }
      if (region) {
        const parts = splitByRegion(numbering, piece, graph, region);
        this.replace(piece, parts, register);
        return;
      }
    }
    if (isGlobal) this.replace(piece, splitAroundUses(numbering, piece));
    else this.spill(piece);
  }

  private findBestRegion(piece: Piece, graph: RegionGraph): { region: Region | undefined; register: Register } {
    let best: Region | undefined;
    let bestRegister = -1;
    let toBeat = 0.01 * Math.abs(piece.benefit);
    const { partners } = this.numbering;
    const hinted = piece.uses.reduce((mask, use) => {
      const location = partners[use] < 0 ? NOWHERE : this.locations[partners[use]];
      return isRegister(location) ? mask | (1 << location) : mask;
    }, 0);
    let candidates = this.file.classes[piece.web.registerClass].registers.filter((each) => piece.allowed & (1 << each));
    if (graph.starts.length > LARGE_GRAPH) {
      const promises = new Map(candidates.map((each) => [each, graph.promiseOf(this.occupancy.taken, each)]));
      const promiseOf = (register: Register): number => promises.get(register) as number;
      candidates = candidates.sort((first, second) => promiseOf(second) - promiseOf(first)).slice(0, LARGE_GRAPH_TRIES);
    }
    for (const register of candidates) {
      const price = this.needsPreserving(register) ? PRESERVE_COST : 0;
      const favour = hinted & (1 << register) ? 1.05 : 1;
      const region = graph.findRegion(this.occupancy.taken, register, toBeat / favour + price);
      if (!region) continue;
      best = region;
      bestRegister = register;
      toBeat = (region.gain - price) * favour * 1.001;
    }
    return { region: best, register: bestRegister };
  }

  /** Queues the parts of a split piece. The first goes straight into `register`, if one is given. */
  private replace(piece: Piece, parts: readonly Piece[], register: Register = -1): void {
    const { web } = piece;
    piece.stage = Stage.Split;
    web.pieces ??= [];
    for (const part of parts) {
      if (part.ranges.length === 0) continue;
      web.pieces.push(part);
      this.weigh(part);
      if (register >= 0 && part === parts[0]) this.assign(part, register);
      else if (part.stage === Stage.Spilled || (register >= 0 && part.benefit <= 0)) this.spill(part);
      else if (register >= 0) this.refused.push(part, part.weight);
      else this.waiting.push(part, part.length);
    }
  }

  private spill(piece: Piece): void {
    piece.stage = Stage.Spilled;
    piece.web.pieces ??= [piece];
    for (const temporary of this.folder.temporariesFor(piece)) {
      piece.web.pieces.push(temporary);
      this.weigh(temporary);
      this.waiting.push(temporary, temporary.weight);
    }
  }

  /** Moves a piece to where its partners have ended up, if there is room. */
  private followHints(piece: Piece): void {
    const { partners } = this.numbering;
    const { locations } = this;
    const { register } = piece;
    const isApart = (use: number): boolean => partners[use] >= 0 && locations[partners[use]] !== register;
    if (!piece.uses.some(isApart)) return;
    this.unassign(piece);
    const hinted = this.findHintedRegister(piece);
    this.assign(piece, hinted >= 0 ? hinted : register);
  }

  private assign(piece: Piece, register: Register): void {
    piece.register = register;
    this.occupancy.take(register, piece);
    for (const use of piece.uses) this.locations[use] = register;
  }

  private unassign(piece: Piece): void {
    this.occupancy.release(piece);
    piece.register = -1;
    for (const use of piece.uses) this.locations[use] = NOWHERE;
  }
}

function totalBenefit(pieces: readonly Piece[]): number {
  let total = 0;
  for (const piece of new Set(pieces)) total += piece.benefit;
  return total;
}
