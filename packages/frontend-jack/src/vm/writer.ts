import type { SourceRange } from '@callframe/ir';
import type { Segment, VmCommand, VmFile, VmOperator } from '@callframe/isa-hack';
import type { Declarations } from '../check/declarations.ts';
import { Scope } from '../check/scope.ts';
import {
  type Call,
  type Class,
  completes,
  type Element,
  type Expression,
  fieldCount,
  type Reference,
  type Statement,
} from '../syntax/tree.ts';

const OPERATORS = { '+': 'add', '-': 'sub', '&': 'and', '|': 'or', '<': 'lt', '>': 'gt', '=': 'eq' } as const;

/** A checked class as the VM code that the book describes, which links with that of any other Jack compiler. */
export function writeVmFile(owner: Class, declarations: Declarations): VmFile {
  const commands = owner.subroutines.flatMap((subroutine) =>
    new VmWriter(new Scope(owner, subroutine)).write(declarations),
  );
  const statics = owner.variables
    .filter(({ segment }) => segment === 'static')
    .map((each) => declarations.ofStatic(owner, each));
  return { className: owner.name.text, commands, statics };
}

class VmWriter {
  private readonly commands: VmCommand[] = [];
  private range: SourceRange;
  private labels = 0;

  constructor(private readonly scope: Scope) {
    this.range = scope.subroutine.name.range;
  }

  write(declarations: Declarations): VmCommand[] {
    const { owner, subroutine } = this.scope;
    const { kind, fullName, locals, body, end } = subroutine;
    const source = declarations.ofSubroutine(owner, subroutine);
    const variables = {
      arguments: declarations.ofArguments(owner, subroutine),
      locals: locals.map((each) => declarations.ofVariable(each)),
    };
    const made = kind === 'constructor' ? declarations.ofThis(owner) : undefined;
    this.add({ kind: 'function', name: fullName, locals: locals.length, source, variables, made });
    if (kind === 'method') this.access('push', 'argument', 0);
    if (kind === 'constructor') {
      this.access('push', 'constant', Math.max(1, fieldCount(this.scope.owner)));
      this.invoke('Memory.alloc', 1);
    }
    if (kind !== 'function') this.access('pop', 'pointer', 0);
    this.statements(completes(body) ? [...body, { kind: 'return', value: undefined, range: end }] : body);
    return this.commands;
  }

  private statements(statements: readonly Statement[]): void {
    for (const statement of statements) {
      this.range = statement.range;
      this.statement(statement);
    }
  }

  private statement(statement: Statement): void {
    switch (statement.kind) {
      case 'let':
        this.assign(statement.target, statement.value);
        break;
      case 'if':
        this.if(statement);
        break;
      case 'while':
        this.while(statement);
        break;
      case 'do':
        this.call(statement.call);
        this.access('pop', 'temp', 0);
        break;
      case 'return':
        if (statement.value) this.push(statement.value);
        else this.access('push', 'constant', 0);
        this.add({ kind: 'return' });
    }
  }

  private assign(target: Reference | Element, value: Expression): void {
    if (target.kind === 'variable') {
      this.push(value);
      this.variable('pop', target);
      return;
    }
    this.pushAddress(target);
    this.push(value);
    this.access('pop', 'temp', 0);
    this.access('pop', 'pointer', 1);
    this.access('push', 'temp', 0);
    this.access('pop', 'that', 0);
  }

  /** As in the official compiler's code, `if` takes any value but 0 as true. */
  private if({ condition, body, otherwise }: Statement & { kind: 'if' }): void {
    const [then, other, end] = ['THEN', 'ELSE', 'END'].map((part) => `IF_${part}${this.labels}`);
    this.labels++;
    this.push(condition);
    this.add({ kind: 'if-goto', label: then });
    this.add({ kind: 'goto', label: otherwise ? other : end });
    this.add({ kind: 'label', label: then });
    this.statements(body);
    if (otherwise && completes(body)) this.add({ kind: 'goto', label: end });
    if (otherwise) this.add({ kind: 'label', label: other });
    this.statements(otherwise ?? []);
    this.add({ kind: 'label', label: end });
  }

  /** As in the official compiler's code, a loop goes on only while its condition is -1. */
  private while({ condition, body, range }: Statement & { kind: 'while' }): void {
    const [test, end] = ['TEST', 'END'].map((part) => `WHILE_${part}${this.labels}`);
    const isEndless = condition.kind === 'constant' && condition.value === -1;
    this.labels++;
    this.add({ kind: 'label', label: test });
    if (!isEndless) {
      this.push(condition);
      this.operate('not');
      this.add({ kind: 'if-goto', label: end });
    }
    this.statements(body);
    this.range = range;
    this.add({ kind: 'goto', label: test });
    if (!isEndless) this.add({ kind: 'label', label: end });
  }

  private push(expression: Expression): void {
    switch (expression.kind) {
      case 'constant':
        this.access('push', 'constant', Math.max(0, expression.value));
        if (expression.value < 0) this.operate('not');
        break;
      case 'string':
        this.access('push', 'constant', expression.codes.length);
        this.invoke('String.new', 1);
        for (const code of expression.codes) {
          this.access('push', 'constant', code);
          this.invoke('String.appendChar', 2);
        }
        break;
      case 'this':
        this.access('push', 'pointer', 0);
        break;
      case 'variable':
        this.variable('push', expression);
        break;
      case 'element':
        this.pushAddress(expression);
        this.access('pop', 'pointer', 1);
        this.access('push', 'that', 0);
        break;
      case 'negate':
      case 'not':
        this.push(expression.operand);
        this.operate(expression.kind === 'not' ? 'not' : 'neg');
        break;
      case 'binary': {
        const { operator, left, right, range } = expression;
        this.push(left);
        this.push(right);
        if (operator !== '*' && operator !== '/') this.operate(OPERATORS[operator]);
        else this.invoke(operator === '*' ? 'Math.multiply' : 'Math.divide', 2, range);
        break;
      }
      case 'call':
        this.call(expression);
    }
  }

  /** The index comes first, as in the official compiler: computing it may change the array's variable. */
  private pushAddress({ array, index }: Element): void {
    this.push(index);
    this.variable('push', array);
    this.operate('add');
  }

  private call(call: Call): void {
    const { fullName, receiver } = this.scope.callee(call);
    const passed = receiver ? [receiver, ...call.arguments] : call.arguments;
    for (const argument of passed) this.push(argument);
    this.invoke(fullName, passed.length, call.range);
  }

  private variable(kind: 'push' | 'pop', { name }: Reference): void {
    const { segment, index } = this.scope.variable(name);
    this.access(kind, segment, index);
  }

  private access(kind: 'push' | 'pop', segment: Segment, index: number): void {
    this.add({ kind, segment, index });
  }

  private operate(kind: VmOperator): void {
    this.add({ kind });
  }

  private invoke(name: string, count: number, range: SourceRange = this.range): void {
    this.add({ kind: 'call', name, arguments: count, range });
  }

  private add(command: VmCommand): void {
    this.commands.push({ range: this.range, ...command });
  }
}
