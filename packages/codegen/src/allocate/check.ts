import type { Block, Edge } from '../flow/graph.ts';
import { Access, COPY, FIRST_VIRTUAL, type MachineCode, type Register } from '../machine-code.ts';
import type { RegisterFile } from '../register-file.ts';
import { type Allocation, isRegister, type Location, type Move, NOWHERE } from './allocation.ts';

/** What is known at one point: for each location, the operands' registers whose current value it holds. */
class Knowledge {
  private readonly contents: Map<Location, readonly Register[]>;

  constructor(contents: Map<Location, readonly Register[]>) {
    this.contents = contents;
  }

  clone(): Knowledge {
    return new Knowledge(new Map(this.contents));
  }

  at(location: Location): readonly Register[] {
    return location < 0 ? [location] : (this.contents.get(location) ?? []);
  }

  put(location: Location, names: readonly Register[]): void {
    if (names.length > 0) this.contents.set(location, names);
    else this.contents.delete(location);
  }

  apply({ to, from, exchanges }: Move): void {
    const old = this.at(to);
    this.put(to, this.at(from));
    if (exchanges) this.put(from, old);
  }

  /** Performs parallel assignments `name = source`. A source of `NOWHERE` stands for a new value, which no location holds. */
  rename(sources: ReadonlyMap<Register, Register>): void {
    for (const [location, names] of this.contents) {
      const gained: Register[] = [];
      for (const [name, source] of sources) if (names.includes(source)) gained.push(name);
      if (gained.length === 0 && !names.some((name) => sources.has(name))) continue;
      this.put(location, [...names.filter((name) => !sources.has(name)), ...gained]);
    }
  }

  /** Keeps only the facts that `other` has too, and says whether any were dropped. */
  meet(other: Knowledge): boolean {
    let changed = false;
    for (const [location, names] of this.contents) {
      const theirs = other.at(location);
      if (names === theirs || names.every((name) => theirs.includes(name))) continue;
      this.put(
        location,
        names.filter((name) => theirs.includes(name)),
      );
      changed = true;
    }
    return changed;
  }
}

class Checker {
  private readonly code: MachineCode;
  private readonly file: RegisterFile;
  private readonly allocation: Allocation;

  constructor(code: MachineCode, file: RegisterFile, allocation: Allocation) {
    this.code = code;
    this.file = file;
    this.allocation = allocation;
  }

  /** Knowledge only shrinks on the way to the fixed point, so a read that fails at any time fails in the end. */
  run(): void {
    const { blocks } = this.code;
    const named = this.code.registers.subarray(0, this.code.operandCount).filter(isRegister);
    const initial = new Knowledge(new Map(Array.from(named, (register) => [register, [register]])));
    const onEntry = new Map<Block, Knowledge>([[blocks[0], initial]]);
    const pending = new Set([blocks[0]]);
    const ranked = blocks.toSorted((a, b) => a.rank - b.rank);
    while (pending.size > 0) {
      for (const block of ranked) {
        const known = pending.delete(block) ? onEntry.get(block)?.clone() : undefined;
        if (!known) continue;
        for (const instruction of block.instructions) this.execute(instruction, known);
        for (const edge of block.exits) {
          const arriving = this.follow(edge, known.clone());
          const before = onEntry.get(edge.to);
          if (!before) onEntry.set(edge.to, arriving);
          if (!before || before.meet(arriving)) pending.add(edge.to);
        }
      }
    }
  }

  private follow(edge: Edge, known: Knowledge): Knowledge {
    const { registers } = this.code;
    for (const move of this.allocation.movesOn.get(edge) ?? []) this.apply(move, known);
    if (edge.copies.length > 0)
      known.rename(new Map(edge.copies.map((copy) => [registers[copy], this.nameOf(copy + 1)])));
    return known;
  }

  private apply(move: Move, known: Knowledge): void {
    const { scratch, canExchange } = this.file.classes[move.registerClass];
    const needsScratch = scratch !== undefined && !isRegister(move.to) && !isRegister(move.from);
    if (needsScratch || (move.exchanges && !canExchange))
      throw new Error(`wrong register allocation: the machine cannot move ${move.from} to ${move.to} in that way`);
    known.apply(move);
  }

  /**
   * The name under which an operand's value is tracked. A register with a remat has the remat's name, since the two are
   * always equal.
   */
  private nameOf(operand: number): Register {
    const register = this.code.registers[operand];
    return register >= FIRST_VIRTUAL && this.code.remats[register] < 0 ? this.code.remats[register] : register;
  }

  private execute(instruction: number, known: Knowledge): void {
    const { registers, accesses, firstOperands, operandEnds, opcodes, clobbers } = this.code;
    const { locations, movesBefore } = this.allocation;
    const first = firstOperands[instruction];
    const end = operandEnds[instruction];
    for (const move of movesBefore.get(instruction) ?? []) this.apply(move, known);
    if (opcodes[instruction] === COPY) {
      if (locations[first] !== NOWHERE) this.checkRead(instruction, first + 1, known);
      if (locations[first] !== NOWHERE && locations[first] >= 0)
        known.put(locations[first], known.at(locations[first + 1]));
      known.rename(new Map([[registers[first], this.nameOf(first + 1)]]));
      return;
    }
    this.checkPlaces(instruction);
    for (let operand = first; operand < end; operand++) {
      if (accesses[operand] & Access.Read) this.checkRead(instruction, operand, known);
    }
    for (const register of clobbers[instruction]) known.put(register, []);
    for (let operand = first; operand < end && accesses[operand] & Access.Write; operand++) {
      known.rename(new Map([[registers[operand], NOWHERE]]));
      known.put(locations[operand], [registers[operand]]);
    }
  }

  private checkRead(instruction: number, operand: number, known: Knowledge): void {
    const location = this.allocation.locations[operand];
    if (known.at(location).includes(this.nameOf(operand))) return;
    this.fail(
      instruction,
      `reads register ${this.code.registers[operand]} from location ${location}, which may not hold it`,
    );
  }

  private checkPlaces(instruction: number): void {
    const { registers, accesses, firstOperands, operandEnds, classes, clobbers, memoryRemats } = this.code;
    const { locations } = this.allocation;
    const first = firstOperands[instruction];
    let folded = 0;
    for (let operand = first; operand < operandEnds[instruction]; operand++) {
      const access = accesses[operand];
      const location = locations[operand];
      for (let result = first; isRegister(location) && result < operand && accesses[result] & Access.Write; result++) {
        const mustDiffer = access & Access.Write || (access | accesses[result]) & Access.Throughout;
        if (mustDiffer && locations[result] === location) this.fail(instruction, 'overwrites an operand too early');
      }
      if (registers[operand] < FIRST_VIRTUAL) continue;
      if (!isRegister(location)) {
        const isMemory = location < 0 ? memoryRemats.has(location) : location !== NOWHERE;
        const mayBe = access & Access.Anywhere || (access & Access.Foldable && folded++ === 0);
        if (!isMemory || !mayBe) this.fail(instruction, 'has an operand in memory that needs a register');
        continue;
      }
      const fits = this.file.classes[classes[registers[operand]]].registers.includes(location);
      if (!fits || (access & Access.Restricted && !this.file.restricted?.includes(location))) {
        this.fail(instruction, 'has an operand in the wrong kind of register');
      }
      if (access & (Access.Write | Access.Throughout) && clobbers[instruction].includes(location)) {
        this.fail(instruction, 'destroys one of its own operands');
      }
    }
  }

  private fail(instruction: number, problem: string): never {
    throw new Error(
      `wrong register allocation: instruction ${instruction} (opcode ${this.code.opcodes[instruction]}) ${problem}`,
    );
  }
}

/**
 * Proves an allocation right, or throws. It runs the code on symbols instead of values, along every path, and requires
 * that each operand finds the latest value of its virtual register in a place that the instruction can use.
 */
export function checkAllocation(code: MachineCode, file: RegisterFile, allocation: Allocation): void {
  new Checker(code, file, allocation).run();
}
