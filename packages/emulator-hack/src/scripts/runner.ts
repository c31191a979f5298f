import { type Diagnostic, isCompileError } from '@callframe/ir/diagnostics';
import type { HackSource, VmFile } from '@callframe/isa-hack';
import { type CodeSymbol, type Fault, isLoadError } from '@callframe/machine';
import { Computer } from '../computer.ts';
import { Cpu } from '../cpu/cpu.ts';
import { virtualMachineFor } from '../load.ts';
import { parseScript, type Statement, scriptError, type Token } from './parser.ts';
import { type Column, compareRow, type Difference, formatCell, formatHeader, parseColumn } from './table.ts';
import { findVariable, parseValue } from './variables.ts';

/** What a script's `load` puts in the machine: the words of a ROM, or VM code. */
export type ScriptProgram =
  | { readonly words: Uint16Array; readonly symbols?: readonly CodeSymbol[] }
  | { readonly files: readonly (HackSource | VmFile)[] };

/** The files around a script. Names are as the script gives them. */
export interface ScriptEnvironment {
  /** Without a name, the script's own folder is meant. Gives undefined if there is no such program. */
  load(name: string | undefined): ScriptProgram | undefined;
  read(name: string): Uint8Array | undefined;
  /** The most steps that the script may take: a billion by default. */
  readonly maxSteps?: number;
}

/** How a script went. It has `failed` if its output differs, and is `skipped` if it needs a person or a chip. */
export interface ScriptResult {
  readonly status: 'passed' | 'failed' | 'error' | 'skipped';
  /** Why it did not pass. */
  readonly message?: string;
  readonly difference?: Difference;
  readonly fault?: Fault;
  readonly diagnostics?: readonly Diagnostic[];
  /** The table that the script wrote, and the file that it names for it. */
  readonly output: string;
  readonly outputFile?: string;
  readonly steps: number;
}

type Verdict = Pick<ScriptResult, 'status' | 'message' | 'difference' | 'fault' | 'diagnostics'>;

const DEFAULT_MAX_STEPS = 1e9;
/** Commands that only drive the official tools' windows. */
const IGNORED = ['echo', 'clear-echo', 'breakpoint', 'clear-breakpoints'];
/** A script's own commands are far slower than the machine's steps, and count as this many. */
const STEPS_PER_TURN = 100;
const RELATIONS: Readonly<Record<string, readonly number[]>> = {
  '=': [0],
  '<>': [-1, 1],
  '<': [-1],
  '>': [1],
  '<=': [-1, 0],
  '>=': [0, 1],
};

/** Runs a nand2tetris test script for the CPU emulator or the VM emulator. Whatever is wrong is in the result. */
export function runTestScript(script: HackSource, environment: ScriptEnvironment): ScriptResult {
  const run = new ScriptRun(environment);
  let verdict: Verdict;
  try {
    const text = typeof script.content === 'string' ? script.content : new TextDecoder().decode(script.content);
    verdict = run.script(parseScript(script.name, text));
  } catch (thrown) {
    if (!isCompileError(thrown) && !isLoadError(thrown)) throw thrown;
    verdict = {
      status: 'error',
      message: thrown.message,
      diagnostics: isCompileError(thrown) ? thrown.diagnostics : undefined,
    };
  }
  return {
    ...verdict,
    output: run.rows.map((row) => `${row}\n`).join(''),
    outputFile: run.outputFile,
    steps: run.steps,
  };
}

class ScriptRun {
  readonly rows: string[] = [];
  outputFile: string | undefined;
  steps = 0;
  private turns = 0;
  private computer: Computer | undefined;
  private columns: readonly Column[] = [];
  private expected: readonly string[] | undefined;

  constructor(private readonly environment: ScriptEnvironment) {}

  script(statements: readonly Statement[]): Verdict {
    if (statements.some((each) => each.kind === 'repeat' && each.count === Number.POSITIVE_INFINITY)) {
      return { status: 'skipped', message: 'it repeats for ever, for a person to watch' };
    }
    return this.block(statements) ?? { status: 'passed' };
  }

  private block(statements: readonly Statement[]): Verdict | undefined {
    for (const statement of statements) {
      const verdict =
        statement.kind === 'command' ? this.command(statement.name, statement.operands) : this.loop(statement);
      if (verdict) return verdict;
    }
    return undefined;
  }

  private loop(loop: Statement & { kind: 'repeat' | 'while' }): Verdict | undefined {
    const [only, second] = loop.body;
    if (loop.kind === 'repeat' && only?.kind === 'command' && !second && /^(ticktock|vmstep)$/.test(only.name.text)) {
      return this.advance(only.name, loop.count);
    }
    for (let turn = 0; loop.kind === 'repeat' ? turn < loop.count : this.holds(loop.condition); turn++) {
      this.turns++;
      const verdict = this.overrun(0) ?? this.block(loop.body);
      if (verdict) return verdict;
    }
    return undefined;
  }

  private holds([left, relation, right]: readonly [Token, Token, Token]): boolean {
    if (!Object.hasOwn(RELATIONS, relation.text)) throw scriptError('expected =, <>, <, >, <= or >=', relation);
    const [x, y] = [left, right].map((token) => {
      if (/^[-%\d]/.test(token.text)) return parseValue(token);
      return token.quoted || token.text.includes('.') ? token.text : findVariable(this.machine(token), token).get();
    });
    return RELATIONS[relation.text].includes(x === y ? 0 : x < y ? -1 : 1);
  }

  private command(name: Token, operands: readonly Token[]): Verdict | undefined {
    const expect = (count: number): void => {
      if (operands.length !== count)
        throw scriptError(`'${name.text}' takes ${count} operands; is a ',' missing?`, operands[count] ?? name);
    };
    switch (name.text) {
      case 'load':
        if (operands.length > 0) expect(1);
        return this.load(name, operands.at(0));
      case 'output-file':
        expect(1);
        this.outputFile = operands[0].text;
        return undefined;
      case 'compare-to': {
        expect(1);
        const bytes = this.environment.read(operands[0].text);
        if (!bytes) throw scriptError(`cannot read '${operands[0].text}'`, operands[0]);
        this.expected = new TextDecoder().decode(bytes).split(/\r\n?|\n/);
        return undefined;
      }
      case 'output-list':
        this.columns = operands.map(parseColumn);
        return this.write(this.columns.map(formatHeader));
      case 'output':
        expect(0);
        return this.write(
          this.columns.map((each) => formatCell(each, findVariable(this.machine(name), each.variable).get())),
        );
      case 'set': {
        expect(2);
        const variable = findVariable(this.machine(name), operands[0]);
        if (!variable.set) throw scriptError(`'${operands[0].text}' cannot be set`, operands[0]);
        variable.set(parseValue(operands[1]));
        return undefined;
      }
      case 'ticktock':
      case 'vmstep':
        expect(0);
        return this.advance(name, 1);
      default:
        if (IGNORED.includes(name.text)) return undefined;
        throw scriptError(`unknown command '${name.text}'`, name);
    }
  }

  private load(keyword: Token, file: Token | undefined): Verdict | undefined {
    if (file?.text.endsWith('.hdl'))
      return { status: 'skipped', message: 'it tests a chip, in the hardware simulator' };
    const program = this.environment.load(file?.text);
    if (!program)
      throw scriptError(file ? `cannot read '${file.text}'` : 'this folder has no .vm or .jack files', file ?? keyword);
    const processor =
      'words' in program ? new Cpu(program.words, program.symbols ?? [], false) : virtualMachineFor(program.files);
    this.computer = new Computer(processor, {}, true);
    if (!(processor instanceof Cpu)) processor.boot(this.computer.state, false);
    return undefined;
  }

  private machine(user: Token): Computer {
    if (!this.computer) throw scriptError("no program is loaded; start the script with 'load'", user);
    return this.computer;
  }

  private overrun(more: number): Verdict | undefined {
    const limit = this.environment.maxSteps ?? DEFAULT_MAX_STEPS;
    if (this.steps + more <= limit && this.turns * STEPS_PER_TURN <= Math.max(limit, DEFAULT_MAX_STEPS))
      return undefined;
    return { status: 'error', message: `the script does not end within ${limit} steps` };
  }

  private advance(command: Token, count: number): Verdict | undefined {
    const computer = this.machine(command);
    const fitting = computer.processor instanceof Cpu ? 'ticktock' : 'vmstep';
    if (command.text !== fitting) throw scriptError(`the loaded program is stepped by '${fitting}'`, command);
    const overrun = this.overrun(count);
    if (overrun) return overrun;
    const before = computer.steps;
    const stop = computer.run(count);
    this.steps += computer.steps - before;
    return stop.kind === 'fault' ? { status: 'error', message: stop.fault.message, fault: stop.fault } : undefined;
  }

  private write(cells: readonly string[]): Verdict | undefined {
    const line = this.rows.push(`|${cells.join('|')}|`);
    const difference = this.expected && compareRow(cells, this.columns, this.expected[line - 1], line);
    if (!difference) return undefined;
    const { column, expected, actual } = difference;
    return {
      status: 'failed',
      difference,
      message: `line ${line}, ${column}: expected ${expected || 'nothing'}, got ${actual || 'nothing'}`,
    };
  }
}
