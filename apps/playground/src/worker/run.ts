import { formatFault, type Target } from '@callframe/driver';
import { Debugger, Timeline } from '@callframe/frames';
import type { Artifact } from '@callframe/ir';
import type { Machine, MachineOptions } from '@callframe/machine';
import { needsConsole } from '@callframe/targets';
import { HackConsole, type Peripherals } from '@callframe/targets/hack';
import type { Project, RunState } from '../protocol.ts';

const FRAMES_SHOWN = 12;
/** Small slices, with a pause after each, keep a game at about the speed of the course's emulators. */
const SCREEN_SLICE = 40_000;

/** The text and keys that the user has typed, which all the runs share. */
export interface UserInput {
  input: Uint8Array;
  hasInputEnded: boolean;
  /** The key that is down, and how many presses there have been, so that a short one is not missed. */
  key: number;
  lastKey: number;
  presses: number;
}

/** A program loaded on one target, with its console, screen and keyboard. */
export class Run {
  debug!: Debugger;
  isWaiting = false;
  private inputRead = 0;
  private pressesSeen: number;
  private sleepsUntil = 0;
  private console: HackConsole | undefined;
  readonly hasScreen: boolean;

  private constructor(
    readonly target: Target,
    private readonly artifact: Artifact,
    project: Project,
    private readonly typed: UserInput,
  ) {
    this.hasScreen = needsConsole(project.files, target, project.settings?.[target.backend.name]);
    this.pressesSeen = typed.presses;
  }

  static async load(target: Target, artifact: Artifact, project: Project, typed: UserInput): Promise<Run> {
    const run = new Run(target, artifact, project, typed);
    const timeline = new Timeline({ read: (buffer) => run.read(buffer), now: Date.now, isTerminal: () => true });
    const peripherals: Peripherals = {
      keyboard: () => timeline.remembered(() => run.key()),
      waiting: (milliseconds) => {
        run.sleepsUntil = Math.max(run.sleepsUntil, performance.now()) + (timeline.isRepeating ? 0 : milliseconds);
      },
    };
    if (run.hasScreen) run.console = new HackConsole(target, timeline.host, peripherals);
    const options: MachineOptions = {
      host: timeline.host,
      arguments: ['program'],
      memoryLimit: 256 << 20,
      ...run.console?.options,
    };
    const machine = (await target.load(artifact, options)) as Machine;
    const sources = project.files.map(({ name }) => name);
    run.debug = new Debugger(timeline.start(machine), { backend: target.backend, frames: artifact.frames, sources });
    if (run.console && !run.console.isSimulated) run.debug.slice = SCREEN_SLICE;
    return run;
  }

  state(isMoving: boolean): RunState {
    const { debug, target, artifact } = this;
    const { machine, ending, timeline } = debug;
    const decoder = new TextDecoder();
    const written = timeline.output.map(({ bytes }) => decoder.decode(bytes, { stream: true })).join('');
    const fault = ending?.kind === 'fault' ? (this.console?.explain(ending.fault) ?? ending.fault) : undefined;
    const stack = isMoving ? [] : debug.stack(FRAMES_SHOWN);
    const paused = isMoving ? (this.isWaiting ? 'waiting for input' : 'running') : `in ${stack.at(-1)?.function}`;
    const state = ending?.kind === 'exit' ? `exit ${ending.status}` : (fault?.kind.replaceAll('-', ' ') ?? paused);
    return {
      target: target.backend.name,
      status: `${state} · step ${machine.steps.toLocaleString('en')}`,
      output: written + (fault ? formatFault(fault, artifact.frames) : ''),
      screen: this.console?.screen(machine),
      details: isMoving
        ? undefined
        : {
            programCounter: machine.programCounter,
            position: stack.at(-1)?.position,
            stack,
            registers: machine.registers(),
            memory: machine.memoryMap(),
          },
    };
  }

  private read(buffer: Uint8Array): number | undefined {
    const taken = this.typed.input.subarray(this.inputRead, this.inputRead + buffer.length);
    this.isWaiting = taken.length === 0 && !this.typed.hasInputEnded;
    buffer.set(taken);
    this.inputRead += taken.length;
    return this.isWaiting ? undefined : taken.length;
  }

  /** The time of `Sys.wait` passes at the next look at the keyboard. */
  private key(): number | undefined {
    const { typed } = this;
    if (performance.now() < this.sleepsUntil) return undefined;
    const isNew = this.pressesSeen < typed.presses;
    this.pressesSeen = typed.presses;
    return isNew ? typed.lastKey : typed.key;
  }
}
