import { declaredSettings } from '@callframe/driver';
import { type Debugger, Lockstep, type Move, type Stride } from '@callframe/frames';
import { type Diagnostic, isCompileError } from '@callframe/ir';
import { isLoadError } from '@callframe/machine';
import { outputForFrames } from '@callframe/targets';
import type { Built, Interest, Line, Project, RunReport } from '../protocol.ts';
import { withOpening } from './braces.ts';
import { compile, targetNamed } from './compile.ts';
import { Run } from './run.ts';
import { UserInput } from './user-input.ts';

const PENDING = { isPending: true, conventions: [], settings: {}, unitBits: 8, hasScreen: false, diagnostics: [] };

function diagnosticsOf(thrown: unknown): readonly Diagnostic[] {
  if (isCompileError(thrown)) return thrown.diagnostics;
  if (isLoadError(thrown)) return [{ severity: 'error', code: 'load-error', message: thrown.message }];
  return [{ severity: 'error', code: 'internal-error', message: `the compiler failed: ${thrown}` }];
}

/** One project, built and loaded for each of its targets. */
export class Session {
  /** In the order of the project's targets. */
  readonly builds: Built[];
  readonly runs: Run[] = [];
  readonly input: UserInput;
  isBuilt = false;
  private lockstep = new Lockstep([]);
  /** The run that the last move followed. */
  private leader: Debugger | undefined;
  private breakpoints: readonly Line[];
  /** The last move, if it was a Run. Run takes it up again, so that the targets still meet after a pause. */
  private running: Move | undefined;

  constructor(
    readonly project: Project,
    public interest: Interest,
  ) {
    this.input = new UserInput(project.input);
    this.breakpoints = project.breakpoints;
    this.builds = project.targets.map((target) => ({ ...PENDING, target }));
  }

  /** The targets that have not been built yet. */
  get pending(): string[] {
    return this.builds.filter(({ isPending }) => isPending).map(({ target }) => target);
  }

  async add(name: string, onProgress: (stage: string) => void): Promise<Built> {
    const built = await this.build(name, onProgress);
    this.builds[this.builds.findIndex(({ target, isPending }) => isPending && target === name)] = built;
    return built;
  }

  private async build(name: string, onProgress: (stage: string) => void): Promise<Built> {
    const { project } = this;
    let heading: Built = { ...PENDING, isPending: false, target: name };
    try {
      const target = await targetNamed(name);
      const { conventions, layout } = target.backend;
      const offered = Object.entries(declaredSettings(target)).filter(
        ([, { hidden, outputs }]) => !hidden && (outputs?.includes('exe') ?? true),
      );
      heading = { ...heading, conventions, settings: Object.fromEntries(offered), unitBits: layout.unitBits };
      const emit = outputForFrames(project.files, target);
      // Assembly language, and Jack on its way to VM code, pass by the optimiser at any level.
      let isOptimised = false;
      const afterPass = (): void => {
        isOptimised = project.level !== 0;
      };
      const { artifact, warnings } = await compile(project, target, { emit, onProgress, afterPass });
      const run = await Run.load(target, artifact, project, this.input.reader(), isOptimised);
      this.runs.push(run);
      return {
        ...heading,
        hasScreen: run.hasScreen,
        diagnostics: warnings,
        listing: run.debug.code.listing,
      };
    } catch (thrown) {
      return { ...heading, diagnostics: diagnosticsOf(thrown) };
    }
  }

  /** Goes to the first call of the user's code, on the targets that have been added. */
  start(): Move {
    this.lockstep = new Lockstep(this.runs.map(({ debug }) => debug));
    this.isBuilt = true;
    return this.lockstep.start();
  }

  /** Brings the targets that have been added since the start to where the others are. */
  *catchUp(): Move {
    for (const { debug } of this.runs)
      if (!this.lockstep.runs.includes(debug)) yield* this.lockstep.join(debug, this.leader);
  }

  *move(stride: Stride, backward: boolean, leaderName: string): Move {
    const leader = this.runOn(leaderName)?.debug;
    if (!leader) return;
    // A pause may have cut a target's joining short.
    yield* this.catchUp();
    this.leader = leader;
    const isRun = stride === 'breakpoint' && !backward;
    const begin = (): Move => {
      this.lockstep.breakpoints = this.breakpoints.map((each) => withOpening(each, this.project.files));
      return this.lockstep[backward ? 'backward' : 'forward'](leader, stride);
    };
    if (!isRun) {
      this.running = undefined;
      return yield* begin();
    }
    for (;;) {
      this.running ??= begin();
      const next = this.running.next();
      if (next.done) break;
      yield next.value;
    }
    this.running = undefined;
  }

  /** The run on a target, for a move of its own. */
  takeRun(name: string): Run | undefined {
    this.running = undefined;
    return this.runOn(name);
  }

  /** A Run that is under way starts afresh with them. */
  setBreakpoints(lines: readonly Line[]): void {
    this.breakpoints = lines;
    this.running = undefined;
  }

  reports(): RunReport[] {
    return this.runs.map((run) =>
      run.report(this.interest, this.runs.length > 1 && this.lockstep.apart.has(run.debug)),
    );
  }

  private runOn(name: string): Run | undefined {
    return this.runs.find((run) => run.name === name) ?? this.runs[0];
  }
}
