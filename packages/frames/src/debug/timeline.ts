import { fillRandom, type Host, type Machine, type Snapshot, type Stop } from '@callframe/machine';
import { AnswerLog, type LogPosition } from './answer-log.ts';
import { Transcript, type TranscriptTail } from './transcript.ts';

interface Checkpoint {
  readonly step: number;
  readonly snapshot: Snapshot;
  readonly answers: LogPosition;
  readonly text: TranscriptTail;
}

/** The most instructions that run before a long operation lets its caller in. */
export const SLICE = 200_000;
const MILLISECONDS_BETWEEN_CHECKPOINTS = 400;
/** The most of the time that goes to making checkpoints. */
const CHECKPOINT_SHARE = 1 / 20;
/** A long replay leaves a checkpoint this many steps before its goal, so that the next moves back are short. */
const RUN_UP = 50_000;
/** There are as many checkpoints as would fit in this many units if they shared no memory, within the bounds below. */
const CHECKPOINT_MEMORY = 48 << 20;
const [FEWEST_CHECKPOINTS, MOST_CHECKPOINTS] = [4, 16];
/** With more answers than this, the past is forgotten. */
const LONGEST_LOG = 200_000;

/**
 * A machine that can be taken to an earlier step. It keeps snapshots, and the answers that the world has given the
 * guest, so that running again from a snapshot repeats the past. All that it keeps is bounded.
 */
export class Timeline {
  /** The host to load the machine with. It has no files, since changes to those could not be undone. */
  readonly host: Host;
  /** The guest's terminal at the present step. */
  readonly transcript: Transcript = new Transcript();
  private loaded: Machine | undefined;
  /** In order of step. */
  private checkpoints: Checkpoint[] = [];
  private answers = new AnswerLog();
  private nextCheckpointTime = 0;

  constructor(world: Pick<Host, 'read' | 'now' | 'isTerminal' | 'random' | 'readLibrary'>) {
    const readSome = (size: number): Uint8Array | undefined => {
      const buffer = new Uint8Array(size);
      const count = world.read(buffer);
      return count === undefined ? undefined : buffer.slice(0, count);
    };
    this.host = {
      read: (buffer) => {
        const bytes = this.remembered(() => readSome(buffer.length));
        if (!bytes) return undefined;
        buffer.set(bytes);
        this.transcript.append(bytes);
        return bytes.length;
      },
      write: (_, bytes) => this.transcript.append(bytes),
      now: () => this.remembered(() => world.now()),
      random: (buffer) => buffer.set(this.remembered(() => randomBytes(world, buffer.length))),
      isTerminal: world.isTerminal,
      readLibrary: world.readLibrary,
    };
  }

  get machine(): Machine {
    if (!this.loaded) throw new TypeError('the timeline has not been started');
    return this.loaded;
  }

  /** Whether the run is replaying recorded answers, after a seek backwards. */
  get isRepeating(): boolean {
    return this.answers.isRepeating;
  }

  /** The first step that can still be reached. It is 0 unless the guest has had a great many different answers. */
  get earliest(): number {
    return this.checkpoints[0].step;
  }

  /** Takes a machine that was loaded with `host` and has not run. */
  start(machine: Machine): this {
    this.loaded = machine;
    this.keep();
    return this;
  }

  /** Asks the world the first time, and gives the same answer on later visits. `undefined` is no answer yet. */
  remembered<Answer>(ask: () => Answer): Answer {
    return this.answers.next(ask);
  }

  /** As `Machine.run`. */
  run(budget: number, mayBlock?: boolean): Stop {
    const stop = this.machine.run(budget, mayBlock);
    if (stop.kind === 'exit' || stop.kind === 'fault') return stop;
    if (this.answers.size > LONGEST_LOG && !this.isRepeating) {
      [this.answers, this.checkpoints] = [new AnswerLog(), []];
      this.keep();
    } else if (performance.now() > this.nextCheckpointTime) this.keepIfFar();
    return stop;
  }

  /** The step of the latest snapshot before a step, or else the earliest. */
  checkpointBefore(step: number): number {
    return this.latestAt(step - 1).step;
  }

  /** Goes to a step that the machine has reached before, past any breakpoints. */
  seek(step: number): void {
    for (const _ of this.travel(step));
  }

  /** Seeks in slices, and yields the share of the way that is done. */
  *travel(step: number): Generator<number, void> {
    const { machine } = this;
    if (step <= machine.steps) this.restore(this.latestAt(step));
    const start = machine.steps;
    for (const goal of [step - RUN_UP, step]) {
      while (machine.steps < goal) {
        const { kind } = this.run(Math.min(goal - machine.steps, SLICE), false);
        if (kind === 'exit' || kind === 'fault' || (kind === 'waiting-for-input' && !this.isRepeating)) return;
        if (kind !== 'breakpoint' && machine.steps < step) yield (machine.steps - start) / (step - start);
      }
      if (goal < step) this.keepIfFar();
    }
  }

  private latestAt(step: number): Checkpoint {
    return this.checkpoints.findLast((each) => each.step <= step) ?? this.checkpoints[0];
  }

  private restore({ snapshot, answers, text }: Checkpoint): void {
    this.machine.restore(snapshot);
    this.answers.position = answers;
    this.transcript.restore(text);
  }

  private keepIfFar(): void {
    const { steps } = this.machine;
    if (steps - this.latestAt(steps).step >= SLICE) this.keep();
  }

  private keep(): void {
    const { machine, checkpoints } = this;
    const [step, started] = [machine.steps, performance.now()];
    const size = machine.memoryMap().reduce((sum, region) => sum + region.size, 0);
    const most = Math.min(Math.max(CHECKPOINT_MEMORY / size, FEWEST_CHECKPOINTS), MOST_CHECKPOINTS);
    while (checkpoints.length >= most) checkpoints.splice(leastUseful(checkpoints, step), 1);
    checkpoints.push({
      step,
      snapshot: machine.snapshot(),
      answers: this.answers.position,
      text: this.transcript.since(0),
    });
    checkpoints.sort((first, second) => first.step - second.step);
    const cost = performance.now() - started;
    this.nextCheckpointTime = started + Math.max(MILLISECONDS_BETWEEN_CHECKPOINTS, cost / CHECKPOINT_SHARE);
  }
}

/** The checkpoint that leaves the smallest gap for its distance from the present. The first is never chosen. */
function leastUseful(checkpoints: readonly Checkpoint[], now: number): number {
  const worth = checkpoints.map(({ step }, index) => {
    if (index === 0) return Number.POSITIVE_INFINITY;
    const next = checkpoints[index + 1]?.step ?? Math.max(step, now);
    return (next - checkpoints[index - 1].step) / (Math.abs(now - step) + 1);
  });
  return worth.indexOf(Math.min(...worth));
}

function randomBytes(world: Pick<Host, 'random'>, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  fillRandom(world, bytes);
  return bytes;
}
