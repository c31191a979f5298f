// An allocator for unoptimised code, which makes one pass backwards over each block and builds no live ranges.
// Going backwards, a value's last use is met first and picks its register; if something else then needs that register,
// the value is loaded again just after it and stored where it is made. Between blocks all values are in memory.
import type { Block, Edge } from '../flow/graph.ts';
import { Access, COPY, FIRST_VIRTUAL, type MachineCode, type Register, type RegisterFile } from '../machine-code.ts';
import type { AllocationOptions } from './allocate.ts';
import { type Allocation, FIRST_SPILL_SLOT, type Location, type Move, NOWHERE, OutOfRegisters } from './allocation.ts';
import { lowestBit } from './occupancy.ts';
import { move, sequenceMoves } from './parallel-moves.ts';
import { SpillSlots } from './spill-slots.ts';

/** The words kept for each virtual register. Each is 0 until it is known. */
enum Fact {
  /** One more than the machine register that holds it. */
  Holder,
  Slot,
  /** One more than the index of its block, or `SHARED`. */
  Block,
  Count,
}

const SHARED = -1;

class QuickAllocator {
  private readonly code: MachineCode;
  private readonly file: RegisterFile;
  private readonly isReentered: boolean;
  private readonly facts: Int32Array;
  private readonly locations: Int32Array;
  private readonly slots = new SpillSlots(false);
  /** The slots of values that stay within the current block, and those that earlier blocks have done with. */
  private readonly localSlots: Location[] = [];
  private readonly freeSlots: Location[] = [];
  private readonly movesBefore = new Map<number, Move[]>();
  /** By machine register: the virtual one in it. */
  private readonly contents: Register[] = new Array(FIRST_VIRTUAL).fill(0);
  /** Masks: what holds a virtual register, what the code itself is using, and what has been written anywhere. */
  private held = 0;
  private named = 0;
  private changed = 0;
  private instruction = 0;
  private following = 0;

  constructor(code: MachineCode, file: RegisterFile, isReentered: boolean) {
    const table = new Int32Array(code.operandCount + Fact.Count * code.registerCount);
    this.code = code;
    this.file = file;
    this.isReentered = isReentered;
    this.locations = table.subarray(0, code.operandCount);
    this.facts = table.subarray(code.operandCount);
  }

  run(): Allocation {
    const { blocks } = this.code;
    const movesOn = new Map<Edge, readonly Move[]>();
    if (blocks.length > 1) for (const block of blocks) this.noteSharing(block);
    for (const block of blocks) {
      this.allocateBlock(block);
      for (const edge of block.exits) if (edge.copies.length > 0) movesOn.set(edge, this.copiesOn(edge));
    }
    const { locations, movesBefore, slots, changed } = this;
    return { locations, movesBefore, movesOn, spillSlotSizes: slots.sizes, changedRegisters: changed };
  }

  private noteSharing({ index, instructions, exits }: Block): void {
    const { facts } = this;
    const { registers, firstOperands, operandEnds } = this.code;
    for (const instruction of instructions) {
      for (let operand = firstOperands[instruction]; operand < operandEnds[instruction]; operand++) {
        if (registers[operand] < FIRST_VIRTUAL) continue;
        const fact = Fact.Count * registers[operand] + Fact.Block;
        facts[fact] = facts[fact] === 0 || facts[fact] === index + 1 ? index + 1 : SHARED;
      }
    }
    for (const { copies } of exits) {
      for (const copy of copies) {
        facts[Fact.Count * registers[copy] + Fact.Block] = SHARED;
        if (registers[copy + 1] >= 0) facts[Fact.Count * registers[copy + 1] + Fact.Block] = SHARED;
      }
    }
  }

  private copiesOn({ copies }: Edge): readonly Move[] {
    const { registers } = this.code;
    const moves = copies.map((copy) => move(this.homeOf(registers[copy]), this.homeOf(registers[copy + 1])));
    return sequenceMoves(
      moves.filter(({ to, from }) => to !== from && to >= 0),
      this.slots,
    );
  }

  private allocateBlock({ instructions }: Block): void {
    this.named = 0;
    for (let step = instructions.length - 1; step >= 0; step--) {
      this.instruction = instructions[step];
      this.allocateInstruction();
      this.following = this.instruction;
    }
    this.evictAll(this.held);
    for (let slot = this.localSlots.pop(); slot; slot = this.localSlots.pop()) this.freeSlots.push(slot);
  }

  private allocateInstruction(): void {
    const { code, locations, instruction } = this;
    const { registers, accesses } = code;
    const first = code.firstOperands[instruction];
    const end = code.operandEnds[instruction];
    let written = code.clobbers[instruction];
    let read = 0;
    let readLate = 0;
    for (let operand = first; operand < end; operand++) {
      const register = registers[operand];
      locations[operand] = register;
      if (register < 0 || register >= FIRST_VIRTUAL) continue;
      if (accesses[operand] & Access.Write) written |= 1 << register;
      if (accesses[operand] & Access.Read) read |= 1 << register;
      if (accesses[operand] & Access.Throughout) readLate |= 1 << register;
    }
    if (this.held & written) this.evictAll(this.held & written);

    // What sources must keep out of: `late` for those that are read after the results are written, `early` for all.
    let late = written;
    let early = read;
    for (let operand = first; operand < end && accesses[operand] & Access.Write; operand++) {
      if (registers[operand] < FIRST_VIRTUAL) continue;
      const lasts = accesses[operand] & (Access.Read | Access.Throughout);
      const register = this.placeResult(operand, late | this.named | (lasts ? read : readLate));
      if (register < 0) continue;
      late |= 1 << register;
      if (lasts) early |= 1 << register;
    }
    this.changed |= late;
    if (this.held & read) this.evictAll(this.held & read);
    this.named = (this.named & ~written) | read;

    let used = early | this.named;
    for (let pass = 0; pass < 2; pass++) {
      for (let operand = first; operand < end; operand++) {
        const access = accesses[operand];
        if (registers[operand] < FIRST_VIRTUAL || access & Access.Write) continue;
        // The choosy go first.
        if ((access & (Access.Restricted | Access.Throughout) ? 0 : 1) !== pass) continue;
        const register = this.placeSource(operand, access & Access.Throughout ? used | late : used);
        if (register >= 0) used |= 1 << register;
      }
    }
  }

  /** Gives its register, or -1 if it is in memory. */
  private placeResult(operand: number, barred: number): Register {
    const { code, facts, locations } = this;
    const virtual = code.registers[operand];
    const access = code.accesses[operand];
    const allowed = access & Access.Restricted ? this.file.restricted & ~barred : ~barred;
    let register = facts[Fact.Count * virtual + Fact.Holder] - 1;
    if (register >= 0 && !(allowed & (1 << register))) {
      this.evict(register);
      register = -1;
    }
    const isStored =
      facts[Fact.Count * virtual + Fact.Slot] !== 0 || facts[Fact.Count * virtual + Fact.Block] === SHARED;
    if (register < 0 && access & Access.Anywhere && (isStored || this.livesInMemory(virtual))) {
      locations[operand] = this.homeOf(virtual);
      return -1;
    }
    if (register < 0) register = this.choose(virtual, allowed, this.namedSource(operand));
    locations[operand] = register;
    if (isStored && code.recipes[virtual] === 0) this.movesAfter().unshift(move(this.homeOf(virtual), register));
    if (access & Access.Read) this.hold(register, virtual);
    else if (this.held & (1 << register)) this.release(register);
    return register;
  }

  private placeSource(operand: number, barred: number): Register {
    const { code, facts, locations } = this;
    const virtual = code.registers[operand];
    const access = code.accesses[operand];
    const suitable = access & Access.Restricted ? this.file.restricted : -1;
    let register = facts[Fact.Count * virtual + Fact.Holder] - 1;
    if (register >= 0 && !(suitable & (1 << register))) {
      this.evict(register);
      register = -1;
    }
    if (register < 0) {
      if (this.livesInMemory(virtual)) {
        locations[operand] = this.homeOf(virtual);
        return -1;
      }
      const first = code.firstOperands[this.instruction];
      const followsResult = access & (Access.Tied | Access.Hinted) || code.opcodes[this.instruction] === COPY;
      register = this.choose(virtual, suitable & ~barred, followsResult ? locations[first] : NOWHERE);
      this.hold(register, virtual);
    }
    locations[operand] = register;
    return register;
  }

  /** The machine register that a copy reads, if it does. */
  private namedSource(result: number): Location {
    return this.code.opcodes[this.instruction] === COPY ? this.code.registers[result + 1] : NOWHERE;
  }

  private livesInMemory(virtual: Register): boolean {
    return this.file.classes[this.code.classes[virtual]].registers.length === 0;
  }

  /** A register that is allowed, emptied if need be. */
  private choose(virtual: Register, allowed: number, hint: Location): Register {
    const { registers } = this.file.classes[this.code.classes[virtual]];
    const free = allowed & ~this.held;
    if (hint >= 0 && hint < FIRST_VIRTUAL && free & (1 << hint) && registers.includes(hint)) return hint;
    for (const register of registers) if (free & (1 << register)) return register;
    const taken = registers.findLast((register) => allowed & (1 << register));
    if (taken === undefined) throw new OutOfRegisters(this.instruction);
    this.evict(taken);
    return taken;
  }

  private hold(register: Register, virtual: Register): void {
    this.contents[register] = virtual;
    this.facts[Fact.Count * virtual + Fact.Holder] = register + 1;
    this.held |= 1 << register;
    this.changed |= 1 << register;
  }

  private release(register: Register): void {
    this.facts[Fact.Count * this.contents[register] + Fact.Holder] = 0;
    this.held &= ~(1 << register);
  }

  private evict(register: Register): void {
    this.movesAfter().push(move(register, this.homeOf(this.contents[register])));
    this.release(register);
  }

  private evictAll(mask: number): void {
    for (let rest = mask; rest !== 0; rest &= rest - 1) this.evict(lowestBit(rest));
  }

  private movesAfter(): Move[] {
    const moves = this.movesBefore.get(this.following) ?? [];
    this.movesBefore.set(this.following, moves);
    return moves;
  }

  private homeOf(virtual: Register): Location {
    const { code, facts, slots, freeSlots } = this;
    if (virtual < 0) return virtual;
    if (code.recipes[virtual] < 0) return code.recipes[virtual];
    const fact = Fact.Count * virtual + Fact.Slot;
    if (facts[fact] !== 0) return facts[fact];
    const size = code.sizes[virtual];
    const isLocal = facts[Fact.Count * virtual + Fact.Block] !== SHARED && !this.isReentered;
    const free = isLocal ? freeSlots.findLastIndex((slot) => slots.sizes[slot - FIRST_SPILL_SLOT] === size) : -1;
    facts[fact] = free >= 0 ? freeSlots.splice(free, 1)[0] : slots.take(size, []);
    if (isLocal) this.localSlots.push(facts[fact]);
    return facts[fact];
  }
}

/** Like `allocateRegisters`, in a fraction of the time. It keeps no value in a register from one block to the next. */
export function allocateQuickly(code: MachineCode, file: RegisterFile, options: AllocationOptions = {}): Allocation {
  return new QuickAllocator(code, file, options.isReentered ?? false).run();
}
