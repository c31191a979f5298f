import { declaredSettings, type Target } from '@callframe/driver';
import { Lockstep, type Stride } from '@callframe/frames';
import { type Diagnostic, isCompileError, type NamedFile } from '@callframe/ir';
import { isLoadError, type Stop } from '@callframe/machine';
import { builtInTargets, outputForFrames } from '@callframe/targets';
import type { Built, Line, Project } from '../protocol.ts';
import { compile } from './compile.ts';
import { Run, type UserInput } from './run.ts';

export function targetNamed(name: string): Promise<Target> {
  return (builtInTargets.find((target) => target.name === name) ?? builtInTargets[0]).load();
}

function diagnosticsOf(thrown: unknown): readonly Diagnostic[] {
  if (isCompileError(thrown)) return thrown.diagnostics;
  if (isLoadError(thrown)) return [{ severity: 'error', code: 'load-error', message: thrown.message }];
  throw thrown;
}

/** One project, built and loaded for each of its targets. */
export class Session {
  readonly builds: Built[] = [];
  readonly runs: Run[] = [];
  readonly typed: UserInput;

  constructor(readonly project: Project) {
    this.typed = {
      input: new TextEncoder().encode(project.input),
      hasInputEnded: false,
      key: 0,
      lastKey: 0,
      presses: 0,
    };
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
      const { artifact, warnings } = await compile(project, target, {
        emit: outputForFrames(project.files, target),
        onProgress,
      });
      const run = await Run.load(target, artifact, project, this.typed);
      run.debug.breakpoints = project.breakpoints;
      this.runs.push(run);
      this.builds.push({ ...heading, diagnostics: warnings, listing: run.debug.listing });
    } catch (thrown) {
      this.builds.push({ ...heading, diagnostics: diagnosticsOf(thrown) });
    }
  }

  /** Goes to the first call of the user's code. */
  *start(): Generator<Stop, void> {
    for (const { debug } of this.runs) {
      debug.seek(0);
      if (!debug.isAtEvent) yield* debug.forward('call');
    }
  }

  *move(stride: Stride, backward: boolean, leaderName: string): Generator<Stop, void> {
    const leader = this.runs.find(({ target }) => target.backend.name === leaderName) ?? this.runs[0];
    if (!leader) return;
    yield* new Lockstep(this.runs.map(({ debug }) => debug))[backward ? 'backward' : 'forward'](leader.debug, stride);
    if (leader.debug.machine.steps === 0) yield* this.start();
  }

  setBreakpoints(lines: readonly Line[]): void {
    for (const { debug } of this.runs) debug.breakpoints = lines;
  }

  /** The finished program, as `callframe build` would write it. */
  async download(name: string): Promise<NamedFile> {
    const target = await targetNamed(name);
    const { artifact } = await compile(this.project, target, {});
    return { name: `program${target.backend.outputs.exe}`, bytes: artifact.files[0].bytes };
  }
}
