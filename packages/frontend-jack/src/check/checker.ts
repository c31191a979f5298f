/*
 * Jack has one type, the word, and programs rely on that: an `int` is indexed and an `Array` added to. So types matter
 * only for finding methods. What the official compiler accepts and translates to sound code is at most a warning.
 */

import type { Diagnostic, SourceRange } from '@callframe/ir';
import {
  argumentCount,
  type Call,
  type Class,
  completes,
  constantValue,
  type Expression,
  type Name,
  type Statement,
  type Subroutine,
} from '../syntax/tree.ts';
import { Scope } from './scope.ts';

/** The rest of the program, as the checker of one class sees it. */
export interface Surroundings {
  /** Finds a class. It gives `opaque` for one that exists only as VM code, whose subroutines cannot be checked. */
  findClass(name: string): Class | 'opaque' | undefined;
  report(diagnostic: Diagnostic): void;
  /** Reports an error in a call, which matters only if the subroutine `caller` can run. */
  reportBadCall(caller: string, diagnostic: Diagnostic): void;
}

const PRIMITIVES = ['int', 'char', 'boolean'];

/** Checks a class, and gives the names that each of its subroutines calls, operators and constructors included. */
export function checkClass(owner: Class, surroundings: Surroundings): Map<string, Set<string>> {
  const reportRepeats = (names: readonly Name[], severity: Diagnostic['severity']): void => {
    const seen = new Map<string, SourceRange>();
    for (const { text, range } of names) {
      const notes = [{ message: 'the earlier one is here', range: seen.get(text) }];
      const message = `'${text}' is declared twice`;
      if (seen.has(text)) surroundings.report({ severity, code: 'redefinition', message, range, notes });
      seen.set(text, range);
    }
  };
  const namesOf = (declared: readonly { name: Name }[]): Name[] => declared.map(({ name }) => name);
  reportRepeats(namesOf(owner.variables), 'warning');
  reportRepeats(namesOf(owner.subroutines), 'error');
  return new Map(
    owner.subroutines.map((subroutine) => {
      reportRepeats(namesOf([...subroutine.parameters, ...subroutine.locals]), 'warning');
      return [subroutine.fullName, new SubroutineChecker(new Scope(owner, subroutine), surroundings).check()];
    }),
  );
}

class SubroutineChecker {
  private readonly callees = new Set<string>();
  private readonly subroutine: Subroutine;

  constructor(
    private readonly scope: Scope,
    private readonly surroundings: Surroundings,
  ) {
    this.subroutine = scope.subroutine;
  }

  check(): Set<string> {
    const { kind, name, fullName, resultType, body, end } = this.subroutine;
    const className = this.scope.owner.name.text;
    if (kind === 'constructor') {
      this.implyCall('Memory', 'alloc', 1, name.range);
      if (resultType.text !== className) {
        this.error('constructor-type', `a constructor's type must be its class, '${className}'`, resultType.range);
      }
    }
    this.statements(body);
    if (completes(body)) {
      const last = body.at(-1);
      const report = last?.kind === 'while' && !completes(last.body) ? this.warn : this.error;
      report.call(this, 'missing-return', `'${fullName}' can reach its end without a 'return'`, end);
    }
    return this.callees;
  }

  private statements(statements: readonly Statement[]): void {
    for (const statement of statements) this.statement(statement);
    const unreachable = statements.find((_, index) => statements[index - 1]?.kind === 'return');
    if (unreachable) this.warn('unreachable', 'this statement can never run', unreachable.range);
  }

  private statement(statement: Statement): void {
    switch (statement.kind) {
      case 'let':
        this.expression(statement.target);
        this.expression(statement.value);
        break;
      case 'if':
        this.expression(statement.condition);
        this.statements(statement.body);
        this.statements(statement.otherwise ?? []);
        break;
      case 'while':
        this.expression(statement.condition);
        if (![undefined, 0, -1].includes(constantValue(statement.condition))) {
          const message = "this loop never runs: 'while' goes on only if its condition is 'true', which is -1";
          this.warn('loop-never-runs', message, statement.condition.range);
        }
        this.statements(statement.body);
        break;
      case 'do':
        this.call(statement.call);
        break;
      case 'return':
        this.return(statement.value, statement.range);
    }
  }

  private return(value: Expression | undefined, range: SourceRange): void {
    const { kind, fullName, resultType } = this.subroutine;
    if (value) this.expression(value);
    if (kind === 'constructor') {
      if (value?.kind !== 'this') this.error('bad-return', "a constructor must return 'this'", range);
    } else if (resultType.text === 'void') {
      if (value) this.error('bad-return', `'${fullName}' is void, and cannot return a value`, range);
    } else if (!value) this.error('bad-return', `'${fullName}' must return a value`, range);
  }

  private expression(expression: Expression): void {
    const { range } = expression;
    switch (expression.kind) {
      case 'constant':
        break;
      case 'string':
        this.implyCall('String', 'new', 1, range);
        this.implyCall('String', 'appendChar', 2, range);
        if (expression.codes.some((code) => code < 32 || code > 126)) {
          this.warn('unprintable', 'this string has a character that the font lacks, and shows as a box', range);
        }
        break;
      case 'this':
        if (this.subroutine.kind === 'function') this.error('no-object', "a function has no 'this'", range);
        break;
      case 'variable':
        if (!this.scope.has(expression.name) && !this.reportsField(expression.name, range)) {
          this.error('undeclared-variable', `'${expression.name}' is not declared`, range);
        }
        break;
      case 'element':
        this.expression(expression.array);
        this.expression(expression.index);
        break;
      case 'negate':
      case 'not':
        this.expression(expression.operand);
        break;
      case 'binary':
        this.expression(expression.left);
        this.expression(expression.right);
        if (expression.operator === '*') this.implyCall('Math', 'multiply', 2, range);
        if (expression.operator === '/') this.implyCall('Math', 'divide', 2, range);
        break;
      case 'call':
        this.call(expression);
    }
  }

  /** Reports a name that is out of scope only because it is a field, and gives whether it was one. */
  private reportsField(name: string, range: SourceRange): boolean {
    const isField = this.scope.owner.variables.some((variable) => variable.name.text === name);
    if (isField) this.error('no-object', `'${name}' is a field, and a function has no object`, range);
    return isField;
  }

  private call(call: Call): void {
    const { qualifier, name, range } = call;
    const { className, fullName, receiver } = this.scope.callee(call);
    for (const argument of call.arguments) this.expression(argument);
    if (qualifier && !this.surroundings.findClass(className)) {
      this.reportQualifier(qualifier, receiver && className);
      return;
    }
    const callee = this.find(className, name, range);
    if (!callee) return;
    const passed = call.arguments.length + Number(receiver !== undefined);
    const notes = [{ message: 'it is declared here', range: callee.name.range }];
    if (!qualifier && callee.kind === 'method' && this.subroutine.kind === 'function') {
      this.badCall('no-object', `'${name}' is a method, and a function has no object to call it on`, range, notes);
    } else if ((receiver !== undefined) !== (callee.kind === 'method')) {
      const advice = receiver ? `call it as ${fullName}(…)` : 'call it on an object';
      const isSound = qualifier !== undefined && passed === argumentCount(callee);
      const report = isSound ? this.warn : this.badCall;
      report.call(this, 'wrong-kind-of-call', `'${fullName}' is a ${callee.kind}: ${advice}`, range, notes);
    } else if (passed !== argumentCount(callee)) {
      const { length } = callee.parameters;
      const message = `'${fullName}' takes ${length} argument${length === 1 ? '' : 's'}, not ${call.arguments.length}`;
      this.badCall('argument-count', message, range, notes);
    }
  }

  /** `type` is present if the qualifier is a variable. */
  private reportQualifier({ text, range }: Name, type: string | undefined): void {
    if (type) {
      const problem = PRIMITIVES.includes(type) ? 'which has no methods' : 'but there is no such class';
      this.badCall('unknown-class', `'${text}' has the type '${type}', ${problem}`, range);
    } else if (!this.reportsField(text, range)) {
      this.badCall('unknown-class', `there is no class or variable '${text}'`, range);
    }
  }

  /** A call that the language itself makes, perhaps to a class that the program has replaced. */
  private implyCall(className: string, name: string, count: number, range: SourceRange): void {
    const callee = this.find(className, name, range);
    if (callee && argumentCount(callee) !== count) {
      const message = `this needs '${callee.fullName}', which is declared with the wrong number of arguments`;
      this.badCall('argument-count', message, range, [{ message: 'it is declared here', range: callee.name.range }]);
    }
  }

  private find(className: string, name: string, range: SourceRange): Subroutine | undefined {
    this.callees.add(`${className}.${name}`);
    const found = this.surroundings.findClass(className);
    if (typeof found !== 'object') return undefined;
    const callee = found.subroutines.find((each) => each.name.text === name);
    if (callee) return callee;
    const alike = found.subroutines.find((each) => each.name.text.toLowerCase() === name.toLowerCase());
    const hint = alike ? `; did you mean '${alike.name.text}'?` : '';
    this.badCall('unknown-subroutine', `class '${className}' has no subroutine '${name}'${hint}`, range);
    return undefined;
  }

  private error(code: string, message: string, range: SourceRange, notes?: Diagnostic['notes']): void {
    this.surroundings.report({ severity: 'error', code, message, range, notes });
  }

  private badCall(code: string, message: string, range: SourceRange, notes?: Diagnostic['notes']): void {
    this.surroundings.reportBadCall(this.subroutine.fullName, { severity: 'error', code, message, range, notes });
  }

  private warn(code: string, message: string, range: SourceRange, notes?: Diagnostic['notes']): void {
    this.surroundings.report({ severity: 'warning', code, message, range, notes });
  }
}
