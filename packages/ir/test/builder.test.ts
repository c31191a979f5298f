import {
  FunctionBuilder,
  interpret,
  Module,
  Op,
  parseModule,
  printModule,
  signatureOf,
  Type,
  verifyModule,
} from '@callframe/ir';
import { describe, expect, it } from 'vitest';

describe('the builder', () => {
  it('leaves operands of two types for the verifier, even constants', () => {
    const module = new Module();
    const code = new FunctionBuilder(module, 'f', signatureOf([], Type.I32));
    code.return(code.binary(Op.Add, code.constant(Type.I32, 1n), code.constant(Type.I64, 1n)));
    code.finish();
    expect(() => verifyModule(module)).toThrow("in 'f'");
  });

  it('builds SSA for more live variables than it finds the liveness of', () => {
    const count = 600;
    const module = new Module();
    const code = new FunctionBuilder(module, 'f', signatureOf([Type.I32], Type.I32));
    const variables = Array.from({ length: count }, (_, index) => code.variable(code.constant(Type.I32, index)));
    const expected = variables.map((_, index) => index);
    for (const [index, variable] of variables.entries()) {
      const [other, bit] = [(index * 7 + 1) % count, 1 << (index % 5)];
      const isSet = code.binary(Op.And, code.parameters[0], BigInt(bit));
      code.if(isSet, () => variable.set(code.binary(Op.Xor, variable.get(), variables[other].get())));
      if (0b10110 & bit) expected[index] ^= expected[other];
    }
    code.return(variables.map((variable) => variable.get()).reduce((sum, value) => code.binary(Op.Add, sum, value)));
    code.finish();
    verifyModule(module);
    expect(interpret(module, 'f', [0b10110n]).value).toBe(BigInt(expected.reduce((sum, value) => sum + value)));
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

  const { I32, Ptr, Ref } = Type;
  const unary = signatureOf([I32], I32);

  it("refuses another function's value or block at once, whether that one is finished or not", () => {
    const module = new Module();
    for (let round = 0; round < 3000; round++) {
      const outer = new FunctionBuilder(module, `outer${round}`, unary);
      const seven = outer.constant(I32, 7);
      if (round % 2) outer.finish();
      const inner = new FunctionBuilder(module, `inner${round}`, unary);
      inner.constant(I32, 100);
      expect(() => inner.binary(Op.Add, inner.parameters[0], seven)).toThrow(`is not a value of 'inner${round}'`);
      expect(() => inner.jump(outer.fn.entry)).toThrow('a block of another function');
      expect(inner.finish().valueLimit).toBeLessThan(10);
      if (round % 2 === 0) outer.finish();
    }
  });

  it('gives the value of an if, and adds no parameter for one that nobody uses', () => {
    const module = new Module();
    const builder = new FunctionBuilder(module, 'f', unary);
    const [n] = builder.parameters;
    builder.if(
      n,
      () => builder.unary(Op.Neg, n),
      () => builder.unary(Op.Not, n),
    );
    const magnitude = builder.if(
      builder.compare(Op.SLt, n, 0n),
      () => builder.unary(Op.Neg, n),
      () => n,
    );
    builder.return(
      builder.if(
        magnitude,
        () => magnitude,
        () => builder.return(builder.constant(I32, -1)),
      ),
    );
    expect(builder.finish().blocks.flatMap(({ parameters }) => parameters)).toHaveLength(3);
    verifyModule(module);
    expect([-5n, 0n, 6n].map((each) => interpret(module, 'f', [each]).value)).toEqual([5n, -1n, 6n]);
  });

  it('runs a clean-up on each way out of its body', () => {
    const module = new Module();
    module.import('note', signatureOf([I32]));
    const check = new FunctionBuilder(module, 'check', { ...signatureOf([I32]), throws: true });
    check.if(check.compare(Op.Eq, check.parameters[0], 3n), () => check.throw(check.string('three')));
    check.finish();
    const builder = new FunctionBuilder(module, 'f', unary);
    const [way] = builder.parameters;
    const number = (value) => builder.constant(I32, value);
    const note = (value) => builder.call('note', [number(value)]);
    const when = (value, write) => builder.if(builder.compare(Op.Eq, way, BigInt(value)), write);
    const body = ({ exit }) => {
      when(1, () => builder.return(number(11)));
      when(2, () => builder.jump(exit));
      builder.call('check', [way]);
      when(4, () => builder.throw(builder.string('four')));
      note(0);
    };
    const loop = (jumps) => {
      builder.finally(
        () =>
          builder.finally(
            () => body(jumps),
            () => note(1),
          ),
        () => note(2),
      );
      builder.return(number(10));
    };
    const normal = () => {
      builder.while(() => number(1), loop);
      return number(12);
    };
    builder.return(builder.try(normal, (text) => builder.resize(builder.load(Type.I8, text), I32, 'zero')));
    builder.finish();
    verifyModule(module);
    const run = (value) => {
      const notes = [];
      const externals = { note: ([each]) => void notes.push(each) };
      return `${interpret(module.clone(), 'f', [value], { externals }).value}: ${notes}`;
    };
    expect([0n, 1n, 2n, 3n, 4n].map(run)).toEqual(['10: 0,1,2', '11: 1,2', '12: 1,2', '116: 1,2', '102: 1,2']);
  });

  it('checks arithmetic, and returns several results', () => {
    const module = new Module();
    const builder = new FunctionBuilder(module, 'f', signatureOf([I32], I32, I32, I32, I32));
    const [n] = builder.parameters;
    builder.return(...builder.checked(Op.Mul, 'signed', n, n), ...builder.divide('signed', n, 7n));
    builder.finish();
    expect(interpret(module, 'f', [-65536n])).toEqual({ kind: 'return', value: 0n, further: [1n, -9362n, -2n] });
  });

  it('clones a module, which then changes apart from the original', () => {
    const module = parseModule(
      'callframe-ir 2\nglobal @g: isize = 5\nfunction @f() -> isize {\n%v: isize = load @g\njump end(%v)\nend(%w: isize):\nreturn %w\n}',
    );
    const text = printModule(module);
    const copy = module.clone();
    expect(printModule(copy)).toBe(text);
    expect(interpret(copy, 'f').value).toBe(5n);
    expect(printModule(copy)).not.toContain('isize');
    expect(printModule(module)).toBe(text);
  });

  describe('with managed pointers', () => {
    function functionWith(write) {
      const module = new Module();
      const collect = new FunctionBuilder(module, 'collect', signatureOf([]));
      collect.forEachRoot((root) => collect.store(root, collect.offset(collect.load(Ptr, root), 1000n)));
      collect.finish();
      const builder = new FunctionBuilder(module, 'f', signatureOf([Ref, Ref], Ptr));
      write(builder, ...builder.parameters);
      builder.finish();
      verifyModule(module);
      return () => interpret(module, 'f', [100n, 200n]).value;
    }

    it('lets a collector move what is live, and an address inside it follows', () => {
      const run = functionWith((builder, first, second) => {
        const inside = builder.offset(second, 8n);
        builder.call('collect', []);
        builder.return(builder.offset(inside, builder.convert(Op.PtrToInt, I32, first)));
      });
      expect(run()).toBe(2308n);
    });

    it('refuses what a collector could not see', () => {
      const keepsInterior = functionWith((builder, first, second) => {
        const inside = builder.variable(builder.offset(first, 8n));
        builder.if(builder.compare(Op.Eq, first, second), () => inside.set(builder.offset(second, 8n)));
        builder.call('collect', []);
        builder.return(inside.get());
      });
      expect(keepsInterior).toThrow('a pointer into a managed object');
      const hidesRef = functionWith((builder, first) => {
        const slot = builder.fn.addSlot({ type: { kind: 'array', element: Ref, length: 2 } });
        builder.store(slot, first);
        builder.return(slot);
      });
      expect(hidesRef).toThrow('a ref on the stack');
      const fillsObject = functionWith((builder, first) => {
        builder.module.import('pair', signatureOf([], { kind: 'array', element: I32, length: 2 }));
        builder.call('pair', [builder.offset(first, 8n)]);
        builder.return(builder.constant(Ptr, 0));
      });
      expect(fillsObject).toThrow('cannot go straight into a managed object');
    });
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
