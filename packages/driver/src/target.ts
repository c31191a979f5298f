import type {
  Artifact,
  Backend,
  CompileOptions,
  Diagnostic,
  Module,
  NamedFile,
  SettingDeclarations,
  Settings,
} from '@callframe/ir';
import type { MachineOptions, Process } from '@callframe/machine';

/** The parts that build programs for one machine and run them. Only `backend` and `load` are required. */
export interface Target {
  readonly backend: Backend;
  /** The library that programs are linked with, such as `cLibrary('imported')`. */
  readonly library?: Library;
  /** The target's own options, beside those of its backend. `platformFor` and `directCompiler` can read them. */
  readonly settings?: SettingDeclarations;
  /** What the optimiser aims for; `speed` by default. */
  readonly goal?: 'speed' | 'size';
  /** Changes whenever the backend's output may. Without it, the compiled library is not kept in a `Cache`. */
  readonly version?: string;
  /** Loads `library` as `precompileLibrary` made it. A build then needs no front end for the library's language. */
  precompiled?(): Promise<PrecompiledLibrary | undefined>;
  /** Compiles some programs to the backend's own input files, without the IR. */
  readonly directCompiler?: DirectCompiler;
  /**
   * Chooses what a program runs on, for a machine that has more than one system. It is given the target's `library`,
   * the default.
   */
  platformFor?(modules: readonly Module[], settings: Settings, library: Library | undefined): Platform;
  /** Makes the machine that runs an artifact. It throws a `LoadError` if the artifact is malformed. */
  load(program: Runnable, options: MachineOptions): Process | Promise<Process>;
  /**
   * The backend's output that holds code for a virtual machine above the processor, such as `vm`. `load` takes it as
   * well as `exe`. Calls are shown and checked in this code, because the calling convention is the virtual machine's.
   */
  readonly virtualCode?: string;
  /** Set if the machine cannot count instructions, so that `run` ignores its budget and goes on to the end. */
  readonly uninterruptible?: boolean;
  /** Set if the machine has system calls, and reports each to the option `traceSystemCall`. */
  readonly tracesSystemCalls?: boolean;
  /** The command that runs an `exe` output on the real machine, if there is one. */
  nativeCommand?(path: string): readonly string[];
  /** The hosts on which that command works, by Node's platform and architecture, as in `linux-x64`; all by default. */
  readonly nativeHosts?: readonly string[];
}

/** What a program runs on: its library, its entry and the settings that go with them. */
export interface Platform {
  /** Absent if the program needs none. Programs are translated first, with the headers of the target's `library`. */
  readonly library?: Library;
  /** The function that start-up code calls; by default the library's entry, or else `main`. */
  readonly entry?: string;
  /** Settings of the backend that this system needs. They take the place of the user's. */
  readonly settings?: Settings;
}

/** A compiler whose output goes to the backend's `link`, as VM code does when it is compiled from Jack. */
export interface DirectCompiler {
  /** Whether these inputs, which are the whole of a build, should bypass the IR. */
  takes(inputs: readonly NamedFile[], options: CompileOptions): boolean;
  /** Rejected input gives a `CompileError`. */
  compile(
    inputs: readonly NamedFile[],
    options: CompileOptions,
  ): { readonly files: readonly NamedFile[]; readonly warnings: readonly Diagnostic[] };
}

/** The parts of an artifact that a machine needs to run it. */
export type Runnable = Pick<Artifact, 'kind' | 'files' | 'symbols' | 'dataSymbols'>;

/** A library in source form. The driver compiles the units that programs use, with whichever front end takes them. */
export interface Library {
  /** The function that starts a program and calls `main`. */
  readonly entry: string;
  /**
   * For `isLibrary`: the function that starts the library, and those that callers need to manage memory. With
   * `onlyIfUsed`, a program that uses none of those functions leaves them out.
   */
  readonly exposed?: {
    readonly initializer: string;
    readonly functions: readonly string[];
    readonly onlyIfUsed?: boolean;
  };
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

/** A compiled library, to ship with a target. It is ignored if the target or library has changed. */
export interface PrecompiledLibrary {
  /**
   * May be left out if it is built together with the target. Only the target's `version` is then compared, which saves
   * loading and hashing the sources.
   */
  readonly key?: string;
  readonly bytes: Uint8Array;
}

/**
 * Keeps compiled libraries from one process to the next. It may forget anything, but must not give other bytes back.
 */
export interface Cache {
  get(key: string): Uint8Array | undefined;
  set(key: string, bytes: Uint8Array): void;
}
