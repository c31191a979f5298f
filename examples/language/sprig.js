// A compiler for Sprig, a language of 32-bit integers, in one pass from text to a portable IR module.
//
//   program    = { "fn" NAME "(" [ NAME { "," NAME } ] ")" block }
//   block      = "{" { statement } "}"
//   statement  = "let" NAME "=" expression ";" | NAME "=" expression ";" | expression ";"
//              | "if" expression block [ "else" block ] | "while" expression block
//              | "return" expression ";" | "print" ( STRING | expression ) { "," ( STRING | expression ) } ";"
//   expression = operand { OPERATOR operand }
//   operand    = NUMBER | NAME | NAME "(" [ expression { "," expression } ] ")" | "(" expression ")" | "-" operand
//
// It knows nothing of any machine: no sizes, no registers, no calling convention.
import { compileError, FunctionBuilder, isComparison, Module, Op, signatureOf, Type } from '@callframe/ir';

const { I32, I64, Ptr } = Type;
const TOKEN = /#.*|"[^"]*"|\w+|[<>=!]=|\S/g;
const NAME = /^[A-Za-z_]\w*$/;

/** From the loosest to the tightest. */
const OPERATORS = [
  new Map(Object.entries({ '==': Op.Eq, '!=': Op.Ne, '<': Op.SLt, '<=': Op.SLe, '>': Op.SGt, '>=': Op.SGe })),
  new Map(Object.entries({ '+': Op.Add, '-': Op.Sub })),
  new Map(Object.entries({ '*': Op.Mul, '/': Op.SDiv, '%': Op.SRem })),
];

/** C's `int` differs between targets, so a call that ignores the result and passes `long long` is the portable one. */
const PRINTF = { parameters: [{ type: Ptr }], variadicFrom: 1 };

function tokensOf(file, source) {
  const lines = source.split('\n');
  const tokens = lines.flatMap((text, index) =>
    [...text.matchAll(TOKEN)].map((match) => ({
      text: match[0],
      at: { file, line: index + 1, column: match.index + 1, length: match[0].length },
    })),
  );
  const end = { text: '', at: { file, line: lines.length, column: 1 } };
  return [...tokens.filter(({ text }) => text[0] !== '#'), end];
}

class Compiler {
  /** Calls are checked at the end, so that a function may be used before it is defined. */
  calls = [];
  next = 0;

  constructor(file, source) {
    this.module = new Module(file);
    this.module.import('printf', PRINTF);
    this.tokens = tokensOf(file, source);
  }

  get token() {
    return this.tokens[this.next];
  }

  fail(message, token = this.token) {
    throw compileError('sprig', message, token.at);
  }

  accept(text) {
    return this.token.text === text && this.tokens[this.next++];
  }

  expect(text) {
    return this.accept(text) || this.fail(`expected '${text}'`);
  }

  name() {
    return NAME.test(this.token.text) ? this.tokens[this.next++] : this.fail('expected a name');
  }

  list(item, end) {
    const items = this.token.text === end ? [] : [item()];
    while (this.accept(',')) items.push(item());
    this.expect(end);
    return items;
  }

  program() {
    while (this.token.text) this.function();
    for (const { callee, count } of this.calls) {
      const taken = this.module.signatureOf(symbolOf(callee))?.parameters.length;
      if (taken === undefined) this.fail(`there is no function '${callee.text}'`, callee);
      if (taken !== count) this.fail(`'${callee.text}' takes ${taken} arguments`, callee);
    }
    return this.module;
  }

  function() {
    this.expect('fn');
    const name = this.name();
    this.expect('(');
    const parameters = this.list(() => this.name().text, ')');
    if (this.module.symbols.has(symbolOf(name))) this.fail(`'${name.text}' is defined twice`, name);
    const signature = { parameters: parameters.map((each) => ({ type: I32, name: each })), result: { type: I32 } };
    const builder = new FunctionBuilder(this.module, symbolOf(name), signature);
    this.builder = builder;
    this.variables = new Map(parameters.map((each, index) => [each, builder.variable(builder.parameters[index])]));
    this.block();
    builder.return(builder.constant(I32, 0));
    builder.finish();
  }

  block() {
    const outer = this.variables;
    this.variables = new Map(outer);
    this.expect('{');
    while (!this.accept('}')) this.statement();
    this.variables = outer;
  }

  statement() {
    const { builder } = this;
    builder.position = this.token.at;
    if (this.accept('if')) {
      const otherwise = () => this.accept('else') && this.block();
      return builder.if(this.expression(), () => this.block(), otherwise);
    }
    if (this.accept('while'))
      return builder.while(
        () => this.expression(),
        () => this.block(),
      );
    if (this.accept('print')) return this.print();
    if (this.accept('return')) {
      builder.return(this.expression());
      builder.moveTo(builder.addBlock());
    } else if (this.accept('let')) {
      const { text } = this.name();
      this.expect('=');
      this.variables.set(text, builder.variable(this.expression()));
    } else if (this.tokens[this.next + 1]?.text === '=') {
      const variable = this.variable(this.name());
      this.expect('=');
      variable.set(this.expression());
    } else {
      this.expression();
    }
    return this.expect(';');
  }

  print() {
    const { builder } = this;
    const values = [];
    const formats = this.list(() => {
      if (/^".*"$/.test(this.token.text)) return this.tokens[this.next++].text.slice(1, -1).replaceAll('%', '%%');
      values.push(builder.convert(Op.SExt, I64, this.expression()));
      return '%lld';
    }, ';');
    builder.call('printf', [builder.string(`${formats.join(' ')}\n`), ...values]);
  }

  expression(level = 0) {
    if (level === OPERATORS.length) return this.operand();
    let left = this.expression(level + 1);
    while (OPERATORS[level].has(this.token.text)) {
      const op = OPERATORS[level].get(this.tokens[this.next++].text);
      const right = this.expression(level + 1);
      left = isComparison(op) ? this.builder.compare(op, left, right) : this.builder.binary(op, left, right);
    }
    return left;
  }

  operand() {
    const { builder } = this;
    if (/^\d+$/.test(this.token.text)) return builder.constant(I32, BigInt(this.tokens[this.next++].text));
    if (this.accept('-')) return builder.unary(Op.Neg, this.operand());
    if (this.accept('(')) {
      const value = this.expression();
      this.expect(')');
      return value;
    }
    const name = this.name();
    if (!this.accept('(')) return this.variable(name).get();
    const values = this.list(() => this.expression(), ')');
    this.calls.push({ callee: name, count: values.length });
    const types = values.map(() => I32);
    return builder.callAddress(builder.fn.symbol(symbolOf(name)), signatureOf(types, I32), values);
  }

  variable(name) {
    return this.variables.get(name.text) ?? this.fail(`there is no variable '${name.text}'`, name);
  }
}

/** The prefix keeps a program's names apart from the C library's. */
function symbolOf({ text }) {
  return text === 'main' ? text : `sprig.${text}`;
}

/** Gives a module that any target takes, or throws a `CompileError` that says where the source is wrong. */
export function compileSprig(file, source) {
  return new Compiler(file, source).program();
}
