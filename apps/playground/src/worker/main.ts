// Compiles and runs, off the page's thread. Long work lets messages in between its slices, and a later command ends it.
import { isCompileError } from '@callframe/ir';
import type { Stop } from '@callframe/machine';
import type { Command, Project, Report } from '../protocol.ts';
import { stagesOf } from './compile.ts';
import { Session, targetNamed } from './session.ts';

const MILLISECONDS_BETWEEN_REPORTS = 33;

let session: Session | undefined;
/** Goes up with each command that cancels the work under way. A task stops when it sees a newer value than its own. */
let generation = 0;

function report(message: Report): void {
  postMessage(message);
}

function reportState(isMoving: boolean): void {
  report({ kind: 'state', isMoving, runs: session?.runs.map((run) => run.state(isMoving)) ?? [] });
}

function pause(milliseconds: number): Promise<void> {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}

async function drive(move: Iterable<Stop>): Promise<void> {
  const mine = ++generation;
  const isPaced = session?.runs.some(({ hasScreen }) => hasScreen);
  let reported = performance.now();
  for (const stop of move) {
    const isDue = performance.now() - reported > MILLISECONDS_BETWEEN_REPORTS;
    if (isDue) reportState(true);
    if (isDue || isPaced || stop.kind === 'waiting-for-input') await pause(0);
    if (isDue) reported = performance.now();
    if (generation !== mine) return;
  }
  reportState(false);
}

async function rebuild(project: Project): Promise<void> {
  const mine = ++generation;
  const fresh = new Session(project);
  session = undefined;
  for (const name of project.targets) {
    await pause(0);
    if (generation !== mine) return;
    await fresh.add(name, (text) => report({ kind: 'progress', text }));
  }
  if (generation !== mine) return;
  session = fresh;
  report({ kind: 'built', builds: fresh.builds });
  await drive(fresh.start());
}

async function handle(command: Command): Promise<void> {
  if (command.kind === 'build') return rebuild(command.project);
  if (!session) return;
  const { typed } = session;
  switch (command.kind) {
    case 'move':
      return drive(session.move(command.stride, command.backward, command.leader));
    case 'pause':
      return drive([]);
    case 'breakpoints':
      return session.setBreakpoints(command.lines);
    case 'input':
      typed.hasInputEnded ||= command.text === undefined;
      typed.input = Uint8Array.from([...typed.input, ...new TextEncoder().encode(command.text)]);
      return;
    case 'key':
      typed.key = command.code;
      if (command.code !== 0) Object.assign(typed, { lastKey: command.code, presses: typed.presses + 1 });
      return;
    case 'passes': {
      const stages = await stagesOf(session.project, await targetNamed(command.target)).catch((thrown: unknown) => {
        if (isCompileError(thrown)) return [];
        throw thrown;
      });
      return report({ kind: 'passes', stages });
    }
    case 'download':
      return report({ kind: 'download', file: await session.download(command.target) });
  }
}

addEventListener('message', ({ data }: MessageEvent<Command>) => {
  handle(data).catch((thrown: unknown) => report({ kind: 'progress', text: `${thrown}` }));
});
