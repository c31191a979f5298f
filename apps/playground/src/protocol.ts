// What the page and its worker say to each other.
import type { FrameView, ListedFunction, Stride } from '@callframe/frames';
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

export type Command =
  | { readonly kind: 'build'; readonly project: Project }
  | { readonly kind: 'move'; readonly stride: Stride; readonly backward: boolean; readonly leader: string }
  | { readonly kind: 'pause' }
  | { readonly kind: 'breakpoints'; readonly lines: readonly Line[] }
  /** Without text, it is the end of input. */
  | { readonly kind: 'input'; readonly text?: string }
  | { readonly kind: 'key'; readonly code: number }
  | { readonly kind: 'passes' | 'download'; readonly target: string };

/** What a build gave for one target. */
export interface Built {
  readonly target: string;
  readonly conventions: readonly string[];
  /** The settings to offer controls for. */
  readonly settings: SettingDeclarations;
  readonly unitBits: number;
  readonly diagnostics: readonly Diagnostic[];
  /** Absent if the build failed. */
  readonly listing?: readonly ListedFunction[];
}

/** The state of one target's run. The details are left out while it moves. */
export interface RunState {
  readonly target: string;
  readonly status: string;
  readonly output: string;
  readonly screen?: Uint16Array;
  readonly details?: {
    readonly programCounter: number;
    readonly position?: SourcePosition;
    readonly stack: readonly FrameView[];
    readonly registers: readonly Register[];
    readonly memory: readonly MemoryRegion[];
  };
}

/** The IR after a pass, with the source line of each of its lines. */
export interface Stage {
  readonly pass: string;
  readonly lines: readonly { readonly text: string; readonly line?: number }[];
}

export type Report =
  | { readonly kind: 'progress'; readonly text: string }
  | { readonly kind: 'built'; readonly builds: readonly Built[] }
  | { readonly kind: 'state'; readonly isMoving: boolean; readonly runs: readonly RunState[] }
  | { readonly kind: 'passes'; readonly stages: readonly Stage[] }
  | { readonly kind: 'download'; readonly file: NamedFile };
