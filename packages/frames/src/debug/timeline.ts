import { fillRandom, type Host, type Machine, type Snapshot, type Stop } from '@callframe/machine';

interface Checkpoint {
  readonly snapshot: Snapshot;
  readonly answers: number;
  readonly outputs: number;
}

const SHORTEST_INTERVAL = 200_000;
const MOST_CHECKPOINTS = 24;
/** Past this many bytes, output is no longer kept. */
const LONGEST_OUTPUT = 1 << 20;

/**
 * A machine that can be taken to any earlier step. It keeps snapshots, and every answer that the world has given the
 * guest, so that running again from a snapshot repeats the past.
 */
export class Timeline {
  /** The host to load the machine with. It has no files, since changes to those could not be undone. */
  readonly host: Host;
  /** What the guest has written up to the present step. `end` counts the bytes so far. */
  readonly output: { readonly stream: 'stdout' | 'stderr'; readonly bytes: Uint8Array; readonly end: number }[] = [];
  private loaded: Machine | undefined;
  private checkpoints: Checkpoint[] = [];
  private readonly answers: unknown[] = [];
  private answered = 0;

  constructor(world: Pick<Host, 'read' | 'now' | 'isTerminal' | 'random' | 'readLibrary'>) {
    const readSome = (size: number): Uint8Array | undefined => {
      const buffer = new Uint8Array(size);
      const count = world.read(buffer);
      return count === undefined ? undefined : buffer.slice(0, count);
    };
    this.host = {
      read: (buffer) => {
        const bytes = this.remembered(() => readSome(buffer.length));
        if (bytes) buffer.set(bytes);
        return bytes?.length;
      },
      write: (stream, bytes) => {
        const end = (this.output.at(-1)?.end ?? 0) + bytes.length;
        if (end <= LONGEST_OUTPUT) this.output.push({ stream, bytes: bytes.slice(), end });
      },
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
    return this.answered < this.answers.length;
  }

  /** Takes a machine that was loaded with `host` and has not run. */
  start(machine: Machine): this {
    this.loaded = machine;
    this.keep();
    return this;
  }

  /** Asks the world the first time, and gives the same answer on later visits. `undefined` is no answer yet. */
  remembered<Answer>(ask: () => Answer): Answer {
    const answer = this.answered < this.answers.length ? (this.answers[this.answered] as Answer) : ask();
    if (answer !== undefined) this.answers[this.answered++] = answer;
    return answer;
  }

  run(budget: number): Stop {
    const stop = this.machine.run(budget);
    const latest = this.checkpoints[this.checkpoints.length - 1].snapshot.steps;
    if (this.machine.steps > SHORTEST_INTERVAL + latest * 1.2) this.keep();
    return stop;
  }

  /** The step of the latest snapshot before a step, or 0. */
  checkpointBefore(step: number): number {
    return this.checkpoints.findLast(({ snapshot }) => snapshot.steps < step)?.snapshot.steps ?? 0;
  }

  /** Goes to a step that the machine has reached before, past any breakpoints. */
  seek(step: number): void {
    const { machine } = this;
    if (step <= machine.steps) {
      const { snapshot, answers, outputs } = this.checkpoints.findLast(
        (each) => each.snapshot.steps <= step,
      ) as Checkpoint;
      machine.restore(snapshot);
      this.answered = answers;
      this.output.length = Math.min(outputs, this.output.length);
    }
    while (machine.steps < step && machine.run(step - machine.steps).kind === 'breakpoint');
  }

  private keep(): void {
    if (this.checkpoints.length === MOST_CHECKPOINTS)
      this.checkpoints = this.checkpoints.filter((_, index) => index % 2 === 0);
    this.checkpoints.push({ snapshot: this.machine.snapshot(), answers: this.answered, outputs: this.output.length });
  }
}

function randomBytes(world: Pick<Host, 'random'>, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  fillRandom(world, bytes);
  return bytes;
}
