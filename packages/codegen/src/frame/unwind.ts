import type { Stream } from '@callframe/object';
import type { Register } from '../machine-code.ts';
import type { Frame, SavedRegister } from './frame.ts';

/** Writes a function's unwind rules, and keeps track of them so as to write only what changes. */
export class UnwindWriter {
  /** What the rules now say: the top of the frame (DWARF's CFA) is `topOffset` above `topBase`. */
  private topBase: Register;
  private topOffset: number;
  private describesSaved = false;

  constructor(
    private readonly stream: Stream,
    private readonly frame: Frame,
  ) {
    this.topBase = frame.machine.stackPointer;
    this.topOffset = frame.entryDepth;
  }

  /** Says that from here on, the register `base` points at this depth in the frame. */
  describeBase(base: Register, depth: number): void {
    const { stream, topBase, topOffset } = this;
    if (base === topBase && depth === topOffset) return;
    const register = this.frame.machine.dwarfNumberOf(base);
    if (base === topBase) stream.unwind({ kind: 'def_cfa_offset', offset: depth });
    else if (depth === topOffset) stream.unwind({ kind: 'def_cfa_register', register });
    else stream.unwind({ kind: 'def_cfa', register, offset: depth });
    this.topBase = base;
    this.topOffset = depth;
  }

  /** Says that the prologue has just stored a register. */
  describeSaved({ register, depth }: SavedRegister): void {
    this.stream.unwind({ kind: 'offset', register: this.frame.machine.dwarfNumberOf(register), offset: -depth });
    this.describesSaved = true;
  }

  /** Sets the rules for code inside or outside the frame, whatever came before that code in the listing. */
  enter(isFramed: boolean): void {
    const { frame } = this;
    const { machine } = frame;
    if (isFramed) this.describeBase(frame.base, frame.baseDepth);
    else this.describeBase(machine.stackPointer, frame.entryDepth);
    if (this.describesSaved === isFramed) return;
    this.describesSaved = isFramed;
    for (const saved of frame.saved) {
      if (isFramed) this.describeSaved(saved);
      else this.stream.unwind({ kind: 'restore', register: machine.dwarfNumberOf(saved.register) });
    }
  }
}
