import type { Instruction, Machine, Stop } from '@callframe/machine';

export interface Access {
  readonly address: number;
  readonly size: number;
  readonly kind: 'read' | 'write' | 'pop';
}

const UNKNOWN: Instruction = { text: '(no instruction)', size: 0, effect: 'other', reads: [], writes: [] };

/** Runs a machine one instruction at a time, and tells what the last one did. */
export class Stepper {
  address = 0;
  instruction: Instruction = UNKNOWN;
  pointerBefore = 0;
  readonly accesses: Access[] = [];
  /** How many calls the last instruction began, less how many it ended. */
  depthChange = 0;
  /** What the machine answered to the last step, which may have ended the program. */
  stop: Stop | undefined;
  private readonly known = new Map<number, Instruction>();

  constructor(readonly machine: Machine) {
    machine.observe({
      called: () => this.depthChange++,
      returned: () => this.depthChange--,
      accessed: (address, size, kind) => this.accesses.push({ address, size, kind }),
    });
  }

  /** The instruction that is about to run. */
  get next(): Instruction {
    const address = this.machine.programCounter;
    let instruction = this.known.get(address);
    if (!instruction) {
      instruction = this.machine.instructionAt(address) ?? UNKNOWN;
      this.known.set(address, instruction);
    }
    return instruction;
  }

  /** Runs one instruction. If none could run, it gives the machine's stop. */
  step(): Stop | undefined {
    const { machine } = this;
    this.address = machine.programCounter;
    this.instruction = this.next;
    this.pointerBefore = machine.stackPointer;
    this.accesses.length = 0;
    this.depthChange = 0;
    const { steps } = machine;
    this.stop = machine.run(1);
    return machine.steps > steps ? undefined : this.stop;
  }

  /** Whether the last instruction went anywhere but to the one after it. */
  get jumped(): boolean {
    return this.machine.programCounter !== this.address + this.instruction.size;
  }

  finish(): void {
    this.machine.observe(undefined);
  }
}
