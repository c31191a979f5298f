// An allocator for unoptimised code, which makes one pass backwards over each block and builds no live ranges.
// Going backwards, a value's last use is met first and picks its register; if something else then needs that register,
// the value is loaded again just after it and stored where it is made. Between blocks all values are in memory.
import type { Block, Edge } from '../flow/graph.ts';
import { Access, COPY, FIRST_VIRTUAL, type MachineCode, type Register } from '../machine-code.ts';
import { ChangedRegisters, type RegisterFile, type RegisterSet, RegisterTables } from '../register-file.ts';
import type { AllocationOptions } from './allocate.ts';
import { type Allocation, isRegister, type Location, type Move, NOWHERE, OutOfRegisters } from './allocation.ts';
import { MoveSequencer, moveOf } from './parallel-moves.ts';
import { SpillSlots } from './spill-slots.ts';

/** The fields that are kept for each virtual register. Each is 0 until it is known. */
enum Fact {
  /** One more than the machine register that holds it. */
  Holder,
  Slot,
  /** One more than the index of its block, or `SHARED`. */
  Block,
  Count,
}

const SHARED = -1;

/** How the current instruction uses a machine register; a set of bits. */
enum Use {
  None = 0,
  /** The instruction destroys it, or puts a result there. */
  Written = 1,
  /** The instruction names it as a source. */
  Read = 2,
  /** The same, and reads it after writing results. */
  ReadLate = 4,
  /** It has been given to a virtual operand that needs it from the instruction's start. */
  Taken = 8,
  /** A later instruction of the block names it as a source, and nothing between writes it. */
  Live = 16,
}

class QuickAllocator {
  private readonly code: MachineCode;
  private readonly tables: RegisterTables;
  private readonly isReentered: boolean;
  private readonly facts: Int32Array;
  private readonly locations: Int32Array;
  private readonly slots: SpillSlots;
  private readonly sequencer: MoveSequencer;
  private readonly changed = new ChangedRegisters();
  /** The spill slots of values that stay within the current block, and those that earlier blocks no longer need. */
  private readonly localSlots: Location[] = [];
  private readonly freeSlots: Location[] = [];
  private readonly movesBefore = new Map<number, Move[]>();
  /** By machine register: the virtual one in it, or 0. */
  private readonly contents: Register[] = new Array(FIRST_VIRTUAL).fill(0);
  private heldCount = 0;
  private readonly uses: Use[] = new Array(FIRST_VIRTUAL).fill(0);
  /** The machine registers that have any use. */
  private readonly used: Register[] = [];
  private instruction = 0;
  private following = 0;

  constructor(code: MachineCode, file: RegisterFile, isReentered: boolean) {
    const table = new Int32Array(code.operandCount + Fact.Count * code.registerCount);
    this.code = code;
    this.tables = RegisterTables.of(file);
    this.slots = new SpillSlots(file.classes, false);
    this.sequencer = new MoveSequencer(file.classes, this.slots, this.changed);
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
    this.sequencer.routeCopies(this.code, locations, movesBefore);
    return { locations, movesBefore, movesOn, spillSlots: slots.items, changedRegisters: changed.list() };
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
    const { code } = this;
    const moves = copies.map((copy) => {
      const [to, from] = [code.registers[copy], code.registers[copy + 1]];
      return moveOf(code, to, this.homeOf(to), this.homeOf(from));
    });
    return this.sequencer.sequence(moves.filter(({ to, from }) => to !== from && to >= 0));
  }

  private allocateBlock({ instructions }: Block): void {
    for (let step = instructions.length - 1; step >= 0; step--) {
      this.instruction = instructions[step];
      this.allocateInstruction();
      this.following = this.instruction;
    }
    this.keepUses(Use.None);
    for (let register = 0; this.heldCount > 0; register++) if (this.contents[register] !== 0) this.evict(register);
    for (let slot = this.localSlots.pop(); slot; slot = this.localSlots.pop()) this.freeSlots.push(slot);
  }

  private allocateInstruction(): void {
    const { code, instruction, uses } = this;
    const { registers, accesses } = code;
    const first = code.firstOperands[instruction];
    const end = code.operandEnds[instruction];
    const namesRegisters = this.noteNamedRegisters(first, end);
    if (namesRegisters) this.evictAll(Use.Written);

    for (let operand = first; operand < end && accesses[operand] & Access.Write; operand++) {
      if (registers[operand] < FIRST_VIRTUAL) continue;
      const startsEarly = accesses[operand] & (Access.Read | Access.Throughout);
      const register = this.placeResult(operand, Use.Written | Use.Live | (startsEarly ? Use.Read : Use.ReadLate));
      if (register >= 0) this.addUse(register, startsEarly ? Use.Written | Use.Taken : Use.Written);
    }

    if (namesRegisters) {
      this.evictAll(Use.Read);
      for (const register of this.used) {
        if (uses[register] & Use.Read) uses[register] |= Use.Live;
        else if (uses[register] & Use.Written) uses[register] &= ~Use.Live;
      }
    }

    // The sources that have the fewest registers to choose from go first.
    for (let pass = 0; pass < 2; pass++) {
      for (let operand = first; operand < end; operand++) {
        const access = accesses[operand];
        if (registers[operand] < FIRST_VIRTUAL || access & Access.Write) continue;
        if ((access & (Access.Restricted | Access.Throughout) ? 0 : 1) !== pass) continue;
        const barred = Use.Taken | Use.Live | (access & Access.Throughout ? Use.Written : 0);
        const register = this.placeSource(operand, barred);
        if (register >= 0) this.addUse(register, Use.Taken);
      }
    }
    this.keepUses(Use.Live);
  }

  /** Notes the machine registers that the instruction names or destroys, and says whether there are any. */
  private noteNamedRegisters(first: number, end: number): boolean {
    const { registers, accesses, clobbers } = this.code;
    let found = clobbers[this.instruction].length > 0;
    if (found) for (const register of clobbers[this.instruction]) this.addUse(register, Use.Written);
    for (let operand = first; operand < end; operand++) {
      const register = registers[operand];
      this.locations[operand] = register;
      if (register < 0 || register >= FIRST_VIRTUAL) continue;
      found = true;
      if (accesses[operand] & Access.Write) this.addUse(register, Use.Written);
      if (accesses[operand] & Access.Read) this.addUse(register, Use.Read);
      if (accesses[operand] & Access.Throughout) this.addUse(register, Use.ReadLate);
    }
    return found;
  }

  private addUse(register: Register, use: Use): void {
    if (this.uses[register] === Use.None) this.used.push(register);
    this.uses[register] |= use;
    if (use & Use.Written) this.changed.add(register);
  }

  /** Clears every use of the machine registers except the `kept` ones. */
  private keepUses(kept: Use): void {
    const { uses, used } = this;
    for (let index = used.length - 1; index >= 0; index--) {
      uses[used[index]] &= kept;
      if (uses[used[index]] !== Use.None) continue;
      used[index] = used[used.length - 1];
      used.pop();
    }
  }

  private allowedFor(operand: number): RegisterSet {
    const { code, tables } = this;
    const sets = code.accesses[operand] & Access.Restricted ? tables.restricted : tables.members;
    return sets[code.classes[code.registers[operand]]];
  }

  /**
   * Gives a result a register that has none of the `barred` uses, and returns that register, or -1 if the result goes
   * to memory.
   */
  private placeResult(operand: number, barred: Use): Register {
    const { code, facts, locations } = this;
    const virtual = code.registers[operand];
    const access = code.accesses[operand];
    const allowed = this.allowedFor(operand);
    let register = facts[Fact.Count * virtual + Fact.Holder] - 1;
    if (register >= 0 && (!allowed.has(register) || this.uses[register] & barred)) {
      this.evict(register);
      register = -1;
    }
    const isStored =
      facts[Fact.Count * virtual + Fact.Slot] !== 0 || facts[Fact.Count * virtual + Fact.Block] === SHARED;
    if (register < 0 && access & Access.Anywhere && (isStored || this.livesInMemory(virtual))) {
      locations[operand] = this.homeOf(virtual);
      return -1;
    }
    if (register < 0) register = this.choose(allowed, barred, this.namedSource(operand));
    locations[operand] = register;
    if (isStored && code.remats[virtual] === 0)
      this.movesAfter().unshift(moveOf(code, virtual, this.homeOf(virtual), register));
    if (access & Access.Read) this.hold(register, virtual);
    else if (this.contents[register] !== 0) this.release(register);
    return register;
  }

  private placeSource(operand: number, barred: Use): Register {
    const { code, facts, locations } = this;
    const virtual = code.registers[operand];
    const access = code.accesses[operand];
    const allowed = this.allowedFor(operand);
    let register = facts[Fact.Count * virtual + Fact.Holder] - 1;
    if (register >= 0 && !allowed.has(register)) {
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
      register = this.choose(allowed, barred, followsResult ? locations[first] : NOWHERE);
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
    return this.tables.members[this.code.classes[virtual]].members.length === 0;
  }

  /** An allowed register that has none of the `barred` uses, emptied if need be. */
  private choose(allowed: RegisterSet, barred: Use, hint: Location): Register {
    const { uses, contents } = this;
    if (isRegister(hint) && allowed.has(hint) && !(uses[hint] & barred) && contents[hint] === 0) return hint;
    for (const register of allowed.members) if (!(uses[register] & barred) && contents[register] === 0) return register;
    const taken = allowed.members.findLast((register) => !(uses[register] & barred));
    if (taken === undefined) throw new OutOfRegisters(this.instruction);
    this.evict(taken);
    return taken;
  }

  private hold(register: Register, virtual: Register): void {
    if (this.contents[register] === 0) this.heldCount++;
    this.contents[register] = virtual;
    this.facts[Fact.Count * virtual + Fact.Holder] = register + 1;
    this.changed.add(register);
  }

  private release(register: Register): void {
    this.facts[Fact.Count * this.contents[register] + Fact.Holder] = 0;
    this.contents[register] = 0;
    this.heldCount--;
  }

  /** Frees a register before the instruction, by loading its value again after the instruction. */
  private evict(register: Register): void {
    const virtual = this.contents[register];
    this.movesAfter().push(moveOf(this.code, virtual, register, this.homeOf(virtual)));
    this.release(register);
  }

  private evictAll(use: Use): void {
    if (this.heldCount === 0) return;
    for (const register of this.used)
      if (this.uses[register] & use && this.contents[register] !== 0) this.evict(register);
  }

  private movesAfter(): Move[] {
    const moves = this.movesBefore.get(this.following) ?? [];
    this.movesBefore.set(this.following, moves);
    return moves;
  }

  private homeOf(virtual: Register): Location {
    const { code, facts, slots, freeSlots } = this;
    if (virtual < 0) return virtual;
    if (code.remats[virtual] < 0) return code.remats[virtual];
    const fact = Fact.Count * virtual + Fact.Slot;
    if (facts[fact] !== 0) return facts[fact];
    const size = code.sizes[virtual];
    const registerClass = code.classes[virtual];
    const isLocal = facts[Fact.Count * virtual + Fact.Block] !== SHARED && !this.isReentered;
    const free = isLocal ? freeSlots.findLastIndex((slot) => slots.sizeOf(slot) === size) : -1;
    facts[fact] =
      free >= 0 ? slots.alignFor(freeSlots.splice(free, 1)[0], registerClass) : slots.take(registerClass, size, []);
    if (isLocal) this.localSlots.push(facts[fact]);
    return facts[fact];
  }
}

/** Like `allocateRegisters`, in a fraction of the time. It keeps no value in a register from one block to the next. */
export function allocateQuickly(code: MachineCode, file: RegisterFile, options: AllocationOptions = {}): Allocation {
  return new QuickAllocator(code, file, options.isReentered ?? false).run();
}
