import { formatBacktrace, formatFault, type Target } from '@callframe/driver';
import { Debugger, type StateView, Timeline, type TranscriptTail } from '@callframe/frames';
import type { Artifact } from '@callframe/ir';
import type { Fault, Machine, MachineControls, StackFrame } from '@callframe/machine';
import { needsConsole } from '@callframe/targets';
import { HackConsole, type Peripherals } from '@callframe/targets/hack';
import type { Details, Interest, Project, RunReport } from '../protocol.ts';
import type { InputReader } from './user-input.ts';

/** Only the JVM takes a `stackLimit`. Each of its frames is an object, so a deep stack would make every snapshot huge. */
const LIMITS = { memoryLimit: 128 << 20, stackLimit: 1 << 20 };
/** Small slices, with a pause after each, keep a game at about the speed of the course's emulators. */
const SCREEN_SLICE = 40_000;
const UNITS_SHOWN = 128;
/** Where the test scripts of the course's project 7 put the segments of VM code that has no function. */
const SEGMENTS = { LCL: 300, ARG: 400, THIS: 3000, THAT: 3010 };

type View = StateView & Pick<Details, 'fault'>;

/** A program loaded on one target, with its console, screen and keyboard. */
export class Run {
  debug!: Debugger;
  readonly name: string;
  readonly hasScreen: boolean;
  private isWaiting = false;
  private sleepsUntil = 0;
  private console: HackConsole | undefined;
  private isFunctionless = false;
  private lastView: { readonly key: string; readonly view: View } | undefined;
  /** What the page already has. */
  private sentOutput = 0;
  private sentScreen: Uint16Array | undefined;

  private constructor(
    target: Target,
    private readonly artifact: Artifact,
    project: Project,
    private readonly input: InputReader,
  ) {
    this.name = target.backend.name;
    this.hasScreen = needsConsole(project.files, target, project.settings?.[this.name]);
  }

  static async load(
    target: Target,
    artifact: Artifact,
    project: Project,
    input: InputReader,
    isOptimised: boolean,
  ): Promise<Run> {
    const run = new Run(target, artifact, project, input);
    const timeline = new Timeline({ read: (buffer) => run.read(buffer), now: Date.now, isTerminal: () => true });
    const peripherals: Peripherals = {
      // The time of `Sys.wait` passes at the next look at the keyboard.
      keyboard: () => timeline.remembered(() => (performance.now() < run.sleepsUntil ? undefined : input.key())),
      waiting: (milliseconds) => {
        run.sleepsUntil = Math.max(run.sleepsUntil, performance.now()) + (timeline.isRepeating ? 0 : milliseconds);
      },
    };
    if (run.hasScreen) run.console = new HackConsole(target, timeline.host, peripherals);
    const options = { host: timeline.host, arguments: ['program'], ...LIMITS, ...run.console?.options };
    const machine = (await target.load(artifact, options)) as Machine & MachineControls;
    run.isFunctionless = machine.calls?.kind === 'operand-stack' && machine.frames(1)[0].returnSlot === undefined;
    if (run.isFunctionless) for (const [name, value] of Object.entries(SEGMENTS)) machine.setRegister(name, value);
    const sources = project.files.map(({ name }) => name);
    const program = { backend: target.backend, frames: artifact.frames, globals: artifact.globals, sources };
    run.debug = new Debugger(timeline.start(machine), program, isOptimised);
    if (run.console && !run.console.isSimulated) run.debug.slice = SCREEN_SLICE;
    return run;
  }

  /** What is new since the last report, while the program moves. */
  news(): RunReport {
    const { machine, ending } = this.debug;
    const end = ending?.kind === 'exit' ? `exit ${ending.status}` : ending && 'fault';
    return {
      target: this.name,
      status: statusOf(end ?? (this.isWaiting ? 'waiting for input' : 'running'), machine),
      output: this.newOutput(),
      unread: this.input.unread(),
      screen: this.newScreen(),
    };
  }

  /** The same with the details, when it stands still. */
  report(interest: Interest, isApart: boolean): RunReport {
    const { debug } = this;
    const { machine, ending, place } = debug;
    const hasExited = ending?.kind === 'exit';
    const view = this.viewOf(interest.open);
    const details: Details = {
      ...view,
      // What such code leaves on the stack is its result.
      frames: hasExited && !this.isFunctionless ? [] : view.frames,
      place: hasExited ? undefined : place,
      isApart: isApart && !ending,
      registers: machine.registers(),
      regions: machine.memoryMap(),
      memory: memoryFrom(machine, interest.addresses[this.name]),
    };
    const news = this.news();
    return {
      ...news,
      status: ending ? news.status : statusOf(place ? `in ${place.function}` : 'paused', machine),
      details,
    };
  }

  /** A deep stack takes long to view, and a target that has not moved need not be viewed again. */
  private viewOf(open: readonly string[]): View {
    const { debug, fault } = this;
    const key = JSON.stringify([debug.moment, open]);
    if (this.lastView?.key !== key)
      this.lastView = {
        key,
        view: { ...debug.view((path) => open.includes(path)), fault: fault && this.describeFault(fault) },
      };
    return this.lastView.view;
  }

  /** The backtrace leaves out the start-up code, which would fill the small panel. */
  private describeFault(fault: Fault): Details['fault'] {
    const { frames } = this.artifact;
    const isOwn = ({ address }: StackFrame): boolean => this.debug.code.contains(address);
    // Java's own trace of an overflow stops after 1,024 calls.
    const all = fault.kind === 'stack-overflow' ? this.debug.machine.backtrace() : fault.backtrace;
    const calls = all.slice(0, all.findLastIndex(isOwn) + 1 || undefined);
    return {
      message: formatFault({ ...fault, backtrace: [] }).replace(/^fault: /, ''),
      backtrace: formatBacktrace(calls, frames).replace(/^ +/gm, ''),
    };
  }

  private get fault(): Fault | undefined {
    const { ending } = this.debug;
    return ending?.kind === 'fault' ? (this.console?.explain(ending.fault) ?? ending.fault) : undefined;
  }

  /** After a move backwards the page may lack the older text, so it gets all that there is. */
  private newOutput(): TranscriptTail {
    const { transcript } = this.debug.timeline;
    const output = transcript.since(transcript.end < this.sentOutput ? 0 : this.sentOutput);
    this.sentOutput = transcript.end;
    return output;
  }

  private newScreen(): Uint16Array | undefined {
    const screen = this.console?.screen(this.debug.machine);
    if (!screen || this.sentScreen?.every((word, index) => word === screen[index])) return undefined;
    this.sentScreen = screen.slice();
    return this.sentScreen;
  }

  private read(buffer: Uint8Array): number | undefined {
    const count = this.input.read(buffer);
    this.isWaiting = count === undefined;
    return count;
  }
}

function statusOf(state: string, { steps }: Machine): string {
  return `${state} · step ${steps.toLocaleString('en')}`;
}

/** By default it follows a stack that grows down, and otherwise starts where the memory does. */
function memoryFrom(machine: Machine, wanted: number | undefined): Details['memory'] {
  const address =
    wanted ?? (machine.stack?.growth === 'down' ? machine.stackPointer : (machine.memoryMap()[0]?.address ?? 0));
  let count = UNITS_SHOWN;
  while (count > 0 && !machine.readMemory(address, count)) count--;
  return { address, units: [...(machine.readMemory(address, count) ?? [])] };
}
