// Compiles and runs, off the page's thread. Long work lets commands in between its slices.
import { formatTraceSvg, type Move, type Progress } from '@callframe/frames';
import type { Activity, Built, Command, Numbered, Report, Task } from '../protocol.ts';
import { isLoaded, prefetch, programOf, stagesOf, targetNamed } from './compile.ts';
import { Session } from './session.ts';

const MILLISECONDS_BETWEEN_REPORTS = 25;

/** The worker's own task, of building the next of the targets that a build has left for later. */
const JOIN = { kind: 'join' } as const;

/** Thrown inside a task that has been given up. */
class Cancelled extends Error {}

let session: Session | undefined;
let lastRead = 0;
let waiting: Task[] = [];
/** The task under way. One that is `endless` may never finish by itself, so the next task ends it. */
let current: { readonly isEndless: boolean; isCancelled: boolean } | undefined;
let activity: Activity | undefined;
/** No news is sent until the page has drawn the last, so a slow page never falls behind. */
let isPageReady = true;

function report(message: Report): void {
  postMessage({ number: lastRead, message } satisfies Numbered<Report>);
}

function announce(next: Activity | undefined): void {
  activity = next;
  report({ kind: 'activity', activity });
}

function reportFailure(thrown: unknown): void {
  if (!(thrown instanceof Cancelled))
    report({ kind: 'failure', message: thrown instanceof Error ? thrown.message : `${thrown}` });
}

async function letCommandsIn(): Promise<void> {
  await new Promise((resume) => setTimeout(resume));
  if (current?.isCancelled) throw new Cancelled();
}

function describe(progress: Progress): Activity {
  if (progress.kind === 'replaying')
    return { kind: 'divisible', text: `Replaying, ${Math.floor(100 * progress.done)}%` };
  if (progress.kind === 'searching') return { kind: 'divisible', text: 'Searching the run' };
  return { kind: 'running', text: progress.kind === 'waiting' ? 'Waiting' : 'Running' };
}

async function drive<Result>({ runs }: Session, move: Move<Result>): Promise<Result> {
  const isPaced = runs.some(({ hasScreen }) => hasScreen);
  let shown = '';
  for (let reported = performance.now(); ; ) {
    const next = move.next();
    if (next.done) return next.value;
    const { kind } = next.value;
    const isDue = performance.now() - reported > MILLISECONDS_BETWEEN_REPORTS;
    if (isDue) {
      // A program that waits for input has no news.
      const now = `${kind} ${runs.map(({ debug }) => debug.machine.steps)}`;
      if (now !== shown && isPageReady) {
        announce(describe(next.value));
        report({ kind: 'runs', runs: runs.map((run) => run.news()), hasMoved: false });
        [shown, isPageReady] = [now, false];
      }
      reported = performance.now();
    }
    if (current && kind === 'waiting') current.isCancelled ||= waiting.length > 0;
    if (isDue || kind === 'waiting' || (isPaced && kind === 'running' && current?.isEndless)) await letCommandsIn();
  }
}

async function compileFor(built: Session, name: string): Promise<Built> {
  announce({ kind: 'indivisible', text: `Compiling for ${name}` });
  await letCommandsIn();
  return built.add(name, (stage) => announce({ kind: 'indivisible', text: `Compiling for ${name}: ${stage}` }));
}

/** A compiler takes long to load and to warm up, so the program is shown without those that have not been used yet. */
async function build(built: Session): Promise<void> {
  const ready = built.pending.filter(isLoaded);
  const first = ready.length > 0 ? ready : built.pending.slice(0, 1);
  prefetch(built.project, first);
  for (const name of first) await compileFor(built, name);
  await letCommandsIn();
  report({ kind: 'built', builds: built.builds });
  await drive(built, built.start());
}

/** Builds one of the targets that were left for later. */
async function joinNext(joined: Session): Promise<void> {
  prefetch(joined.project, joined.pending.slice(0, 2));
  const built = await compileFor(joined, joined.pending[0]);
  if (joined === session) report({ kind: 'joined', build: built });
  await drive(joined, joined.catchUp());
}

async function showPhases(traced: Session, target: string): Promise<void> {
  const run = traced.takeRun(target);
  announce({ kind: 'indivisible', text: 'Tracing the call' });
  const trace = run && (await drive(traced, run.debug.traceCall()));
  report({ kind: 'phases', trace, svg: trace && formatTraceSvg([trace]) });
}

async function perform(task: Task | typeof JOIN, on: Session): Promise<void> {
  if (task.kind !== 'pause') announce({ kind: 'divisible', text: 'Working' });
  if (task.kind === 'build') await build(on);
  else if (task.kind === 'join') await joinNext(on);
  else if (task.kind === 'phases') await showPhases(on, task.target);
  else if (task.kind === 'move') await drive(on, on.move(task.stride, task.backward, task.leader));
  // A state that the next task would replace at once is not worth working out.
  if (waiting.length === 0)
    report({ kind: 'runs', runs: on.reports(), hasMoved: task.kind !== 'build' && task !== JOIN });
}

function isEndless(task: Task | typeof JOIN): boolean {
  return task.kind === 'move' && task.stride === 'breakpoint';
}

/**
 * The user's steps go before the targets that are still to be built, unless they follow one of those. A Run needs all
 * the targets, since it may never end.
 */
function nextTask(): Task | typeof JOIN | undefined {
  const [next] = waiting;
  const pending = session?.isBuilt ? session.pending : [];
  const lacksLeader = next?.kind === 'move' && (pending.includes(next.leader) || session?.runs.length === 0);
  const isJoinDue = pending.length > 0 && (!next || isEndless(next) || lacksLeader);
  return isJoinDue ? JOIN : waiting.shift();
}

async function work(): Promise<void> {
  for (let task = nextTask(); task && session; task = nextTask()) {
    current = { isEndless: isEndless(task), isCancelled: isEndless(task) && waiting.length > 0 };
    await perform(task, session).catch(reportFailure);
  }
  current = undefined;
  announce(undefined);
}

function schedule(task: Task): void {
  const isUrgent = task.kind === 'build' || task.kind === 'pause';
  if (isUrgent) waiting = waiting.filter(({ kind }) => kind === 'build' && task.kind === 'pause');
  waiting.push(task);
  const mayInterrupt = task.kind === 'build' || session?.isBuilt === true;
  if (task.kind === 'build') [session, isPageReady] = [new Session(task.project, task.interest), true];
  if (!current) void work();
  else current.isCancelled ||= mayInterrupt && (isUrgent || current.isEndless);
}

/** Compiles the project once more, between two slices of whatever else is going on. */
async function compileAside({ project }: Session, kind: 'passes' | 'download', name: string): Promise<void> {
  const target = await targetNamed(name);
  announce({ kind: 'indivisible', text: `Compiling for ${name}` });
  try {
    if (kind === 'passes') report({ kind, stages: await stagesOf(project, target) });
    else report({ kind, file: await programOf(project, target) });
  } finally {
    announce(current && { kind: 'divisible', text: 'Working' });
  }
}

function obey(command: Command): void {
  switch (command.kind) {
    case 'breakpoints':
      session?.setBreakpoints(command.lines);
      break;
    case 'drawn':
      isPageReady = true;
      break;
    case 'input':
      session?.input.type(command.text);
      break;
    case 'key':
      session?.input.press(command.code);
      break;
    case 'interest':
      if (session) session.interest = command.interest;
      break;
    case 'passes':
    case 'download':
      if (session) compileAside(session, command.kind, command.target).catch(reportFailure);
      break;
    default:
      schedule(command);
  }
  const changesView = command.kind === 'input' || command.kind === 'interest';
  if (changesView && session && !current) report({ kind: 'runs', runs: session.reports(), hasMoved: false });
}

addEventListener('message', ({ data }: MessageEvent<Numbered<Command>>) => {
  lastRead = data.number;
  try {
    obey(data.message);
  } catch (thrown) {
    reportFailure(thrown);
  }
  announce(activity ?? (current && { kind: 'divisible', text: 'Working' }));
});
