import type { SourceRange } from '@callframe/ir/diagnostics';

/**
 * An instruction or a label. `(>name)` is a local label, which `@>name` reaches by looking forward. Local labels
 * may be used again and again, so that equal code has equal text wherever it stands.
 */
export interface Line {
  readonly text: string;
  readonly range?: SourceRange;
  /** Printed above the line. */
  readonly comments?: readonly string[];
}

/** A function, or start-up code or shared routines, which have no name. */
export interface Section {
  readonly name?: string;
  readonly lines: readonly Line[];
}

/** The three fields of a C-instruction. */
export interface Fields {
  readonly destination: string;
  readonly computation: string;
  readonly jump: string;
}

/** Splits code such as `@SP A=M-1` into lines. */
export function linesOf(code: string): Line[] {
  return code.split(' ').map((text) => ({ text }));
}

/** A shared routine under a comment. */
export function routine(comment: string, ...code: readonly string[]): Section {
  const [first, ...rest] = linesOf(code.join(' '));
  return { lines: [{ ...first, comments: [comment] }, ...rest] };
}

export function isLabel(text: string): boolean {
  return text[0] === '(';
}

export function fieldsOf(text: string): Fields | undefined {
  if (text[0] === '@' || isLabel(text)) return undefined;
  const equals = text.indexOf('=');
  const [computation, jump = ''] = text.slice(equals + 1).split(';');
  return { destination: text.slice(0, Math.max(0, equals)), computation, jump };
}

export function sizeOf(lines: readonly Line[]): number {
  return lines.reduce((size, { text }) => size + Number(!isLabel(text)), 0);
}

export function totalSize(sections: readonly Section[]): number {
  return sections.reduce((size, { lines }) => size + sizeOf(lines), 0);
}

/** Whether register D is dead before line `start`. It says false when in doubt. */
export function isDDead(lines: readonly Line[], start: number): boolean {
  for (let index = start; index < lines.length; index++) {
    const fields = fieldsOf(lines[index].text);
    if (fields?.computation.includes('D')) return false;
    if (fields?.destination.includes('D')) return true;
    if (fields?.jump) return false;
  }
  return false;
}

/** A name from a program as a symbol. Only the backend's own symbols start with `$`. */
export function symbolFor(name: string): string {
  const escaped = name.replace(/[^\w.]|^\d/g, (character) => `:${character.charCodeAt(0).toString(16)}:`);
  return /^(SP|LCL|ARG|THIS|THAT|SCREEN|KBD|R\d+)$/.test(escaped) ? `${escaped}:` : escaped;
}

/** The text of a `.asm` file. */
export function printAssembly(sections: readonly Section[]): string {
  const open = new Map<string, string>();
  let localLabels = 0;
  const resolve = (text: string): string => {
    if (text[1] !== '>') return text;
    const name = text.slice(2).replace(')', '');
    const label = open.get(name) ?? `$${name}.${++localLabels}`;
    if (isLabel(text)) open.delete(name);
    else open.set(name, label);
    return isLabel(text) ? `(${label})` : `@${label}`;
  };
  const print = ({ text, comments = [] }: Line): string => {
    const indent = isLabel(text) ? '' : '    ';
    const above = comments.map((comment) => `${indent}// ${comment.replace(/[^ -~]|\/\*/g, '?')}\n`);
    return `${above.join('')}${indent}${resolve(text)}\n`;
  };
  return sections.map(({ lines }) => lines.map(print).join('')).join('\n');
}
