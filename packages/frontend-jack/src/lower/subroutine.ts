import {
  Flag,
  type FunctionBuilder,
  invertComparison,
  Op,
  type SourceDeclaration,
  Type,
  type Value,
} from '@callframe/ir';
import type { Declarations } from '../check/declarations.ts';
import type { Scope } from '../check/scope.ts';
import {
  type Binary,
  type Call,
  constantValue,
  type Element,
  type Expression,
  fieldCount,
  type Reference,
  type Statement,
  type Variable,
} from '../syntax/tree.ts';
import type { Computer } from './computer.ts';

const WORD = Type.I16;
const OPERATIONS = { '+': Op.Add, '-': Op.Sub, '&': Op.And, '|': Op.Or, '*': Op.Mul, '/': Op.SDiv } as const;
const COMPARISONS: Partial<Record<string, Op>> = { '<': Op.SLt, '>': Op.SGt, '=': Op.Eq };
/**
 * A global that is read after each recursive call. That keeps the call from becoming a loop, so endless recursion
 * overflows the stack as it does in the official tools.
 */
export const RECURSION_GUARD = '__recursion';

/** What is known of the whole program. */
export interface Context {
  readonly computer: Computer;
  readonly declarations: Declarations;
  /** The classes that are the OS's own, and whose workings are therefore known. */
  readonly builtIn: ReadonlySet<string>;
  reaches(from: string, to: string): boolean;
}

export function staticName(className: string, { name, index }: Variable): string {
  return `${className}.${name.text}.${index}`;
}

/** Writes the body of one subroutine. Every value is an `i16`. */
export class SubroutineLowering {
  private readonly slots = new Map<Variable, Value>();
  private self: Value | undefined;

  constructor(
    private readonly code: FunctionBuilder,
    private readonly scope: Scope,
    private readonly context: Context,
  ) {}

  write(): void {
    const { code, scope } = this;
    const { kind, parameters, locals, body, end } = scope.subroutine;
    const { declarations } = this.context;
    const slot = (declared: SourceDeclaration, value: Value, parameter?: number): Value => {
      const source = { ...declared, owner: code.fn.source };
      const address = code.fn.addSlot({ type: WORD, name: source.name, parameter, source });
      code.store(address, value);
      return address;
    };
    if (kind === 'method') this.self = slot(declarations.ofThis(scope.owner), code.parameters[0], 0);
    for (const each of parameters)
      this.slots.set(each, slot(declarations.ofVariable(each), code.parameters[each.index], each.index));
    for (const each of locals) this.slots.set(each, slot(declarations.ofVariable(each), this.word(0)));
    if (kind === 'constructor') {
      this.self = slot(
        declarations.ofThis(scope.owner),
        this.invoke('Memory.alloc', [this.word(Math.max(1, fieldCount(scope.owner)))]),
      );
    }
    this.statements([...body, { kind: 'return', value: undefined, range: end }]);
  }

  private statements(statements: readonly Statement[]): void {
    for (const statement of statements) {
      this.code.position = statement.range;
      this.statement(statement);
    }
  }

  private statement(statement: Statement): void {
    const { code } = this;
    switch (statement.kind) {
      case 'let':
        this.assign(statement.target, statement.value);
        break;
      case 'if': {
        const { condition, body, otherwise } = statement;
        code.if(
          this.test(condition, true),
          () => this.statements(body),
          otherwise && (() => this.statements(otherwise)),
        );
        break;
      }
      case 'while':
        this.while(statement);
        break;
      case 'do':
        this.call(statement.call);
        break;
      case 'return': {
        const value = statement.value ? this.value(statement.value) : this.word(0);
        code.return(code.fn.signature.result && value);
      }
    }
  }

  /**
   * As in the official compiler's code, a loop goes on only while its condition is -1, though `if` takes any value but
   * 0.
   */
  private while({ condition, body, range }: Statement & { kind: 'while' }): void {
    const { code } = this;
    if (body.length === 0 && constantValue(condition) === -1) {
      this.context.computer.hang(code);
      return;
    }
    const inverse: Expression =
      condition.kind === 'not' ? condition.operand : { kind: 'not', operand: condition, range };
    code.while(
      () => this.test(inverse, false),
      () => this.statements(body),
    );
  }

  /** A condition for a branch: whether the expression is non-zero, or with `sense` false whether it is zero. */
  private test(expression: Expression, sense: boolean): Value {
    const { code } = this;
    if (expression.kind === 'not' && isBoolean(expression)) return this.test(expression.operand, !sense);
    if (expression.kind === 'binary') {
      const { operator, left, right } = expression;
      const comparison = COMPARISONS[operator];
      if (comparison !== undefined) {
        const op = sense ? comparison : (invertComparison(comparison) ?? comparison);
        return code.compare(op, this.value(left), this.value(right), WORD);
      }
      if (isBoolean(expression)) {
        return code.binary(
          (operator === '&') === sense ? Op.And : Op.Or,
          this.test(left, sense),
          this.test(right, sense),
        );
      }
    }
    return code.compare(sense ? Op.Ne : Op.Eq, this.value(expression), 0n, WORD);
  }

  private assign(target: Reference | Element, source: Expression): void {
    const { code } = this;
    const { computer } = this.context;
    if (target.kind === 'element') {
      const index = this.value(target.index);
      computer.store(code, this.value(target.array), index, this.value(source));
      return;
    }
    const value = this.value(source);
    const variable = this.scope.variable(target.name);
    if (variable.segment === 'this') computer.store(code, this.object(), this.word(variable.index), value);
    else code.store(this.addressOf(variable), value);
  }

  private value(expression: Expression): Value {
    const { code } = this;
    const { computer } = this.context;
    if (isBoolean(expression)) return code.unary(Op.Neg, this.test(expression, true));
    switch (expression.kind) {
      case 'constant':
        return this.word(expression.value);
      case 'string':
        return this.string(expression.codes);
      case 'this':
        return this.object();
      case 'variable': {
        const variable = this.scope.variable(expression.name);
        if (variable.segment === 'this') return computer.load(code, this.object(), this.word(variable.index), 'field');
        return code.load(WORD, this.addressOf(variable));
      }
      case 'element': {
        const index = this.value(expression.index);
        return computer.load(code, this.value(expression.array), index, 'element');
      }
      case 'negate':
      case 'not':
        return code.unary(expression.kind === 'not' ? Op.Not : Op.Neg, this.value(expression.operand));
      case 'binary':
        return this.arithmetic(expression);
      case 'call':
        return this.call(expression);
    }
  }

  private arithmetic({ operator, left, right, range }: Binary): Value {
    const [x, y] = [this.value(left), this.value(right)];
    const isOurs = this.context.builtIn.has('Math');
    if (operator === '*' && !isOurs) return this.invoke('Math.multiply', [x, y], range);
    const isSafeDivisor = (this.code.fn.smallConstant(y) ?? 0) > 0;
    if (operator === '/' && !(isOurs && isSafeDivisor)) return this.invoke('Math.divide', [x, y], range);
    return this.code.binary(OPERATIONS[operator as keyof typeof OPERATIONS], x, y);
  }

  /** Makes a string constant. In the OS's own `String`, an object holds a length, a capacity and the characters. */
  private string(codes: readonly number[]): Value {
    const string = this.invoke('String.new', [this.word(codes.length)]);
    if (!this.context.builtIn.has('String')) {
      return codes.reduce((longer: Value, code) => this.invoke('String.appendChar', [longer, this.word(code)]), string);
    }
    const store = (offset: number, word: number): void =>
      this.context.computer.store(this.code, string, this.word(offset), this.word(word));
    store(0, codes.length);
    for (const [index, code] of codes.entries()) store(2 + index, code);
    return string;
  }

  private call(call: Call): Value {
    const { fullName, receiver } = this.scope.callee(call);
    const values = (receiver ? [receiver, ...call.arguments] : call.arguments).map((each) => this.value(each));
    return this.invoke(fullName, values, call.range);
  }

  private invoke(name: string, values: readonly Value[], range = this.code.position): Value {
    const { code, context } = this;
    const { position } = code;
    code.position = range;
    const result = code.call(name, values);
    if (name === 'Sys.halt' || (name === 'Sys.error' && context.builtIn.has('Sys'))) code.unreachable();
    else if (context.reaches(name, code.fn.name)) code.load(WORD, code.fn.symbol(RECURSION_GUARD), Flag.Volatile);
    code.position = position;
    return code.fn.type(result) === WORD ? result : this.word(0);
  }

  private object(): Value {
    return this.self ? this.code.load(WORD, this.self) : this.word(0);
  }

  private addressOf(variable: Variable): Value {
    return this.slots.get(variable) ?? this.code.fn.symbol(staticName(this.scope.owner.name.text, variable));
  }

  private word(value: number): Value {
    return this.code.constant(WORD, value);
  }
}

/** Whether the value is a comparison's, and so -1 or 0. */
function isBoolean(expression: Expression): boolean {
  if (expression.kind === 'not') return isBoolean(expression.operand);
  if (expression.kind !== 'binary') return false;
  const { operator, left, right } = expression;
  return operator in COMPARISONS || ('&|'.includes(operator) && isBoolean(right) && isBoolean(left));
}
