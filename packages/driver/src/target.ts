import type { Artifact, Backend, Module, NamedFile, SettingDeclarations } from '@callframe/ir';
import type { MachineOptions, Process } from '@callframe/machine';
import type { Build } from './build.ts';
import type { BuildOptions } from './options.ts';

/** All that it takes to build programs for one machine and run them. */
export interface Target {
  readonly backend: Backend;
  /** The library that programs are linked with, such as `cLibrary('imported')`. */
  readonly library?: Library;
  /** The options that it has beside its backend's. */
  readonly settings?: SettingDeclarations;
  /** What the optimiser aims for; `speed` by default. */
  readonly goal?: 'speed' | 'size';
  /** Changes whenever the target's output may. Without it, the compiled library is not kept in a `Cache`. */
  readonly version?: string;
  /** The outputs that `load` takes beside `exe`. */
  readonly alsoRuns?: readonly string[];
  /** The one of those in which frames are to be seen, if `exe` hides them. */
  readonly inspects?: string;
  /** Set if its machine cannot count instructions, so that `run` ignores its budget and goes on to the end. */
  readonly uninterruptible?: boolean;
  /** Takes over `build`, for inputs or settings that need more than the pipeline. It may call `build` for another target. */
  build?(inputs: readonly (NamedFile | Module)[], options: BuildOptions): Promise<Build>;
  /** Makes the machine that runs an artifact. It throws a `LoadError` if the artifact is malformed. */
  load(program: Runnable, options: MachineOptions): Process | Promise<Process>;
  /** The command that runs an `exe` output on the real machine, if there is one. */
  nativeCommand?(path: string): readonly string[];
}

/** As much of an artifact as a machine needs. */
export type Runnable = Pick<Artifact, 'kind' | 'files' | 'symbols'>;

/** A library in source form. The driver compiles it once for each target, with whichever front end takes its files. */
export interface Library {
  /** The function that starts a program and calls `main`. */
  readonly entry: string;
  /** For `exposeFunctions`: the function that starts the library, and those that callers need to manage memory. */
  readonly exposed?: { readonly initializer: string; readonly functions: readonly string[] };
  /** Texts by the name that includes them. They are searched after `freestandingHeaders`. */
  readonly headers: Readonly<Record<string, string>>;
  /** The headers that also work in front of another library's. */
  readonly freestandingHeaders: Readonly<Record<string, string>>;
  /** Gives the paths to compile, and the text of those and of all that they include. */
  loadSources(): Promise<{ readonly units: readonly string[]; readonly files: Readonly<Record<string, string>> }>;
  /** In a whole program, `substitute` takes the place of `symbol` unless some string matches `neededBy`. */
  readonly optionalParts: readonly {
    readonly symbol: string;
    readonly neededBy: RegExp;
    readonly substitute: string;
  }[];
}

/** Keeps compiled libraries from one process to the next. It may forget anything. */
export interface Cache {
  get(key: string): Uint8Array | undefined;
  set(key: string, bytes: Uint8Array): void;
}
