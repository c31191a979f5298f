// Turns moves that are meant to happen at once into a sequence that the target can write.
//
// Draw an arrow from each move's source to its destination. No location is written twice, so at most one arrow enters
// each. A move is safe once no remaining move reads its destination, and making it may in turn free its source. When no
// move is safe, an arrow leaves every remaining destination. There are as many arrows as destinations, so exactly one
// enters and one leaves each: what remains is disjoint simple cycles.
//
// A cycle is broken by saving one of its values in a temporary. `a ← b, b ← c, c ← a` becomes `t ← a, a ← b, b ← c,
// c ← t`, or `exchange a, b; exchange b, c` if the machine can do that.
import { COPY, FIRST_VIRTUAL, type MachineCode, type Register } from '../machine-code.ts';
import type { ChangedRegisters, RegisterClass } from '../register-file.ts';
import { isRegister, type Location, type Move, NOWHERE } from './allocation.ts';
import type { SpillSlots } from './spill-slots.ts';

/** A plain move of a value of some class and size. */
export function move(to: Location, from: Location, value: Pick<Move, 'registerClass' | 'size'>): Move {
  return { to, from, registerClass: value.registerClass, size: value.size, exchanges: false };
}

/** A plain move of a virtual register's value. */
export function moveOf(code: MachineCode, virtual: Register, to: Location, from: Location): Move {
  return { to, from, registerClass: code.classes[virtual], size: code.sizes[virtual], exchanges: false };
}

/** Orders moves, and keeps them to the kinds that the target has. */
export class MoveSequencer {
  private readonly hasScratch: boolean;

  constructor(
    private readonly classes: readonly RegisterClass[],
    private readonly slots: SpillSlots,
    private readonly changed: ChangedRegisters,
  ) {
    this.hasScratch = classes.some(({ scratch }) => scratch !== undefined);
  }

  sequence(parallel: readonly Move[]): readonly Move[] {
    const ordered = parallel.length < 2 ? parallel : this.order(parallel);
    if (!this.hasScratch) return ordered;
    return ordered.flatMap((each) => {
      const scratch = this.scratchFor(each);
      return scratch === undefined ? each : [move(scratch, each.from, each), move(each.to, scratch, each)];
    });
  }

  /** Makes each `COPY` instruction whose sides are both outside registers read from its class's scratch register. */
  routeCopies(code: MachineCode, locations: Int32Array, movesBefore: Map<number, readonly Move[]>): void {
    if (!this.hasScratch) return;
    for (const instruction of code.blocks.flatMap(({ instructions }) => instructions)) {
      const first = code.firstOperands[instruction];
      const [to, from] = [locations[first], locations[first + 1]];
      if (code.opcodes[instruction] !== COPY || to < FIRST_VIRTUAL || to === NOWHERE || to === from) continue;
      const copy = moveOf(code, code.registers[first], to, from);
      const scratch = this.scratchFor(copy);
      if (scratch === undefined) continue;
      movesBefore.set(instruction, [...(movesBefore.get(instruction) ?? []), move(scratch, from, copy)]);
      locations[first + 1] = scratch;
    }
  }

  /** The scratch register that a move must pass through, if it must. */
  private scratchFor({ to, from, registerClass }: Move): Register | undefined {
    return isRegister(to) || isRegister(from) ? undefined : this.takeScratch(registerClass);
  }

  private takeScratch(registerClass: number): Register | undefined {
    const { scratch } = this.classes[registerClass];
    if (scratch !== undefined) this.changed.add(scratch);
    return scratch;
  }

  private order(parallel: readonly Move[]): Move[] {
    /** The remaining moves by destination, and how many of them read each location. */
    const pending = new Map<Location, Move>();
    const readers = new Map<Location, number>();
    for (const each of parallel) {
      pending.set(each.to, each);
      readers.set(each.from, (readers.get(each.from) ?? 0) + 1);
    }
    const ordered: Move[] = [];
    for (const { to } of parallel) {
      for (let next = pending.get(to); next && !readers.get(next.to); next = pending.get(next.from)) {
        ordered.push(next);
        pending.delete(next.to);
        readers.set(next.from, (readers.get(next.from) ?? 0) - 1);
      }
    }
    for (const start of pending.values()) {
      const cycle: Move[] = [];
      for (let next: Move | undefined = start; next; next = pending.get(next.from)) {
        cycle.push(next);
        pending.delete(next.to);
      }
      this.breakCycle(cycle, ordered);
    }
    return ordered;
  }

  /** Each move of the cycle reads what the next one writes, and the last reads what the first writes. */
  private breakCycle(cycle: Move[], ordered: Move[]): void {
    const { classes } = this;
    if (cycle.every(({ to, registerClass }) => isRegister(to) && classes[registerClass].canExchange)) {
      // An exchange moves two values, so it must be wide enough for any of them.
      const size = Math.max(...cycle.map((each) => each.size));
      for (const each of cycle.slice(0, -1)) ordered.push({ ...each, size, exchanges: true });
      return;
    }
    const touchesRegisters = cycle.every(({ to, from }) => isRegister(to) || isRegister(from));
    const last = cycle.pop() as Move;
    // A move from memory to memory needs the scratch register itself, so the saved value must then wait in a slot.
    const scratch = touchesRegisters ? this.takeScratch(last.registerClass) : undefined;
    const temporary = scratch ?? this.slots.scratch(last.registerClass, last.size);
    ordered.push(move(temporary, last.from, last));
    for (const each of cycle) ordered.push(each);
    ordered.push(move(last.to, temporary, last));
  }
}
