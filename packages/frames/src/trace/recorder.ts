import type { SourcePosition } from '@callframe/ir';
import type { Instruction, Machine } from '@callframe/machine';
import type { FunctionTable } from '../program.ts';
import { Stepper } from '../stepper.ts';

/** An instruction as it ran. `step` is how many had run before it. */
export interface Executed {
  readonly step: number;
  readonly address: number;
  readonly instruction: Instruction;
  readonly symbol: string | undefined;
  readonly offset: number;
  readonly position: SourcePosition | undefined;
  readonly depthChange: number;
  readonly jumped: boolean;
  /** How far it moved the stack pointer, and to where. */
  readonly movement: number;
  readonly stackPointer: number;
}

/** Runs a machine and keeps what each instruction did. Call `finish` before the machine goes elsewhere. */
export class Recorder {
  readonly stepper: Stepper;

  constructor(
    machine: Machine,
    private readonly functions: FunctionTable,
  ) {
    this.stepper = new Stepper(machine);
  }

  /** Runs instructions for as long as `wanted` accepts the next, and the machine goes on. */
  record(wanted: (next: Instruction, soFar: readonly Executed[]) => boolean): Executed[] {
    const all: Executed[] = [];
    while (wanted(this.stepper.next, all) && !this.stepper.step()) all.push(this.last());
    return all;
  }

  last(): Executed {
    const { stepper, functions } = this;
    const { address, instruction, depthChange, jumped, machine, pointerBefore } = stepper;
    const { stackPointer, steps } = machine;
    const place = functions.locate(address);
    return {
      step: steps - 1,
      address,
      instruction,
      symbol: place.function,
      offset: place.offset ?? 0,
      position: functions.positionOf(place),
      depthChange,
      jumped,
      movement: stackPointer - pointerBefore,
      stackPointer,
    };
  }

  finish(): void {
    this.stepper.finish();
  }
}
