import { FunctionBuilder, interpret, Module, Op, parseModule, signatureOf, Type, verifyModule } from '@callframe/ir';
import { describe, expect, it } from 'vitest';

describe('the builder', () => {
  it('leaves operands of two types for the verifier, even constants', () => {
    const module = new Module();
    const code = new FunctionBuilder(module, 'f', signatureOf([], Type.I32));
    code.return(code.binary(Op.Add, code.constant(Type.I32, 1n), code.constant(Type.I64, 1n)));
    code.finish();
    expect(() => verifyModule(module)).toThrow("in 'f'");
  });

  it('turns variables, loops and conditions into SSA', () => {
    const module = new Module();
    const builder = new FunctionBuilder(module, 'collatz', signatureOf([Type.I32], Type.I32));
    const n = builder.variable(builder.parameters[0]);
    const steps = builder.variable(builder.constant(Type.I32, 0));
    builder.while(
      () => builder.compare(Op.Ne, n.get(), 1n),
      () => {
        builder.if(
          builder.binary(Op.And, n.get(), 1n),
          () => n.set(builder.binary(Op.Add, builder.binary(Op.Mul, n.get(), 3n), 1n)),
          () => n.set(builder.binary(Op.LShr, n.get(), 1n)),
        );
        steps.set(builder.binary(Op.Add, steps.get(), 1n));
      },
    );
    builder.return(steps.get());
    expect(builder.finish().slots).toEqual([]);
    verifyModule(module);
    expect(interpret(module, 'collatz', [27n]).value).toBe(111n);
  });
});

describe('the interpreter', () => {
  const run = (body, options) =>
    interpret(
      parseModule(`callframe-ir 1\nfunction @f(%a: i32) -> i32 reentered {\n${body.replaceAll(' / ', '\n')}\n}`),
      'f',
      [0n],
      options,
    );

  it.each([
    ['%b: i32 = sdiv 1, %a / return %b', 'division by zero'],
    ['%b: i32 = load null / return %b', 'bad address'],
    ['%b: i32 = call @f(1) / return %b', 'stack overflow'],
    ['trap abort', 'abort'],
  ])('faults on %s', (body, message) => {
    expect(run(body)).toEqual({ kind: 'fault', message });
  });

  it('stops an endless loop', () => {
    expect(run('jump x / x: / jump x', { maxSteps: 100 })).toEqual({ kind: 'fault', message: 'step limit' });
  });

  it('resumes at a setjump', () => {
    const body =
      'slot %buffer: [5 x ptr] / %b: i32 = setjump %buffer / branch %b, x, y / x: / return %b / y: / longjump %buffer, i32 7';
    expect(run(body).value).toBe(7n);
  });
});
