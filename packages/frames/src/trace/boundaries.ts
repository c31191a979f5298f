// Cuts a call into phases, by the instructions that run around its start and its end.
import type { SourcePosition } from '@callframe/ir';
import type { Instruction } from '@callframe/machine';
import type { Timeline } from '../debug/timeline.ts';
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
  /** How far it moved the stack pointer. */
  readonly movement: number;
}

/**
 * The instructions of each phase. `body` has only the last few. It, `epilogue` and `cleanUp` are empty if the call
 * never returns.
 */
export interface Boundaries {
  readonly placing: readonly Executed[];
  readonly transfer: readonly Executed[];
  readonly prologue: readonly Executed[];
  readonly body: readonly Executed[];
  readonly epilogue: readonly Executed[];
  readonly cleanUp: readonly Executed[];
  /** The function that the callee jumped to, in a tail call. */
  readonly successor?: string;
}

const LONGEST_PLACING = 120;
const LONGEST_BODY = 10;
const LONGEST_CALL = 20_000_000;

export class Recorder {
  private readonly stepper: Stepper;

  constructor(
    private readonly timeline: Timeline,
    private readonly functions: FunctionTable,
  ) {
    this.stepper = new Stepper(timeline.machine);
  }

  /** Runs instructions for as long as `wanted` accepts the next, and the machine goes on. */
  record(wanted: (next: Instruction, soFar: readonly Executed[]) => boolean): Executed[] {
    const all: Executed[] = [];
    while (wanted(this.stepper.next, all) && !this.stepper.step()) all.push(this.last());
    return all;
  }

  finish(): void {
    this.stepper.finish();
  }

  private last(): Executed {
    const { stepper, functions } = this;
    const { address, instruction, depthChange, jumped, machine } = stepper;
    const place = functions.locate(address);
    const movement = machine.stackPointer - stepper.pointerBefore;
    const position = functions.positionOf(place);
    return {
      step: machine.steps - 1,
      address,
      instruction,
      symbol: place.function,
      offset: place.offset ?? 0,
      position,
      depthChange,
      jumped,
      movement,
    };
  }

  /** `entered` is the step at which the machine stands at the callee's first instruction. */
  cut(entered: number): Boundaries {
    const { machine } = this.timeline;
    this.timeline.seek(Math.max(0, entered - LONGEST_PLACING));
    const before = this.record(() => machine.steps < entered);
    const transfer = before.splice(-1);
    const start = before.findLastIndex((each) => !this.isPlacing(each, transfer[0]));
    const entry = this.functions.locate(machine.programCounter);
    const prologue = this.record((next, soFar) => this.isPrologue(next, soFar, entry.function));
    const { own, successor, hasReturned } = this.runToReturn(entry.function);
    const opening = { placing: before.slice(start + 1), transfer, prologue, successor };
    if (!hasReturned) return { ...opening, body: [], epilogue: [], cleanUp: [] };
    const pointer = machine.stack?.pointer ?? '';
    const isLeaving = ({ instruction, movement }: Executed): boolean =>
      instruction.writes.includes(pointer) && movement > 0;
    const end = own.findLastIndex((each, index) => index < own.length - 1 && !isLeaving(each)) + 1;
    const after = this.record((next, soFar) => soFar.length < 3 && next.effect !== 'call' && next.effect !== 'return');
    // The caller drops the arguments and keeps the result.
    const kept = after.findIndex((each) => !isLeaving(each) || each.instruction.effect === 'copy');
    const dropping = kept < 0 ? after : after.slice(0, kept);
    const keeping = after
      .slice(dropping.length, dropping.length + 1)
      .filter((each) => this.keepsResult(each, entry.function));
    return {
      ...opening,
      body: own.slice(0, end).slice(-LONGEST_BODY),
      epilogue: own.slice(end),
      cleanUp: [...dropping, ...keeping],
    };
  }

  private isPlacing(ran: Executed, call: Executed): boolean {
    const isInBody = ran.offset >= (this.functions.describe(ran.symbol)?.bodyOffset ?? 0);
    return (
      ran.depthChange === 0 &&
      !ran.jumped &&
      ran.instruction.effect !== 'call' &&
      isInBody &&
      this.sharesStatement(ran, call)
    );
  }

  /** Lines of assembly language do not show which instructions belong together, so there any two may. */
  private sharesStatement({ position: one }: Executed, { position: other }: Executed): boolean {
    return !one || !other || this.functions.isInAssembly(one) || one.line === other.line;
  }

  /**
   * The prologue includes the stores by which unoptimised code copies register arguments to the frame, on the
   * function's first line.
   */
  private isPrologue(next: Instruction, soFar: readonly Executed[], symbol: string | undefined): boolean {
    const description = this.functions.describe(symbol);
    const { offset = 0 } = this.functions.locate(this.timeline.machine.programCounter);
    if (!description || next.effect === 'call' || next.effect === 'return' || soFar.at(-1)?.jumped) return false;
    const argumentRegisters = description.slots.flatMap(({ place }) =>
      place.kind === 'register' ? [place.register] : [],
    );
    const isHoming =
      next.effect === 'copy' && next.writes.length === 0 && next.reads.some((name) => argumentRegisters.includes(name));
    const [head, first] = description.lines;
    const isUnderHead =
      next.effect === 'copy' && head?.offset === 0 && description.bodyOffset > 1 && offset < first?.offset;
    return offset < description.bodyOffset || isHoming || isUnderHead;
  }

  private keepsResult({ instruction }: Executed, symbol: string | undefined): boolean {
    const places = this.functions.describe(symbol)?.result?.map(({ place }) => place);
    if (!places) return instruction.effect === 'copy' && instruction.pops === true;
    return (
      instruction.effect === 'copy' &&
      places.some((place) => place.kind === 'register' && instruction.reads.includes(place.register))
    );
  }

  /** Gives the last instructions of the present call itself, leaving out those of the calls that it makes. */
  private runToReturn(symbol: string | undefined): { own: Executed[]; successor?: string; hasReturned: boolean } {
    const { stepper, functions } = this;
    const name = functions.describe(symbol)?.function ?? symbol;
    const own: Executed[] = [];
    let successor: string | undefined;
    for (let depth = 0, count = 0; count < LONGEST_CALL && !stepper.step(); count++) {
      if (depth === 0) {
        if (own.push(this.last()) > 4 * LONGEST_BODY) own.shift();
        const landing =
          stepper.jumped && stepper.depthChange === 0 ? functions.locate(stepper.machine.programCounter) : undefined;
        if (landing?.offset === 0 && functions.nameOf(landing) !== name) successor ??= functions.nameOf(landing);
      }
      depth += stepper.depthChange;
      // An exception also ends calls.
      if (depth < 0) return { own, successor, hasReturned: stepper.instruction.effect === 'return' };
    }
    return { own, successor, hasReturned: false };
  }
}
