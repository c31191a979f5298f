import type { Process, Stop } from '@callframe/machine';
import { nodeHost } from '@callframe/machine/node';
import type { Peripherals } from '@callframe/targets/hack';
import { print } from '../report.ts';
import { TerminalKeys } from './terminal-keys.ts';
import { terminalPicture } from './terminal-picture.ts';

const FRAME_MILLISECONDS = 20;
const SLICE = 20_000;
/** Games count steps to keep time, and are written for a machine of about this many a second. */
const GAME_SPEED = 3_000_000;
/** A program that has not read the keyboard for this many steps is computing, and may go as fast as it can. */
const COMPUTING_AFTER = 2_000_000;
const [TAKE_TERMINAL, RESTORE_TERMINAL] = ['\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[2J', '\x1b[?7h\x1b[?25h\x1b[?1049l'];
const CONTROL_C = '\x03';

/**
 * A person at a terminal, as a Hack computer's screen and keyboard. The terminal is taken over only once the program
 * reads the keyboard or waits, so a program that uses the standard streams instead keeps them.
 */
export class Player implements Peripherals {
  wasInterrupted = false;
  private readonly keys = new TerminalKeys();
  private readonly input = nodeHost();
  private isPlaying = false;
  private stepsSinceRead = Number.POSITIVE_INFINITY;
  /** Milliseconds already slept for a call of `Sys.wait`. The steps of its counting loop are set against them. */
  private credit = 0;
  private nextFrame = 0;
  private shown: readonly string[] = [];

  constructor(
    private readonly screen: () => Uint16Array,
    private readonly speed: number | undefined,
  ) {}

  readonly keyboard = (): number | undefined => {
    this.start();
    this.stepsSinceRead = 0;
    return this.wasInterrupted ? undefined : this.keys.read(performance.now());
  };

  readonly waiting = (milliseconds: number): void => {
    this.start();
    this.credit = milliseconds;
    this.pause(milliseconds);
  };

  /** Runs the machine until it stops or the person does, and leaves the last picture on the terminal. */
  play(machine: Process, budget: number): Stop {
    let stop: Stop = { kind: 'budget' };
    try {
      while (!this.wasInterrupted && machine.steps < budget) {
        const [before, started] = [machine.steps, performance.now()];
        const speed = this.speed ?? (this.stepsSinceRead < COMPUTING_AFTER ? GAME_SPEED : Number.POSITIVE_INFINITY);
        stop = machine.run(Math.min(Math.ceil(speed / 100), this.isPlaying ? SLICE : 100 * SLICE, budget - before));
        if (stop.kind === 'exit' || stop.kind === 'fault') break;
        this.stepsSinceRead += machine.steps - before;
        const due = (1000 * (machine.steps - before)) / speed;
        const owed = due - this.credit - (performance.now() - started);
        this.credit = Math.max(0, this.credit - due);
        this.pause(stop.kind === 'waiting-for-input' ? FRAME_MILLISECONDS : owed);
      }
    } finally {
      if (this.isPlaying) {
        print('stdout', RESTORE_TERMINAL);
        process.stdin.setRawMode(false);
      }
    }
    const screen = this.screen();
    if (screen.some((word) => word !== 0)) print('stdout', `${this.picture().join('\n')}\n`);
    return stop;
  }

  private start(): void {
    if (this.isPlaying) return;
    this.isPlaying = true;
    process.stdin.setRawMode(true);
    print('stdout', TAKE_TERMINAL);
  }

  /** Lets time pass, and meanwhile keeps the picture fresh and takes keys. */
  private pause(milliseconds: number): void {
    const end = performance.now() + milliseconds;
    while (!this.wasInterrupted) {
      if (this.isPlaying && performance.now() >= this.nextFrame) this.refresh();
      const left = Math.min(end - performance.now(), FRAME_MILLISECONDS);
      if (left <= 0) return;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, left);
    }
  }

  private refresh(): void {
    const buffer = new Uint8Array(256);
    const count = this.input.read(buffer);
    const text = new TextDecoder().decode(buffer.subarray(0, count ?? 0));
    this.wasInterrupted = count === 0 || text.includes(CONTROL_C);
    this.keys.type(text, performance.now());
    const lines = [...this.picture(), 'Ctrl-C stops the program.'];
    print('stdout', lines.map((line, row) => (line === this.shown[row] ? '' : `\x1b[${row + 1}H${line}`)).join(''));
    this.shown = lines;
    this.nextFrame = performance.now() + FRAME_MILLISECONDS;
  }

  private picture(): string[] {
    return terminalPicture(this.screen(), process.stdout.columns || 80, process.stdout.rows || 24);
  }
}
