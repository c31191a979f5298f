import { type HackSource, quote, SourceLines } from '../source-lines.ts';
import { OPERATORS, SEGMENTS, type Segment, type VmCommand, type VmFile } from './commands.ts';

const LARGEST_NUMBER = 32767;
const LAST_INDEX: Partial<Record<Segment, number>> = { pointer: 1, temp: 7, static: 239 };

/** Parses one `.vm` file. Throws a `CompileError`. */
export function parseVmFile(file: HackSource): VmFile {
  const source = new SourceLines(file);
  const commands: VmCommand[] = [];
  source.lines.forEach((line, index) => {
    const command = line.trim() ? new CommandParser(source, index).command() : undefined;
    if (command) commands.push(command);
  });
  source.finish();
  return { className: file.name.replace(/^.*[/\\]/s, '').replace(/\.\w+$/, ''), commands };
}

class CommandParser {
  private readonly words: RegExpExecArray[];
  private position = -1;
  private failed = false;

  constructor(
    private readonly source: SourceLines,
    private readonly line: number,
  ) {
    this.words = [...source.lines[line].matchAll(/\S+/g)];
  }

  command(): VmCommand | undefined {
    const command = this.operation();
    if (++this.position < this.words.length) this.fail(`unexpected ${quote(this.words[this.position][0])}`);
    return this.failed ? undefined : command;
  }

  private operation(): VmCommand | undefined {
    const kind = this.word('a command');
    const range = this.source.range(this.line);
    switch (kind) {
      case 'push':
      case 'pop': {
        const name = this.word('a segment');
        const segment = SEGMENTS.find((known) => known === name);
        if (!segment) return this.fail(`unknown segment ${quote(name)}`);
        if (kind === 'pop' && segment === 'constant') return this.fail("cannot pop into 'constant'");
        return { kind, segment, index: this.number(`an index into '${segment}'`, LAST_INDEX[segment]), range };
      }
      case 'label':
      case 'goto':
      case 'if-goto':
        return { kind, label: this.word('a label'), range };
      case 'function':
        return { kind, name: this.word("a function's name"), locals: this.number('a number of locals'), range };
      case 'call':
        return { kind, name: this.word("a function's name"), arguments: this.number('a number of arguments'), range };
      case 'return':
        return { kind, range };
      default: {
        const operator = OPERATORS.find((known) => known === kind);
        return operator ? { kind: operator, range } : this.fail(`unknown command ${quote(kind)}`);
      }
    }
  }

  private word(wanted: string): string {
    return this.words[++this.position]?.[0] ?? this.fail(`expected ${wanted}`) ?? '';
  }

  private number(wanted: string, largest: number = LARGEST_NUMBER): number {
    const digits = this.word(wanted);
    if (!/^\d+$/.test(digits) || Number(digits) > largest) this.fail(`expected ${wanted}, from 0 to ${largest}`);
    return Number(digits);
  }

  /** Reports the line's first error, at the current word or after the last. */
  private fail(message: string): undefined {
    if (this.failed) return;
    this.failed = true;
    const word = this.words[this.position];
    const start = word ? word.index : this.source.lines[this.line].trimEnd().length;
    this.source.report('syntax', message, this.source.range(this.line, start, word ? word[0].length : 1));
  }
}
