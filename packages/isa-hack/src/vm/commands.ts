import type { SourceDeclaration } from '@callframe/ir';
import type { SourceRange } from '@callframe/ir/diagnostics';

export const SEGMENTS = ['argument', 'local', 'static', 'constant', 'this', 'that', 'pointer', 'temp'] as const;
export const OPERATORS = ['add', 'sub', 'neg', 'eq', 'gt', 'lt', 'and', 'or', 'not'] as const;

/** One of the VM's memory segments. */
export type Segment = (typeof SEGMENTS)[number];

/** An arithmetic or logical command. */
export type VmOperator = (typeof OPERATORS)[number];

/** One line of VM code. `range` is where it came from: that line, or the source that it was compiled from. */
export type VmCommand = { readonly range?: SourceRange } & (
  | { readonly kind: 'push' | 'pop'; readonly segment: Segment; readonly index: number }
  | { readonly kind: VmOperator | 'return' }
  | { readonly kind: 'label' | 'goto' | 'if-goto'; readonly label: string }
  | {
      readonly kind: 'function';
      readonly name: string;
      readonly locals: number;
      /** What the source declared: the function itself, and the words of its two segments. */
      readonly source?: SourceDeclaration;
      readonly variables?: Readonly<Record<'arguments' | 'locals', readonly SourceDeclaration[]>>;
      /** In a constructor, the object that it makes and keeps in `THIS`. */
      readonly made?: SourceDeclaration;
    }
  | { readonly kind: 'call'; readonly name: string; readonly arguments: number }
);

/** The commands of one `.vm` file, which share a `static` segment. */
export interface VmFile {
  /** The file's name without its folder and extension. */
  readonly className: string;
  /** A line for `printVmFile` to put first. */
  readonly comment?: string;
  /** What the source declared for each word of the `static` segment. */
  readonly statics?: readonly SourceDeclaration[];
  readonly commands: readonly VmCommand[];
}

/** One command as VM code spells it. */
export function printVmCommand(command: VmCommand): string {
  switch (command.kind) {
    case 'push':
    case 'pop':
      return `${command.kind} ${command.segment} ${command.index}`;
    case 'label':
    case 'goto':
    case 'if-goto':
      return `${command.kind} ${command.label}`;
    case 'function':
      return `function ${command.name} ${command.locals}`;
    case 'call':
      return `call ${command.name} ${command.arguments}`;
    default:
      return command.kind;
  }
}

/** The text of a `.vm` file, one command to a line. */
export function printVmFile({ comment, commands }: VmFile): string {
  const indent = ({ kind }: VmCommand): string => (kind === 'function' || kind === 'label' ? '' : '    ');
  const lines = commands.map((command) => `${indent(command)}${printVmCommand(command)}\n`);
  return (comment === undefined ? '' : `// ${comment}\n`) + lines.join('');
}
