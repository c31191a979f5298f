import { declaredSettings } from '@callframe/driver';
import { Lockstep, type Move, type Stride } from '@callframe/frames';
import { type Diagnostic, isCompileError } from '@callframe/ir';
import { isLoadError } from '@callframe/machine';
import { outputForFrames } from '@callframe/targets';
import type { Built, Interest, Line, Project, RunReport } from '../protocol.ts';
import { withOpening } from './braces.ts';
import { compile, targetNamed } from './compile.ts';
import { Run } from './run.ts';
import { UserInput } from './user-input.ts';

function diagnosticsOf(thrown: unknown): readonly Diagnostic[] {
  if (isCompileError(thrown)) return thrown.diagnostics;
  if (isLoadError(thrown)) return [{ severity: 'error', code: 'load-error', message: thrown.message }];
  return [{ severity: 'error', code: 'internal-error', message: `the compiler failed: ${thrown}` }];
}

/** One project, built and loaded for each of its targets. */
export class Session {
  readonly builds: Built[] = [];
  readonly runs: Run[] = [];
  readonly input: UserInput;
  isBuilt = false;
  private lockstep = new Lockstep([]);
  private breakpoints: readonly Line[];
  /** The last move, if it was a Run. Run takes it up again, so that the targets still meet after a pause. */
  private running: Move | undefined;

  constructor(
    readonly project: Project,
    public interest: Interest,
  ) {
    this.input = new UserInput(project.input);
    this.breakpoints = project.breakpoints;
  }

  async add(name: string, onProgress: (stage: string) => void): Promise<void> {
    const { project } = this;
    const target = await targetNamed(name);
    const { conventions, layout } = target.backend;
    const offered = Object.entries(declaredSettings(target)).filter(
      ([, { hidden, outputs }]) => !hidden && (outputs?.includes('exe') ?? true),
    );
    const heading = { target: name, conventions, settings: Object.fromEntries(offered), unitBits: layout.unitBits };
    try {
      const emit = outputForFrames(project.files, target);
      // Assembly language, and Jack on its way to VM code, pass by the optimiser at any level.
      let isOptimised = false;
      const afterPass = (): void => {
        isOptimised = project.level !== 0;
      };
      const { artifact, warnings } = await compile(project, target, { emit, onProgress, afterPass });
      const run = await Run.load(target, artifact, project, this.input.reader(), isOptimised);
      this.runs.push(run);
      this.builds.push({
        ...heading,
        hasScreen: run.hasScreen,
        diagnostics: warnings,
        listing: run.debug.code.listing,
      });
    } catch (thrown) {
      this.builds.push({ ...heading, hasScreen: false, diagnostics: diagnosticsOf(thrown) });
    }
  }

  /** Goes to the first call of the user's code, once all the targets have been added. */
  start(): Move {
    this.lockstep = new Lockstep(this.runs.map(({ debug }) => debug));
    this.isBuilt = true;
    return this.lockstep.start();
  }

  *move(stride: Stride, backward: boolean, leaderName: string): Move {
    const leader = this.runOn(leaderName)?.debug;
    if (!leader) return;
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
