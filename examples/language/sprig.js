// A compiler for Sprig, in one pass from text to a portable IR module. A value is a 32-bit integer, a closure, or a
// variant such as `Pair(1, 2)`, whose name has a capital. Arithmetic that overflows throws `Overflow()`.
//
//   program    = { "fn" NAME function }
//   function   = "(" [ NAME { "," NAME } ] ")" block
//   block      = "{" { statement } "}"
//   statement  = "let" NAME "=" expression ";" | NAME "=" expression ";" | expression ";"
//              | "if" expression block [ "else" block ] | "while" expression block
//              | "match" expression "{" { NAME "(" [ NAME { "," NAME } ] ")" block } "}"
//              | "try" block "catch" NAME block | "throw" expression ";"
//              | "return" expression ";" | "print" ( STRING | expression ) { "," ( STRING | expression ) } ";"
//   expression = operand { OPERATOR operand }
//   operand    = ( NUMBER | NAME | "fn" function | "(" expression ")" ) { "(" [ expression { "," expression } ] ")" }
//              | "-" operand
//
// It knows nothing of any machine: no sizes, no registers, no calling convention.
import { compileError, Flag, isComparison, Module, Op, signatureOf, Type } from '@callframe/ir';
import { addRuntime, Code, Tag } from './runtime.js';

const { I32, Ptr, Ref } = Type;
const TOKEN = /#.*|"[^"]*"|\w+|[<>=!]=|\S/g;
const NAME = /^[A-Za-z_]\w*$/;

/** From the loosest to the tightest. */
const OPERATORS = [
  new Map(Object.entries({ '==': Op.Eq, '!=': Op.Ne, '<': Op.SLt, '<=': Op.SLe, '>': Op.SGt, '>=': Op.SGe })),
  new Map(Object.entries({ '+': Op.Add, '-': Op.Sub })),
  new Map(Object.entries({ '*': Op.Mul, '/': Op.SDiv, '%': Op.SRem })),
];

/** A function takes its own closure first. */
const signatureFor = (count) => ({ ...signatureOf(new Array(count + 1).fill(Ref), Ref), throws: true });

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
  next = 0;
  /** For each function of the program, how many parameters it has. */
  arities = new Map();

  constructor(file, source, options) {
    this.module = new Module(file);
    this.tokens = tokensOf(file, source);
    addRuntime(this.module, options);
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

  names() {
    this.expect('(');
    return this.list(() => this.name().text, ')');
  }

  program() {
    // A function may be used before it is defined, so the heads are read first.
    for (; this.token.text; this.next++) {
      if (this.token.text !== 'fn' || !NAME.test(this.tokens[this.next + 1].text)) continue;
      const name = this.tokens[++this.next];
      if (this.arities.has(name.text)) this.fail(`'${name.text}' is defined twice`, name);
      this.next++;
      this.arities.set(name.text, this.names().length);
    }
    if (this.arities.get('main') !== 0) this.fail("there is no function 'main' without parameters");
    for (this.next = 0; this.token.text; ) this.function(`sprig.${this.expect('fn') && this.name().text}`);

    const code = new Code(this.module, 'main', signatureOf([], Type.CInt));
    const report = (exception) => {
      code.printf('uncaught ');
      code.call('show', [code.convert(Op.Bitcast, Ptr, exception)]);
      code.printf('\n');
      return code.constant(I32, 1);
    };
    const status = code.try(() => code.call('number', [code.call('sprig.main', [code.constant(Ref, 0)])]), report, Ref);
    code.return(code.resize(status, Type.CInt, 'sign'));
    code.finish();
    return this.module;
  }

  /** Compiles a function inside the present one, if any. Gives its arity, and the outer variables that it captured. */
  function(symbol) {
    const { code: outerCode, variables: outer = new Map() } = this;
    const names = this.names();
    const code = new Code(this.module, symbol, signatureFor(names.length), 'internal');
    const [closure, ...values] = code.parameters;
    const captured = [];
    const capture = (variable) => ({
      get() {
        if (!captured.includes(variable)) captured.push(variable);
        return code.load(Ref, code.fieldAt(closure, BigInt(captured.indexOf(variable))));
      },
      set: () => this.fail('a closure has copies of the outer variables, and cannot assign to them'),
    });
    Object.assign(this, { code, variables: new Map([...outer].map(([name, variable]) => [name, capture(variable)])) });
    this.block(names, values);
    code.return(code.fixed(Tag.Number, 0));
    code.finish();
    Object.assign(this, { code: outerCode, variables: outer });
    return { arity: names.length, captured };
  }

  /** A block, which starts with some variables of its own. */
  block(names = [], values = []) {
    const outer = this.variables;
    this.variables = new Map([
      ...outer,
      ...names.map((name, index) => [name, this.code.variable(values[index], name)]),
    ]);
    this.expect('{');
    while (!this.accept('}')) this.statement();
    this.variables = outer;
  }

  statement() {
    const { code } = this;
    const condition = () => code.call('number', [this.expression()]);
    const block = () => this.block();
    code.position = this.token.at;
    if (this.accept('if')) return code.if(condition(), block, () => this.accept('else') && block());
    if (this.accept('while')) return code.while(condition, block);
    if (this.accept('try'))
      return code.try(block, (thrown) => this.block([this.expect('catch') && this.name().text], [thrown]), Ref);
    if (this.accept('match')) return this.cases(this.expression(), this.expect('{'));
    if (this.accept('print')) return this.print();
    if (this.accept('throw')) {
      code.throw(this.expression());
    } else if (this.accept('return')) {
      const value = this.expression();
      // A call that is returned at once is a tail call. Inside `try` its block has ended, so it stays a plain one.
      if (value === code.block.last && code.fn.op(value) === Op.Call) code.fn.setFlags(value, Flag.MustTail);
      code.return(value);
    } else if (this.accept('let')) {
      const { text } = this.name();
      this.expect('=');
      this.variables.set(text, code.variable(this.expression(), text));
    } else if (this.tokens[this.next + 1]?.text === '=') {
      const name = this.name();
      this.expect('=');
      (this.variables.get(name.text) ?? this.fail(`there is no variable '${name.text}'`, name)).set(this.expression());
    } else {
      this.expression();
    }
    return this.expect(';');
  }

  cases(value) {
    const { code } = this;
    if (this.accept('}')) return code.failIf(code.constant(I32, 1), 'NoMatch');
    const [{ tag }, names] = [code.variant(this.name().text), this.names()];
    const has = (name, wanted) => code.compare(Op.Eq, code.get(value, name), BigInt(wanted));
    const fields = () => names.map((_, index) => code.load(Ref, code.fieldAt(value, BigInt(index))));
    const matches = code.binary(Op.And, has('tag', tag), has('count', names.length));
    return code.if(
      matches,
      () => this.block(names, fields()),
      () => this.cases(value),
    );
  }

  print() {
    const { code } = this;
    const items = this.list(
      () => (/^".*"$/.test(this.token.text) ? this.tokens[this.next++].text.slice(1, -1) : this.expression()),
      ';',
    );
    for (const [index, item] of items.entries()) {
      if (typeof item === 'string') code.printf('%s', code.string(item));
      else code.call('show', [code.convert(Op.Bitcast, Ptr, item)]);
      if (index < items.length - 1) code.printf(' ');
    }
    code.printf('\n');
  }

  expression(level = 0) {
    if (level === OPERATORS.length) return this.operand();
    const { code } = this;
    let left = this.expression(level + 1);
    while (OPERATORS[level].has(this.token.text)) {
      const op = OPERATORS[level].get(this.tokens[this.next++].text);
      const operands = [left, this.expression(level + 1)];
      const holds = isComparison(op) && code.compare(op, ...operands.map((each) => code.call('number', [each])));
      left = holds
        ? code.select(holds, code.fixed(Tag.Number, 1), code.fixed(Tag.Number, 0))
        : code.call(`arithmetic.${op}`, operands);
    }
    return left;
  }

  operand() {
    const { code } = this;
    if (this.accept('-')) return code.call(`arithmetic.${Op.Sub}`, [code.fixed(Tag.Number, 0), this.operand()]);
    let value = this.primary();
    while (this.accept('(')) {
      const values = this.list(() => this.expression(), ')');
      const differs = (name, wanted) => code.compare(Op.Ne, code.get(value, name), BigInt(wanted));
      code.failIf(code.binary(Op.Or, differs('tag', Tag.Closure), differs('number', values.length)), 'BadCall');
      value = code.callAddress(code.get(value, 'address'), signatureFor(values.length), [value, ...values]);
    }
    return value;
  }

  primary() {
    const { code, token } = this;
    if (/^\d+$/.test(token.text)) {
      if (Number(token.text) >= 2 ** 31) this.fail('this number is too large');
      return code.fixed(Tag.Number, Number(this.tokens[this.next++].text));
    }
    if (this.accept('(')) return [this.expression(), this.expect(')')][0];
    if (this.accept('fn')) {
      const symbol = this.module.freshName('closure');
      const { arity, captured } = this.function(symbol);
      const head = { number: code.constant(I32, arity), address: code.fn.symbol(symbol) };
      return code.make(
        Tag.Closure,
        head,
        captured.map((variable) => variable.get()),
      );
    }
    const { text } = this.name();
    if (this.variables.has(text)) return this.variables.get(text).get();
    if (this.arities.has(text))
      return code.fixed(Tag.Closure, this.arities.get(text), { symbol: `sprig.${text}`, addend: 0 });
    if (!/^[A-Z]/.test(text) || !this.accept('(')) this.fail(`there is no variable or function '${text}'`, token);
    const { tag, address } = code.variant(text);
    return code.make(
      tag,
      { address: code.fn.symbol(address.symbol) },
      this.list(() => this.expression(), ')'),
    );
  }
}

/**
 * Gives a module that any target takes, or throws a `CompileError` that says where the source is wrong. With
 * `{ stress: true }` the program collects at every allocation.
 */
export function compileSprig(file, source, options) {
  return new Compiler(file, source, options).program();
}
