// A machine's registers, as the allocator is told of them and as it looks them up.
import { FIRST_VIRTUAL, type Register } from './machine-code.ts';

/** Registers that can stand in for one another. The values of a class without registers live in memory. */
export interface RegisterClass {
  /** The registers that the allocator may give out, in order of preference. */
  readonly registers: readonly Register[];
  /** A spill slot is aligned to its size, but to no more than this. Absent if there is no such limit. */
  readonly spillAlignment?: number;
  /**
   * A register that the allocator never gives out, and through which it moves values from memory to memory. Absent if
   * the target writes such moves itself.
   */
  readonly scratch?: Register;
  /** Whether the target can exchange two of these registers. If not, a cycle of moves goes through a temporary. */
  readonly canExchange?: boolean;
}

/** What the allocator needs to know about a machine, under one calling convention. */
export interface RegisterFile {
  readonly classes: readonly RegisterClass[];
  /** The registers that suit an operand marked `Access.Restricted`. */
  readonly restricted?: readonly Register[];
  /** The registers that cost a save and a restore when a function first uses them. */
  readonly preserved?: readonly Register[];
}

/** A list of machine registers that also tells in constant time whether it has one. */
export class RegisterSet {
  readonly members: readonly Register[];
  private readonly table = new Uint8Array(FIRST_VIRTUAL);

  constructor(members: readonly Register[]) {
    this.members = members;
    for (const register of members) {
      if (!Number.isInteger(register) || register < 0 || register >= FIRST_VIRTUAL)
        throw new RangeError(`a machine's registers are numbered from 0 to ${FIRST_VIRTUAL - 1}, not ${register}`);
      this.table[register] = 1;
    }
  }

  has(register: Register): boolean {
    return this.table[register] === 1;
  }
}

const knownTables = new WeakMap<RegisterFile, RegisterTables>();

/** A register file, checked and indexed. */
export class RegisterTables {
  readonly classes: readonly RegisterClass[];
  readonly preserved: RegisterSet;
  /** By class: all its registers, and those that suit a restricted operand. */
  readonly members: readonly RegisterSet[];
  readonly restricted: readonly RegisterSet[];
  /** One more than the highest register that can be given out. */
  readonly limit: number;

  private constructor({ classes, restricted, preserved }: RegisterFile) {
    const suitable = new RegisterSet(restricted || []);
    this.classes = classes;
    this.preserved = new RegisterSet(preserved || []);
    this.members = classes.map(({ registers }) => new RegisterSet(registers));
    this.restricted = this.members.map((all) => {
      const some = all.members.filter((register) => suitable.has(register));
      return some.length === all.members.length ? all : new RegisterSet(some);
    });
    this.limit = Math.max(-1, ...classes.flatMap(({ registers }) => registers)) + 1;
    for (const { scratch } of classes) {
      if (scratch !== undefined && this.members.some((set) => set.has(scratch)))
        throw new RangeError(`register ${scratch} is a scratch register, so no class may give it out`);
    }
  }

  static of(file: RegisterFile): RegisterTables {
    const tables = knownTables.get(file) ?? new RegisterTables(file);
    knownTables.set(file, tables);
    return tables;
  }
}

/** The registers that a function changes, gathered as it is allocated. */
export class ChangedRegisters {
  private readonly marks: boolean[] = new Array(FIRST_VIRTUAL).fill(false);

  add(register: Register): void {
    this.marks[register] = true;
  }

  has(register: Register): boolean {
    return this.marks[register];
  }

  /** In ascending order. */
  list(): Register[] {
    const registers: Register[] = [];
    for (let register = 0; register < FIRST_VIRTUAL; register++) if (this.marks[register]) registers.push(register);
    return registers;
  }
}
