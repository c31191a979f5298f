// Compiles a formula in x, such as `2 * sin(x) + 1`, to a function. Any name before a bracket is a JavaScript function.
import { FunctionBuilder, Module, Op, signatureOf, Type } from '@callframe/ir';
import { jit } from '@callframe/jit';

const LEVELS = [
  { '+': Op.FAdd, '-': Op.FSub },
  { '*': Op.FMul, '/': Op.FDiv },
];
const UNARY = signatureOf([Type.F64], Type.F64);

export async function compileFormula(text, functions) {
  const tokens = text.match(/[\d.]+|\w+|\S/g) ?? [];
  const module = new Module();
  const builder = new FunctionBuilder(module, 'formula', UNARY);
  const expect = (token) => {
    if (tokens.shift() !== token) throw new SyntaxError(`expected ${token ?? 'the end'}`);
  };

  function expression(level = 0) {
    if (level === LEVELS.length) return operand();
    let left = expression(level + 1);
    while (Object.hasOwn(LEVELS[level], tokens[0]))
      left = builder.binary(LEVELS[level][tokens.shift()], left, expression(level + 1));
    return left;
  }

  function operand() {
    const token = tokens[0] === '(' ? undefined : tokens.shift();
    if (token === 'x') return builder.parameters[0];
    if (Number(token) >= 0) return builder.constant(Type.F64, Number(token));
    expect('(');
    const inner = expression();
    expect(')');
    if (token) module.importFromHost(token, UNARY, { module: 'host', name: token });
    return token ? builder.call(token, [inner]) : inner;
  }

  builder.return(expression());
  expect(undefined);
  builder.finish();
  return (await jit(module, { imports: { host: functions } })).exports.formula;
}
