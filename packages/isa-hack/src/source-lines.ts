import { CompileError, compileError, type Diagnostic, type SourceRange } from '@callframe/ir/diagnostics';

/** A named text, or its bytes in UTF-8. */
export interface HackSource {
  readonly name: string;
  readonly content: string | Uint8Array;
}

const MOST_ERRORS = 20;
const COMMENT = /\/\/[^\r\n]*|\/\*[\s\S]*?(?:\*\/|$)/g;

/** The lines of an assembly, VM or `.hack` file without their comments, and the errors found in them. */
export class SourceLines {
  /** Comments are blanked, so that every character keeps its place. */
  readonly lines: readonly string[];
  private readonly original: readonly string[];
  private readonly errors: Diagnostic[] = [];
  private readonly file: string;

  constructor({ name, content }: HackSource) {
    this.file = name;
    const text = typeof content === 'string' ? content.replace(/^\ufeff/, '') : new TextDecoder().decode(content);
    if (text.includes('\0')) {
      const message = 'the file is UTF-16 or not text at all; save it as UTF-8';
      throw compileError('bad-encoding', message, { file: name, line: 1, column: 1 });
    }
    this.original = text.split(/\r\n?|\n/);
    const blanked = text.replace(COMMENT, (comment: string, offset: number): string => {
      if (comment.startsWith('/*') && !comment.slice(2).endsWith('*/')) {
        const before = text.slice(0, offset).split(/\r\n?|\n/);
        const start = before[before.length - 1].length;
        this.report('unterminated-comment', 'this comment never ends', this.range(before.length - 1, start, 2));
      }
      return comment.replace(/[^\r\n]/g, ' ');
    });
    this.lines = blanked.split(/\r\n?|\n/);
  }

  /** The place of `length` characters from `start` in the line numbered `index` from 0; by default, of all its code. */
  range(index: number, start: number = this.lines[index].search(/\S/), length?: number): SourceRange {
    const line = this.original[index];
    const end = length === undefined ? this.lines[index].trimEnd().length : start + length;
    const column = byteLength(line.slice(0, start)) + 1;
    return { file: this.file, line: index + 1, column, length: byteLength(line.slice(start, end)) };
  }

  report(code: string, message: string, range: SourceRange): undefined {
    this.errors.push({ severity: 'error', code, message, range });
    if (this.errors.length === MOST_ERRORS) this.finish();
  }

  /** Throws the errors reported so far, if any. */
  finish(): void {
    if (this.errors.length > 0) throw new CompileError(this.errors);
  }
}

/** A piece of the user's text as a message shows it. */
export function quote(text: string): string {
  return `'${(text.length > 60 ? `${text.slice(0, 60)}…` : text).replace(/\p{Cc}/gu, '\ufffd')}'`;
}

function byteLength(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : new TextEncoder().encode(text).length;
}
