import type { SourcePosition } from '@callframe/ir';
import { Address, type Segment, type VmCommand, type VmOperator } from '@callframe/isa-hack';
import type { Allocation } from '../allocate/allocate.ts';
import {
  add,
  type Comparison,
  constant,
  type Expression,
  isBit,
  isBoolean,
  isConstant,
  negate,
  SIGN_BIT,
  sameValue,
  splitOffset,
  type Variable,
} from '../trees/expressions.ts';
import type { Statement } from '../trees/procedure.ts';
import { simplifyJumps } from '../trees/simplify-jumps.ts';

const OPERATORS = { add: 'add', subtract: 'sub', and: 'and', or: 'or', not: 'not', negate: 'neg' } as const;

/** A procedure as a VM function. `nameOf` gives a function's name in VM code. */
export function writeVmFunction(allocation: Allocation, nameOf: (name: string) => string): VmCommand[] {
  return new VmWriter(nameOf).function(allocation);
}

/** All memory is reached through `that`, the one segment that the official emulator lets point at the screen too. */
class VmWriter {
  private readonly commands: VmCommand[] = [];
  private range: SourcePosition | undefined;
  /** What THAT is known to hold: a constant, or a variable that no call changes. */
  private that: Expression | undefined;

  constructor(private readonly nameOf: (name: string) => string) {}

  function({ procedure, locals }: Allocation): VmCommand[] {
    const body = simplifyJumps(procedure.body);
    this.range = procedure.body[0]?.position;
    this.write({ kind: 'function', name: this.nameOf(procedure.name), locals });
    for (const statement of body) {
      this.range = statement.position ?? this.range;
      this.statement(statement);
    }
    return this.commands;
  }

  private write(command: VmCommand): void {
    this.commands.push({ ...command, range: this.range });
  }

  private operate(kind: VmOperator): void {
    this.write({ kind });
  }

  private access(kind: 'push' | 'pop', segment: Segment, index: number): void {
    this.write({ kind, segment, index });
  }

  private statement(statement: Statement): void {
    switch (statement.kind) {
      case 'assign':
        this.push(statement.value);
        this.variable('pop', statement.target);
        if (this.that && sameValue(this.that, statement.target)) this.that = undefined;
        break;
      case 'store':
        this.push(statement.value);
        this.access('pop', 'that', this.pointAt(statement.address));
        break;
      case 'discard':
        this.push(statement.value);
        this.access('pop', 'temp', 0);
        break;
      case 'branch':
        this.pushCondition(statement.value, statement.sense);
        this.write({ kind: 'if-goto', label: `L${statement.label}` });
        break;
      case 'label':
      case 'goto':
        this.that = undefined;
        this.write({ kind: statement.kind, label: `L${statement.label}` });
        break;
      case 'return':
        this.push(statement.value ?? constant(0));
        this.write({ kind: 'return' });
    }
  }

  private variable(kind: 'push' | 'pop', { home: { pointer, offset } }: Variable): void {
    if (pointer !== undefined) this.access(kind, pointer === Address.lcl ? 'local' : 'argument', offset);
    else if (offset < Address.statics) this.access(kind, 'temp', offset - Address.temp);
    else this.access(kind, 'static', offset - Address.statics);
  }

  /** Sets THAT, and gives the index of the address in its segment. THAT itself must be a valid address. */
  private pointAt(address: Expression): number {
    let [base, index] = splitOffset(address);
    if (base.kind === 'constant' && base.value >= Address.heap && base.value < Address.screen) {
      [base, index] = [constant(Address.heap), base.value - Address.heap];
    } else if (index < 0 || index >= Address.heap) [base, index] = [address, 0];
    if (this.that && sameValue(this.that, base)) return index;
    this.push(base);
    this.access('pop', 'pointer', 1);
    this.that =
      base.kind === 'constant' || (base.kind === 'variable' && base.home.pointer !== undefined) ? base : undefined;
    return index;
  }

  /** Pushes a value for `if-goto`: non-zero if the condition is, or with `sense` false if the condition is zero. */
  private pushCondition(condition: Expression, sense: boolean): void {
    if (isBit(condition)) this.pushCondition(negate(condition), sense);
    else if (condition.kind === 'not' && isBoolean(condition)) this.pushCondition(condition.operand, !sense);
    else if (condition.kind === 'equal' && isConstant(condition.right, 0)) this.pushCondition(condition.left, !sense);
    else {
      this.push(condition);
      if (sense) return;
      if (!isBoolean(condition)) this.push(constant(0));
      this.operate(isBoolean(condition) ? 'not' : 'eq');
    }
  }

  private push(expression: Expression): void {
    switch (expression.kind) {
      case 'constant': {
        const { value } = expression;
        this.access('push', 'constant', value === SIGN_BIT ? ~value : Math.abs(value));
        if (value < 0) this.operate(value === SIGN_BIT ? 'not' : 'neg');
        break;
      }
      case 'variable':
        this.variable('push', expression);
        break;
      case 'load':
        this.access('push', 'that', this.pointAt(expression.address));
        break;
      case 'not':
      case 'negate':
        this.push(expression.operand);
        this.operate(OPERATORS[expression.kind]);
        break;
      case 'shift-left':
        this.pushDoubled(expression.operand, expression.count);
        break;
      case 'add':
      case 'subtract':
      case 'and':
      case 'or': {
        const { kind, left, right } = expression;
        const subtracts = kind === 'add' && right.kind === 'constant' && right.value < 0 && right.value !== SIGN_BIT;
        this.push(left);
        this.push(subtracts ? negate(right) : right);
        this.operate(subtracts ? 'sub' : OPERATORS[kind]);
        break;
      }
      case 'equal':
      case 'less':
      case 'below':
        this.pushComparison(expression);
        break;
      case 'call':
        for (const argument of expression.arguments) this.push(argument);
        this.write({ kind: 'call', name: this.nameOf(expression.callee), arguments: expression.arguments.length });
        break;
      case 'top':
        break;
    }
  }

  private pushDoubled(operand: Expression, count: number): void {
    const repeatable = operand.kind === 'variable';
    this.push(repeatable ? add(operand, operand) : operand);
    for (let done = Number(repeatable); done < count; done++) {
      this.access('pop', 'temp', 0);
      this.access('push', 'temp', 0);
      this.access('push', 'temp', 0);
      this.operate('add');
    }
  }

  /** Flipping both sign bits turns the unsigned order into the signed one. */
  private pushComparison({ kind, left, right }: Comparison): void {
    const mirrored = kind !== 'equal' && left.kind === 'constant';
    for (const operand of mirrored ? [right, left] : [left, right]) {
      this.push(kind === 'below' ? add(operand, constant(SIGN_BIT)) : operand);
    }
    this.operate(kind === 'equal' ? 'eq' : mirrored ? 'gt' : 'lt');
  }
}
