// What the page and its worker say to each other.
import type { CallTrace, CodePlace, ListedFunction, StateView, Stride, TranscriptTail } from '@callframe/frames';
import type { Diagnostic, NamedFile, SettingDeclarations, Settings, SourcePosition } from '@callframe/ir';
import type { MemoryRegion, Register } from '@callframe/machine';

export interface SourceFile {
  readonly name: string;
  readonly text: string;
}

export type Line = Pick<SourcePosition, 'file' | 'line'>;

/** All that a share link holds. */
export interface Project {
  readonly files: readonly SourceFile[];
  readonly targets: readonly string[];
  readonly level: 0 | 2;
  /** By target, where it is not the default. */
  readonly conventions: Readonly<Record<string, string>>;
  /** By target, the values of the settings that it declares. */
  readonly settings?: Readonly<Record<string, Settings>>;
  /** What standard input starts with. */
  readonly input: string;
  readonly breakpoints: readonly Line[];
}

/** Which details of a stopped run the user is looking at. */
export interface Interest {
  /** The paths of the values that are expanded. */
  readonly open: readonly string[];
  /** By target, where its raw memory is shown from. */
  readonly addresses: Readonly<Record<string, number>>;
}

/** Work that may take long. Tasks are done in order, and a build gives up all that came before it. */
export type Task =
  | { readonly kind: 'build'; readonly project: Project; readonly interest: Interest }
  | { readonly kind: 'move'; readonly stride: Stride; readonly backward: boolean; readonly leader: string }
  | { readonly kind: 'phases'; readonly target: string }
  | { readonly kind: 'pause' };

/** All but tasks take effect at once, even while the program runs. */
export type Command =
  | Task
  | { readonly kind: 'breakpoints'; readonly lines: readonly Line[] }
  | { readonly kind: 'interest'; readonly interest: Interest }
  /** Without text, it is the end of input. */
  | { readonly kind: 'input'; readonly text?: string }
  /** The page has drawn the last news of a moving run, and can take more. */
  | { readonly kind: 'drawn' }
  | { readonly kind: 'key'; readonly code: number }
  | { readonly kind: 'passes' | 'download'; readonly target: string };

/** What a build gave for one target. */
export interface Built {
  readonly target: string;
  readonly conventions: readonly string[];
  /** The settings to offer controls for. */
  readonly settings: SettingDeclarations;
  readonly unitBits: number;
  readonly hasScreen: boolean;
  readonly diagnostics: readonly Diagnostic[];
  /** Set until its turn has come. */
  readonly isPending?: boolean;
  /** Absent if the build failed. */
  readonly listing?: readonly ListedFunction[];
}

/** What can be seen of a run that stands still. */
export interface Details extends StateView {
  readonly place?: CodePlace;
  /** Set if it is not known to be at the same event as the other targets. */
  readonly isApart: boolean;
  readonly fault?: { readonly message: string; readonly backtrace: string };
  readonly registers: readonly Register[];
  readonly regions: readonly MemoryRegion[];
  readonly memory: { readonly address: number; readonly units: readonly number[] };
}

/** The news of one target's run. */
export interface RunReport {
  readonly target: string;
  readonly status: string;
  /** It replaces all that the page has from its `start` on. */
  readonly output: TranscriptTail;
  /** The input that the program has not read yet. */
  readonly unread: string;
  /** Present if it has changed. */
  readonly screen?: Uint16Array;
  /** Absent while it moves. */
  readonly details?: Details;
}

/** The IR after a pass, with the source line of each of its lines. */
export interface Stage {
  readonly pass: string;
  readonly lines: readonly { readonly text: string; readonly line?: number }[];
}

/** What the worker is busy with. It cannot listen while it does something that is `indivisible`. */
export interface Activity {
  readonly text: string;
  readonly kind: 'running' | 'divisible' | 'indivisible';
}

export type Report =
  | { readonly kind: 'activity'; readonly activity?: Activity }
  | { readonly kind: 'built'; readonly builds: readonly Built[] }
  | { readonly kind: 'joined'; readonly build: Built }
  | { readonly kind: 'runs'; readonly runs: readonly RunReport[]; readonly hasMoved: boolean }
  | { readonly kind: 'passes'; readonly stages: readonly Stage[] }
  | { readonly kind: 'phases'; readonly trace?: CallTrace; readonly svg?: string }
  | { readonly kind: 'download'; readonly file: NamedFile }
  | { readonly kind: 'failure'; readonly message: string };

/** Commands are numbered, and a report carries the number of the last that the worker has read. */
export interface Numbered<Message> {
  readonly number: number;
  readonly message: Message;
}
