import type { SourcePosition } from '@callframe/ir';
import type { CodeSymbol, Machine, Stop } from '@callframe/machine';
import { FunctionTable, type ProgramInfo } from '../program.ts';
import { inferFrames } from '../stack/infer.ts';
import type { FrameView } from '../stack/model.ts';
import { viewStack } from '../stack/view.ts';
import type { Timeline } from './timeline.ts';

/** How far a move goes. All but `breakpoint` also end where one of the user's functions is entered or returns. */
export type Stride = 'instruction' | 'line' | 'call' | 'breakpoint';

/** One of the user's functions, disassembled. */
export interface ListedFunction {
  readonly name: string;
  readonly instructions: readonly {
    readonly address: number;
    readonly text: string;
    readonly position?: SourcePosition;
  }[];
}

const LONGEST_INFERENCE = 50_000;
/** Depths beyond this count as equal. */
const DEEPEST = 4000;

/**
 * Moves through a program's run in both directions. A move is a generator: it yields now and then, so that its caller
 * can keep a page alive or give the move up, and yields the stop if the program waits for input.
 */
export class Debugger {
  readonly machine: Machine;
  readonly listing: readonly ListedFunction[];
  /** Source lines at which a move by `breakpoint` ends. */
  breakpoints: readonly Pick<SourcePosition, 'file' | 'line'>[] = [];
  /** How the program ended, while the present step is its last. */
  ending: Stop | undefined;
  /** The most instructions between two yields. */
  slice = 1_000_000;
  private readonly functions: FunctionTable;
  private readonly entries: ReadonlySet<number>;
  private readonly returns = new Set<number>();
  private readonly lineStarts = new Map<number, SourcePosition>();
  /** The steps at which a function of the user's is known to be entered. */
  private readonly arrivals = new Set<number>();
  private armed = '';

  constructor(
    readonly timeline: Timeline,
    program: ProgramInfo,
  ) {
    this.machine = timeline.machine;
    this.functions = new FunctionTable(program, this.machine);
    this.entries = new Set(this.functions.own.map(({ address }) => address));
    this.listing = this.functions.own.map((symbol) => this.list(symbol));
    if (this.functions.own.some(({ name }) => !this.functions.describe(name)?.slots.length)) {
      inferFrames(this.machine, this.functions, LONGEST_INFERENCE);
      timeline.seek(0);
    }
    if (this.entries.has(this.machine.programCounter)) this.arrivals.add(this.machine.steps);
  }

  /** Whether a function of the user's has just been entered, or is about to return. */
  get isAtEvent(): boolean {
    return !this.ending && (this.arrivals.has(this.machine.steps) || this.returns.has(this.machine.programCounter));
  }

  /** The source line of the next instruction. */
  get line(): number | undefined {
    return this.functions.positionOf(this.functions.locate(this.machine.programCounter))?.line;
  }

  /** The innermost frames, outermost first, less those of the start-up code. */
  stack(most: number): FrameView[] {
    if (this.ending?.kind === 'exit') return [];
    const frames = viewStack(this.machine, this.functions).slice(-most);
    const first = frames.findIndex((frame) => this.listing.some(({ name }) => name === frame.function));
    return frames.slice(Math.max(first, 0));
  }

  seek(step: number): void {
    this.arm([]);
    this.timeline.seek(step);
    this.ending = undefined;
  }

  /** Goes on for one stride, but not past a step. Gives whether it got to the stride's end. */
  *forward(stride: Stride, limit: number = Number.POSITIVE_INFINITY): Generator<Stop, boolean> {
    const { machine, timeline } = this;
    const start = { address: machine.programCounter, line: this.line };
    const depth =
      stride === 'breakpoint' ? 0 : machine.frames(DEEPEST).length - Number(this.returns.has(start.address));
    const marked = [...this.lineStarts].filter(([, { file, line }]) =>
      this.breakpoints.some((each) => each.line === line && each.file === file),
    );
    const lines = new Map(stride === 'line' ? this.lineStarts : stride === 'breakpoint' ? marked : []);
    const watched = new Set([...(stride === 'breakpoint' ? [] : [...this.entries, ...this.returns]), ...lines.keys()]);
    this.arm(stride === 'instruction' ? [] : [...watched]);
    let [previous, lastLine] = [start.address, start.line];
    for (let stops = 1; !this.ending && machine.steps < limit; stops++) {
      const stop = timeline.run(stride === 'instruction' ? 1 : Math.min(this.slice, limit - machine.steps));
      if (stop.kind === 'exit' || stop.kind === 'fault') this.ending = stop;
      const address = machine.programCounter;
      if (stop.kind !== 'waiting-for-input' && !this.ending) {
        if (this.entries.has(address) && machine.frames(DEEPEST).length > Math.min(depth, DEEPEST - 1))
          this.arrivals.add(machine.steps);
        const line = lines.get(address)?.line;
        // One line may have several pieces of code. Coming to a later one is not yet a new visit.
        const isNewLine = line !== undefined && (line !== lastLine || address <= previous);
        if (stride === 'instruction' || isNewLine || (stride !== 'breakpoint' && this.isAtEvent)) return true;
        if (line !== undefined) [previous, lastLine] = [address, line];
      }
      if (stop.kind !== 'breakpoint' || stops % 1000 === 0) yield stop;
    }
    return false;
  }

  /** Goes back to where the last such stride ended, or to the start. */
  *backward(stride: Stride): Generator<Stop, void> {
    const { machine, timeline } = this;
    const now = machine.steps;
    let found = stride === 'instruction' ? Math.max(now - 1, 0) : undefined;
    for (let end = now; found === undefined && end > 0; ) {
      const start = timeline.checkpointBefore(end);
      this.seek(start);
      while (yield* this.forward(stride, Math.min(end, now - 1))) found = machine.steps;
      end = start;
    }
    this.seek(found ?? 0);
  }

  /** Sets the breakpoints, unless they are the same: a machine drops its translated code when they are set. */
  private arm(addresses: readonly number[]): void {
    if (addresses.join() !== this.armed) this.machine.setBreakpoints(addresses);
    this.armed = addresses.join();
  }

  private list({ name, address: start, size }: CodeSymbol): ListedFunction {
    const { functions, machine } = this;
    const instructions: ListedFunction['instructions'][number][] = [];
    let [lastLine, isPending] = [0, false];
    for (let address = start; address < start + size; ) {
      const instruction = machine.instructionAt(address);
      if (!instruction) break;
      const position = functions.positionOf({ function: name, address, offset: address - start });
      isPending ||= position !== undefined && position.line !== lastLine;
      if (isPending && position && !instruction.isLabel) {
        this.lineStarts.set(address, position);
        isPending = false;
      }
      if (instruction.effect === 'return') this.returns.add(address);
      instructions.push({ address, text: instruction.text, position });
      lastLine = position?.line ?? lastLine;
      address += instruction.size;
    }
    return { name: functions.nameOf({ function: name, address: start }), instructions };
  }
}
