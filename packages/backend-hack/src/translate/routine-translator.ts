import { Address, printVmCommand, type Segment, type VmCommand, type VmRoutine } from '@callframe/isa-hack';
import { branch } from '../assembly/conditions.ts';
import { Evaluator } from '../assembly/evaluator.ts';
import { type Line, symbolFor } from '../assembly/listing.ts';
import { peephole } from '../assembly/peephole.ts';
import { store, withoutD } from '../assembly/stores.ts';
import {
  add,
  bitwise,
  compare,
  constant,
  contains,
  type Expression,
  heightOf,
  isVolatile,
  load,
  mapOperands,
  negate,
  not,
  operandsOf,
  POPPED,
  SIGN_BIT,
  sameValue,
  shiftLeft,
  splitOffset,
  subtract,
  usesStack,
  variableAt,
} from '../trees/expressions.ts';
import type { StandardFrames } from './standard-frames.ts';

const SCRATCH = [13, 14];
const TALLEST_TREE = 24;
const TOP: Expression = { kind: 'top', popped: false };

/** Translates one routine. `scope` makes its labels unique. */
export function translateRoutine(routine: VmRoutine, scope: string, frames: StandardFrames): Line[] {
  return new RoutineTranslator(routine, scope, frames).run();
}

/**
 * Pushes are deferred: what a command pushes is kept as an expression, and most expressions are used up by a `pop`,
 * a jump or a return without ever touching the stack. At labels, jumps and calls the stack is as the VM defines it.
 */
class RoutineTranslator {
  private readonly code = new Evaluator(SCRATCH);
  /** The top of the stack, not yet computed. Only the first can depend on what is really on the stack. */
  private pending: Expression[] = [];
  private knownThat: Expression | undefined;

  constructor(
    private readonly routine: VmRoutine,
    private readonly scope: string,
    private readonly frames: StandardFrames,
  ) {}

  run(): Line[] {
    const { commands } = this.routine;
    const targets = new Set(
      commands.flatMap((each) => (each.kind === 'goto' || each.kind === 'if-goto' ? [each.label] : [])),
    );
    let reachable = true;
    for (let index = 0; index < commands.length; index++) {
      const command = commands[index];
      if (command.kind === 'label' && !targets.has(command.label)) continue;
      reachable ||= command.kind === 'label';
      if (!reachable) continue;
      this.code.range = command.range ?? this.code.range;
      if (command.kind !== 'label') this.code.comment(printVmCommand(command));
      const [, jump, after] = commands.slice(index, index + 3);
      if (
        command.kind === 'if-goto' &&
        jump?.kind === 'goto' &&
        after?.kind === 'label' &&
        after.label === command.label
      ) {
        this.code.comment(printVmCommand(jump));
        this.branch(false, jump.label);
        index++;
      } else this.translate(command);
      reachable = command.kind !== 'goto' && command.kind !== 'return';
    }
    this.flush();
    return peephole(this.code.lines);
  }

  private translate(command: VmCommand): void {
    const { code } = this;
    switch (command.kind) {
      case 'push':
        this.push(this.place(command.segment, command.index));
        break;
      case 'pop':
        this.pop(this.place(command.segment, command.index));
        break;
      case 'neg':
      case 'not':
        this.push((command.kind === 'neg' ? negate : not)(this.take()));
        break;
      case 'label':
        this.flush();
        this.knownThat = undefined;
        code.emit(`(${this.label(command.label)})`);
        break;
      case 'goto':
        this.flush();
        code.emit(`@${this.label(command.label)} 0;JMP`);
        break;
      case 'if-goto':
        this.branch(true, command.label);
        break;
      case 'function':
        code.emit(`(${symbolFor(command.name)})`);
        this.clearLocals(command.locals);
        break;
      case 'call':
        code.emit(this.frames.call(command.name, command.arguments, this.flush(true)));
        break;
      case 'return':
        code.evaluate(this.takeLast());
        code.emit(this.frames.return());
        break;
      default: {
        const right = this.take();
        this.push(combine(command.kind, this.take(), right));
      }
    }
  }

  private label(name: string): string {
    return `${this.scope}$${symbolFor(name)}`;
  }

  private place(segment: Segment, index: number): Expression {
    switch (segment) {
      case 'constant':
        return constant(index);
      case 'local':
        return variableAt(index, Address.lcl);
      case 'argument':
        return variableAt(index, Address.arg);
      case 'static':
        return variableAt(this.routine.staticBase + index);
      case 'temp':
        return variableAt(Address.temp + index);
      case 'pointer':
        return variableAt(Address.this + index);
      case 'this':
        return load(add(variableAt(Address.this), constant(index)));
      case 'that':
        return load(add(this.knownThat ?? variableAt(Address.that), constant(index)), true);
    }
  }

  private take(): Expression {
    return this.pending.pop() ?? POPPED;
  }

  /** Takes the top expression, after emitting the pushes of all beneath it. */
  private takeLast(): Expression {
    const value = this.take();
    this.flush();
    return value;
  }

  private push(value: Expression): void {
    if (isVolatile(value) && this.pending.some(isVolatile)) this.flush();
    this.pending.push(value);
    if (heightOf(value) > TALLEST_TREE) this.flush();
  }

  private pop(place: Expression): void {
    const value = this.take();
    const changes = (node: Expression): boolean => {
      if (place.kind === 'load') return node.kind === 'load' || node.kind === 'variable';
      return sameValue(node, place) || (node.kind === 'load' && node.volatile);
    };
    if (this.pending.some((pending) => contains(pending, changes))) this.flush();
    store(this.code, place, value);
    if (sameValue(place, variableAt(Address.that))) this.knownThat = value.kind === 'constant' ? value : undefined;
  }

  private branch(sense: boolean, label: string): void {
    branch(this.code, this.takeLast(), sense, this.label(label));
  }

  /**
   * Emits the deferred pushes. While it does, SP is kept one too low, which saves a word for each push. With `mayLag`,
   * SP may be left too low, and the result says whether it was.
   */
  private flush(mayLag = false): boolean {
    const { code, pending } = this;
    this.pending = [];
    if (pending.length > 0 && usesStack(pending[0])) store(code, TOP, keepDeepest(pending.splice(0, 1)[0]));
    // An expression may spill to the stack, and then needs the true SP.
    const lags =
      pending.length > (mayLag ? 0 : 2) && pending.slice(1).every((value) => mostSpills(value) <= SCRATCH.length);
    pending.forEach((value, index) => {
      const direct = withoutD(value, () => false);
      if (!direct) code.evaluate(value);
      code.emit(`@SP ${lags ? (index === 0 ? 'A=M' : 'AM=M+1') : 'AM=M+1 A=A-1'} M=${direct ?? 'D'}`);
    });
    if (lags && !mayLag) code.emit('@SP M=M+1');
    return lags && mayLag;
  }

  private clearLocals(count: number): void {
    if (count === 1) this.code.emit('@SP AM=M+1 A=A-1 M=0');
    else if (count > 4)
      this.code.emit(`@${count} D=A (${this.scope}$$clear) @SP AM=M+1 A=A-1 M=0 @${this.scope}$$clear D=D-1;JGT`);
    else if (count > 0) this.code.emit(`@SP A=M M=0${' A=A+1 M=0'.repeat(count - 1)} D=A+1 @SP M=D`);
  }
}

function mostSpills(expression: Expression): number {
  const own = 'left' in expression && expression.right.kind !== 'constant' ? 1 : 0;
  return own + Math.max(0, ...operandsOf(expression).map(mostSpills));
}

/** Leaves the deepest operand on the stack, for the result to replace. */
function keepDeepest(expression: Expression): Expression {
  let found = false;
  const visit = (node: Expression): Expression => {
    if (found || node.kind !== 'top') return mapOperands(node, visit);
    found = true;
    return TOP;
  };
  return visit(expression);
}

function combine(
  operator: 'add' | 'sub' | 'and' | 'or' | 'eq' | 'gt' | 'lt',
  left: Expression,
  right: Expression,
): Expression {
  switch (operator) {
    case 'add':
      return sameValue(left, right) ? shiftLeft(left, 1) : add(left, right);
    case 'sub':
      return subtract(left, right);
    case 'and':
    case 'or':
      return bitwise(operator, left, right);
    case 'eq':
      return compare('equal', left, right);
    case 'lt':
      return order(left, right);
    case 'gt':
      // Two operands from the stack must stay in their order. ~x < ~y says x > y, and cannot overflow.
      return usesStack(right) ? order(not(left), not(right)) : order(right, left);
  }
}

/** VM code compares unsigned numbers by flipping both sign bits. */
function order(left: Expression, right: Expression): Expression {
  const isFlipped = (operand: Expression): boolean =>
    operand.kind === 'constant' || splitOffset(operand)[1] < SIGN_BIT / 2 || splitOffset(operand)[1] > -SIGN_BIT / 2;
  if (!isFlipped(left) || !isFlipped(right)) return compare('less', left, right);
  return compare('below', add(left, constant(SIGN_BIT)), add(right, constant(SIGN_BIT)));
}
