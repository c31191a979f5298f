import type { Stride, TranscriptTail } from '@callframe/frames';
import type { Built, Command, Interest, Project, Report, RunReport } from '../protocol.ts';
import { download } from './projects/files.ts';
import { isFolded, type RunView, type State, type Store } from './state.ts';
import { WorkerLine } from './worker-line.ts';

const MILLISECONDS_AFTER_TYPING = 350;
const KEPT_OUTPUT = 1 << 15;
const BUILD_SETTINGS = ['targets', 'level', 'conventions', 'settings', 'input'] satisfies (keyof Project)[];

/** Keeps the worker's program the one that is open, and puts what the worker reports into the state. */
export class Engine {
  private readonly line = new WorkerLine((report) => this.receive(report));
  /** Set while the worker's program is older than the text. */
  private isStale = false;
  private typing: number | undefined;
  /** Whether the editor should follow the next stop. It must not while someone types. */
  private follows = true;

  constructor(private readonly store: Store) {
    store.listen((state, before) => this.react(state, before));
    this.restart();
  }

  restart(): void {
    this.follows = true;
    this.build();
  }

  move(stride: Stride, backward: boolean): void {
    this.command({ kind: 'move', stride, backward, leader: this.store.state.leader });
    const { notice } = this.store.state;
    this.store.update({ isRunning: stride === 'breakpoint' && !backward, notice: notice?.undo && notice });
  }

  /** A Run may still be waiting for some targets to be built. Pause lets them finish, and so keeps the others' place. */
  runOrPause(): void {
    if (this.store.state.isRunning) {
      this.command({ kind: 'pause' });
      this.store.update({ isRunning: false });
    } else this.move('breakpoint', false);
  }

  /** Ends whatever is going on. A compilation can be ended only with its worker, so the next command builds again. */
  stop(): void {
    if (this.store.state.activity?.kind === 'indivisible') {
      this.line.abandon();
      this.isStale = true;
      this.store.update({
        activity: undefined,
        isRunning: false,
        runs: {},
        notice: { text: 'The compilation was stopped.' },
      });
      this.noteBusy();
    } else this.command({ kind: 'pause' });
  }

  /** Sends a command about the program as it is written now. */
  command(command: Command): void {
    if (this.isStale) this.build();
    this.send(command);
  }

  lookAt(changes: Partial<Interest>): void {
    const interest = { ...this.store.state.interest, ...changes };
    this.store.update({ interest });
    this.send({ kind: 'interest', interest });
  }

  private react(state: State, before: State): void {
    const [project, old] = [state.entry.project, before.entry.project];
    if (state.opened !== before.opened) {
      this.store.update({ interest: { open: [], addresses: {} }, leader: '' });
      this.restart();
    } else if (BUILD_SETTINGS.some((key) => project[key] !== old[key])) this.build();
    else if (project.files !== old.files) this.buildSoon();
    else if (project.breakpoints !== old.breakpoints) this.send({ kind: 'breakpoints', lines: project.breakpoints });
    const showsIr = !isFolded(state, 'ir') && state.leader !== '';
    const [led, wasLed] = [state, before].map(({ builds, leader }) => builds.find(({ target }) => target === leader));
    if (showsIr && !led?.isPending && (isFolded(before, 'ir') || led !== wasLed))
      this.send({ kind: 'passes', target: state.leader });
  }

  private buildSoon(): void {
    clearTimeout(this.typing);
    this.typing = setTimeout(() => this.build(), MILLISECONDS_AFTER_TYPING);
    [this.isStale, this.follows] = [true, false];
    this.store.update({ isRunning: false, isBusy: true });
  }

  private build(): void {
    clearTimeout(this.typing);
    [this.typing, this.isStale] = [undefined, false];
    const { entry, interest } = this.store.state;
    this.send({ kind: 'build', project: entry.project, interest });
    this.store.update({ isRunning: false });
  }

  private send(command: Command): void {
    this.line.send(command);
    this.noteBusy();
  }

  private noteBusy(): void {
    const isBusy = this.line.isBusy || this.typing !== undefined;
    if (isBusy !== this.store.state.isBusy)
      this.store.update({ isBusy, isRunning: isBusy && this.store.state.isRunning });
  }

  private receive(report: Report): void {
    const { store } = this;
    switch (report.kind) {
      case 'activity':
        if (report.activity?.text !== store.state.activity?.text) store.update({ activity: report.activity });
        break;
      case 'built':
        this.showBuilds(report.builds, {});
        break;
      case 'joined':
        this.showBuilds(
          store.state.builds.map((old) => (old.target === report.build.target ? report.build : old)),
          store.state.runs,
        );
        break;
      case 'runs':
        this.showRuns(report.runs, report.hasMoved);
        break;
      case 'passes':
        store.update({ stages: report.stages });
        break;
      case 'phases': {
        const { trace, svg = '' } = report;
        store.update(
          trace ? { phases: { trace, svg } } : { notice: { text: 'No call of a function of yours is running here.' } },
        );
        break;
      }
      case 'download':
        download(report.file);
        break;
      case 'failure':
        store.update({ notice: { text: `That failed: ${report.message}` } });
    }
    this.noteBusy();
  }

  private showBuilds(builds: readonly Built[], runs: State['runs']): void {
    const built = builds.filter(({ listing, isPending }) => listing ?? isPending).map(({ target }) => target);
    const { leader } = this.store.state;
    this.store.update({ builds, runs, leader: built.includes(leader) ? leader : (built[0] ?? '') });
  }

  private showRuns(reports: readonly RunReport[], hasMoved: boolean): void {
    const { runs, leader, entry } = this.store.state;
    this.store.update({
      runs: Object.fromEntries(
        reports.map((report) => [report.target, updated(runs[report.target], report, hasMoved)]),
      ),
    });
    if (reports.some(({ details }) => !details)) requestAnimationFrame(() => this.send({ kind: 'drawn' }));
    const details = reports.find(({ target }) => target === leader)?.details;
    if (!details || this.isStale || !(hasMoved || this.follows)) return;
    this.follows = false;
    const position = details.place?.position;
    if (position && entry.project.files.some(({ name }) => name === position.file))
      this.store.update({ shownFile: position.file, reveal: position });
  }
}

function updated(old: RunView | undefined, report: RunReport, hasMoved: boolean): RunView {
  return {
    ...report,
    output: old ? joined(old.output, report.output) : report.output,
    screen: report.screen ?? old?.screen,
    isMoving: !report.details,
    details: report.details ?? old?.details,
    before: hasMoved ? old?.details : old?.before,
  };
}

/** The end of some output, after more has been written over it from some position on. */
function joined(old: TranscriptTail, { start, bytes }: TranscriptTail): TranscriptTail {
  const overlap = start - old.start;
  if (overlap === old.bytes.length && bytes.length === 0) return old;
  const isJoined = overlap > 0 && overlap <= old.bytes.length;
  const kept = isJoined
    ? old.bytes.subarray(Math.max(0, overlap + bytes.length - KEPT_OUTPUT), overlap)
    : new Uint8Array();
  const all = new Uint8Array(kept.length + bytes.length);
  all.set(kept);
  all.set(bytes, kept.length);
  return { start: start - kept.length, bytes: all };
}
