/*
 * Assembly straight from trees, for whole programs. Every variable has a fixed address, so there is no frame to build:
 *
 *   caller:  store each argument in the callee's cell; @back D=A @callee 0;JMP (back)    the result is in D
 *   callee:  @cell M=D … @cell A=M 0;JMP
 *
 * Around a call that may come back into the same function, the caller keeps its live cells on the software stack.
 */

import type { Allocation } from '../allocate/allocate.ts';
import { branch } from '../assembly/conditions.ts';
import { Evaluator } from '../assembly/evaluator.ts';
import { type Section, symbolFor } from '../assembly/listing.ts';
import { peephole } from '../assembly/peephole.ts';
import { store } from '../assembly/stores.ts';
import { STACK_OVERFLOW } from '../translate/standard-frames.ts';
import { type Call, type Expression, load, sameValue, type Variable } from '../trees/expressions.ts';
import { type Move, parallelMove } from '../trees/moves.ts';
import type { Statement } from '../trees/procedure.ts';
import { simplifyJumps } from '../trees/simplify-jumps.ts';

/**
 * The low addresses that are free for spills. The others hold SP, ARG, a result's further words, and the outliner's
 * R15.
 */
const SCRATCH = [13, 14, 12, 11, 10, 9, 5, 4, 3, 1];
const PUSH_D = '@SP AM=M-1 M=D';
const POP_D = '@SP AM=M+1 A=A-1 D=M';

/** The first procedure is the start-up code. The stack overflows below `stackLimit`. */
export function writeFixedFrames(allocations: readonly Allocation[], stackLimit: number): Section[] {
  const parameters = new Map(allocations.map(({ procedure }) => [procedure.name, procedure.parameters]));
  // A call saves its cells before it checks for overflow, so the limit leaves room for the largest save.
  const saveSizes = allocations.flatMap(({ saves }) => [...saves.values()].map(({ length }) => length));
  const lowest = stackLimit + saveSizes.reduce((most, size) => Math.max(most, size), 0);
  const sections = allocations.map((allocation, index) =>
    new FixedFrameWriter(allocation, parameters, lowest).write(index === 0),
  );
  return saveSizes.length > 0 ? [...sections, STACK_OVERFLOW] : sections;
}

class FixedFrameWriter {
  private readonly code = new Evaluator(SCRATCH);
  private readonly symbol: string;

  constructor(
    private readonly allocation: Allocation,
    private readonly parameters: ReadonlyMap<string, readonly Variable[]>,
    private readonly stackLimit: number,
  ) {
    this.symbol = symbolFor(allocation.procedure.name);
  }

  write(isStart: boolean): Section {
    const { code } = this;
    const { procedure, returnAddress } = this.allocation;
    code.range = procedure.body[0]?.position;
    code.emit(`(${this.symbol})`);
    if (returnAddress && !isStart) this.keepD(returnAddress);
    let line: number | undefined;
    for (const statement of simplifyJumps(procedure.body)) {
      const { position } = statement;
      if (position && position.line !== line)
        code.comment(`${position.file.replace(/^.*[/\\]/s, '')}:${position.line}`);
      line = position?.line ?? line;
      code.range = position ?? code.range;
      this.statement(statement);
    }
    return { name: procedure.name, lines: peephole(code.lines) };
  }

  private statement(statement: Statement): void {
    const { code } = this;
    if ('value' in statement && statement.value?.kind === 'call') {
      this.call(statement, statement.value);
      return;
    }
    switch (statement.kind) {
      case 'assign':
        store(code, statement.target, statement.value);
        break;
      case 'store':
        store(code, load(statement.address), statement.value);
        break;
      case 'discard':
        code.evaluate(statement.value);
        break;
      case 'branch':
        branch(code, statement.value, statement.sense, this.label(statement.label));
        break;
      case 'label':
        code.emit(`(${this.label(statement.label)})`);
        break;
      case 'goto':
        code.emit(`@${this.label(statement.label)} 0;JMP`);
        break;
      case 'return':
        if (statement.value) code.evaluate(statement.value);
        this.leave();
    }
  }

  private label(label: number): string {
    return `${this.symbol}$${label}`;
  }

  private leave(): void {
    const { returnAddress } = this.allocation;
    if (returnAddress) this.code.emit(`A=${this.code.reach(returnAddress)} 0;JMP`);
  }

  private keepD(variable: Variable): void {
    this.code.emit(`${this.code.reach(variable)}=D`);
    this.code.forget(variable);
    this.code.remember(variable);
  }

  private call(statement: Statement, call: Call): void {
    const { code } = this;
    const { returnAddress, saves } = this.allocation;
    const live = saves.get(statement);
    const target = `@${symbolFor(call.callee)} 0;JMP`;
    if (live && returnAddress && statement.kind === 'return') {
      this.jumpTo(call, returnAddress, target);
      return;
    }
    const saved = (live ?? []).filter((one, index, all) => all.findIndex((other) => sameValue(one, other)) === index);
    for (const variable of saved) this.push(variable);
    if (saved.length > 0) code.emit(`D=A @${this.stackLimit} D=D-A @$overflow D;JLT`);
    this.pass(call);
    code.emit(`@>return D=A ${target} (>return)`);
    if (statement.kind === 'assign') this.keepD(statement.target);
    if (statement.kind === 'return') this.leave();
    for (const variable of saved.reverse()) this.pop(variable);
  }

  /**
   * A tail call among mutually recursive functions hands its own return address to the callee, and so needs no stack.
   */
  private jumpTo(call: Call, returnAddress: Variable, target: string): void {
    const overwritten = this.parameters.get(call.callee)?.some((parameter) => sameValue(parameter, returnAddress));
    if (overwritten) this.push(returnAddress);
    this.pass(call);
    if (overwritten) this.code.emit(POP_D);
    else this.code.evaluate(returnAddress);
    this.code.emit(target);
  }

  private pass({ callee, arguments: values }: Call): void {
    const moves = (this.parameters.get(callee) ?? []).map((target, index) => ({ target, value: values[index] }));
    const setAside = ({ target, value }: Move): (() => void) => {
      this.push(value);
      return () => this.pop(target);
    };
    parallelMove(moves, sameValue, ({ target, value }) => store(this.code, target, value), setAside);
  }

  private push(value: Expression): void {
    this.code.evaluate(value);
    this.code.emit(PUSH_D);
  }

  private pop(variable: Variable): void {
    this.code.emit(POP_D);
    this.keepD(variable);
  }
}
