import type { SourceRange } from '../diagnostics/diagnostic.ts';
import type { DataLayout } from '../model/layout.ts';
import type { Module } from '../model/module.ts';
import type { Op } from '../model/opcodes.ts';
import type { Signature, Type } from '../model/types.ts';
import type { CallLocations, FrameDescription, GlobalDescription } from './frames.ts';
import type { NamedFile } from './frontend.ts';
import type { SettingDeclarations, Settings } from './settings.ts';

/**
 * A part of the IR that a backend is given only if it asks for it.
 *
 * - `sections`, `stack-protector`, `host-imports`: the `section`, `stackProtector` and `from` attributes. Without the
 *   feature, each is a located error.
 * - `threads`: programs can have several threads, so it takes `threadLocal` and the atomic operations. Without it there
 *   is one thread, and they become ordinary globals and accesses.
 * - `overflow-tests`: `supports` is asked about `saddoverflow` and its kin. Without it they become formulas.
 * - `frame-addresses`: it takes `frameaddress` and `returnaddress`. Without it each is a located error.
 * - `prefetch`: it takes that operation. Without it the hint is dropped.
 * - `several-results`: it takes signatures with `furtherResults`. Without it those travel in globals.
 * - `i128-signatures`: its conventions place an `i128`, though it is given the words. Without it a signature lists two
 *   `i64`s instead, the low one first.
 */
export type Feature =
  | 'sections'
  | 'stack-protector'
  | 'host-imports'
  | 'threads'
  | 'overflow-tests'
  | 'frame-addresses'
  | 'prefetch'
  | 'several-results'
  | 'i128-signatures';

/**
 * The vectors that a backend holds; legalisation splits wider ones into halves. The backend must also hold `i64`, `f32`
 * and `f64`, and on each vector type takes constants, parameters, results, `load`, `store`, `bitcast`, `and`, `or`,
 * `xor`, `splat`, `extractlane` and `insertlane`.
 */
export interface VectorCapabilities {
  /** The widest vector that the backend holds. */
  readonly bits: 128 | 256;
  /** How many vectors can be in registers at once. */
  readonly registers: number;
  /**
   * About how many simple instructions a pure operation takes, or undefined if the backend lacks it. Legalisation then
   * uses a formula, or works lane by lane. `type` is the result's type and `from` the first operand's, but for a shift
   * or rotation the count's: `i32` for any scalar, or `type`. For `select` it is a mask's type, or `i32` for any
   * scalar. `lanes` is the list of a `shuffle`. It is also asked about `maskedload` and `maskedstore`, with the data's type.
   */
  cost(op: Op, type: Type, from: Type, lanes?: readonly number[]): number | undefined;
}

/**
 * What a backend can do itself; `legalize` expands the rest. Every backend takes the operations that have
 * `Trait.Required`, on the types that it holds, and those that have `Trait.RequiredOnWords`, on its widest integer. If
 * it holds floats, it also takes `stof` and `ftos` for at least one integer type.
 */
export interface Capabilities {
  /** The optional parts of the IR that the backend implements itself. Legalisation expands or refuses the others. */
  readonly features?: readonly Feature[];
  /**
   * The widest integer that the backend holds in one value; wider ones are split into words. It must hold the
   * narrower ones too, if only in a wider register whose upper bits mean nothing.
   */
  readonly widestInteger: Type;
  /**
   * The floats that the backend holds. Other `f32` and `f64` are held as integers and computed in software. An `f128`
   * need only be moved: whatever `supports` declines on it is computed in software too.
   */
  readonly floats: readonly Type[];
  /** Absent if the backend holds no vectors. Each is then split into its lanes. */
  readonly vectors?: VectorCapabilities;
  /**
   * Whether the backend takes an operation on scalars. `type` is the result's type and `from` the first operand's; for a
   * comparison, `branch`, `switch` and `jumptable` both are the operand's. Only types that the backend holds are asked
   * about. An operation on a narrow integer that it declines is done on the narrowest wider one that it accepts. A
   * declined `switch` becomes comparisons, and `jumptable`s if those are accepted. `copy` and `fill` become loads,
   * stores or a call. `alloca`, `setjump`, `assembly` and their kin have no expansion, and give a located error.
   */
  supports(op: Op, type: Type, from: Type): boolean;
  /**
   * Whether the backend lowers aggregate parameters and results. If not, an argument becomes the address of a copy that
   * the caller makes, and the result's address becomes a first parameter.
   */
  readonly aggregates: boolean;
  /**
   * Whether the backend lowers variadic calls, `vastart` and `vaarg`. If not, the caller packs the variadic arguments
   * in a slot and passes its address as one last parameter, and `layout.vaList` must be `ptr`.
   */
  readonly variadics: boolean;
  /**
   * Whether the backend takes `musttail` calls, or for which signatures. It is never given one with aggregates or
   * variadic arguments that it does not lower. The calls that it declines become loops or go through trampolines.
   */
  readonly tailCalls?: boolean | ((caller: Signature, call: Signature) => boolean);
  /**
   * The capabilities in a function that has the attribute `target`. Only `vectors` and `supports` may differ. An unknown
   * extension is a `CompileError` at `where`. Without this method, the attribute is an error.
   */
  forTarget?(target: string, where: SourceRange | undefined): Capabilities;
  /** A `copy` or `fill` of a known size up to this many units becomes loads and stores, even if it is supported. */
  readonly longestUnrolledCopy?: number;
  /** If present, the backend is given a `copy` or `fill` only of a known size up to this. The others become calls. */
  readonly longestOwnCopy?: number;
  /**
   * Inlining merges functions up to about this many instructions; 2,500 by default. A just-in-time compiler likes
   * fewer.
   */
  readonly largestMergedFunction?: number;
  /** Whether an operation that needs expanding should become a call to one shared routine, to save room. */
  outlines?(op: Op, type: Type): boolean;
  /**
   * Present if a pipelined processor runs the code as it is, with no interpreter or second compiler between. The
   * optimiser then also trades branches for `select`, divides by multiplying, and shapes loops for the registers.
   */
  readonly processor?: {
    /** How many integers can be in registers at once. */
    readonly registers: number;
    /** The factors, beside 1, by which an address can multiply its index at no cost. */
    readonly scales: readonly number[];
  };
}

/** How to make an artifact. */
export interface CompileOptions {
  /** One of the backend's `outputs`; `exe` by default. */
  readonly emit?: string;
  /** At 0, frames are the textbook ones and every variable has its own place. 2 by default. */
  readonly level?: 0 | 2;
  /** Whether to put line and variable tables in the artifact. Frame descriptions are made regardless. */
  readonly debug?: boolean;
  /** Set if nothing will read the artifact's `frames`. A backend may then save the time, and leave them empty. */
  readonly skipsFrames?: boolean;
  /** The function that start-up code calls, with as many of argc, argv and envp as it takes; `main` by default. */
  readonly entry?: string;
  /** Set if another program calls the public functions, so that the entry is optional. */
  readonly isLibrary?: boolean;
  /** A function to call, with envp if it takes it, before any other when the artifact is loaded as a library. */
  readonly initializer?: string;
  /** Whether to run the backend's slow self-checks, such as a register allocation's. */
  readonly verify?: boolean;
  /** The folder that relative paths in debug information count from. */
  readonly directory?: string;
  /** Set if an `obj` output goes straight to this backend's `link`, so that its code may count on being in an `exe`. */
  readonly forExecutable?: boolean;
  /** Values for the settings that the backend declares, such as `syntax: 'att'`. It reads them with `readSettings`. */
  readonly settings?: Settings;
}

/** An input of `link`. */
export interface LinkFile extends NamedFile {
  /**
   * Set on a library whose members are compiled on demand; equal members are the same object. A linker should ask this
   * rather than read `bytes`, which compiles them all.
   */
  memberDefining?(symbol: string): NamedFile | undefined;
  /** Links every member of an archive, as `--whole-archive` does. */
  readonly wholeArchive?: boolean;
  /** Neighbouring inputs with the same number are searched repeatedly, as between `--start-group` and `--end-group`. */
  readonly group?: number;
  /**
   * Reads a file that this one names: a member of a thin archive, or what assembly includes. Nothing if it is missing.
   */
  readonly readMember?: (path: string) => Uint8Array | undefined;
}

/** What a backend makes. */
export interface Artifact {
  /** Which of the backend's `outputs` it is. */
  readonly kind: string;
  /** One file, unless the output is a folder. Their names are bare, and matter only in a folder. */
  readonly files: readonly NamedFile[];
  /** One for each function compiled from IR. This may be a getter that does its work when first asked. */
  readonly frames: readonly FrameDescription[];
  /** Where each function's code lies, if the format cannot say so itself. */
  readonly symbols?: readonly { readonly name: string; readonly address: number; readonly size: number }[];
  /** The same for each variable. */
  readonly dataSymbols?: Artifact['symbols'];
  /** The source's global and static variables. The driver adds these, so a backend need not. */
  readonly globals?: readonly GlobalDescription[];
}

/** Inline assembly whose one output is 2 if the processor that runs it has some feature, and 1 if not. */
export interface FeatureProbe {
  readonly template: string;
  readonly constraint: string;
  readonly clobbers: readonly string[];
}

/** Extensions of an instruction set, with the macros that announce them. */
export interface TargetExtensions {
  readonly names: readonly string[];
  readonly macros: Readonly<Record<string, string>>;
  /** How a running program tests for a feature, or nothing if the name is unknown. */
  readonly probeFor?: (feature: string) => FeatureProbe | undefined;
}

/** What a front end, the optimiser and legalisation need to know of a backend under some settings. */
export type ConfiguredBackend = Pick<Backend, 'layout' | 'capabilities' | 'macros' | 'extensionsFor'>;

/** A compiler from IR to one machine. It refuses what it cannot compile or link with a `CompileError`. */
export interface Backend {
  readonly name: string;
  readonly layout: DataLayout;
  readonly capabilities: Capabilities;
  /** The names of its calling conventions, the default first. */
  readonly conventions: readonly string[];
  /** The macros by which C code recognises the target, such as `__x86_64__`. */
  readonly macros: Readonly<Record<string, string>>;
  /**
   * The extensions that a function may use under the options of gcc's attribute `target`, such as `avx2,no-bmi`. Without
   * options they are those of the settings. It throws a `CompileError` for options that it does not know.
   */
  readonly extensionsFor?: (options: string) => TargetExtensions;
  /** What it can emit, `exe` among them, each with its files' usual ending. An ending of `/` means a folder. */
  readonly outputs: Readonly<Record<string, string>>;
  /** The endings of the files that `link` takes. */
  readonly inputs: readonly string[];
  /** The options that only this backend has. */
  readonly settings?: SettingDeclarations;
  /** Present if settings, such as the choice of a processor, change the backend's `capabilities` or `macros`. */
  configure?(settings: Settings | undefined): ConfiguredBackend;
  /** Where each argument and the result travel, and why. */
  locate(signature: Signature): CallLocations;
  /** Binds and legalises the module if that is still to do, which changes it, and compiles it. */
  compile(module: Module, options?: CompileOptions): Artifact;
  /** Makes a program from the target's own files: objects, archives, assembly language. */
  link(inputs: readonly LinkFile[], options?: CompileOptions): Artifact;
  /**
   * Bundles `obj` outputs into a library that `link` takes members from as it needs them. A backend without this
   * compiles whole programs: it is given every module, and the library's too, as one.
   */
  archive?(objects: readonly NamedFile[]): Uint8Array;
}
