// Sprig's objects, its copying collector, and the operations that check their operands.
import { FunctionBuilder, Op, signatureOf, Type } from '@callframe/ir';

const { I16, I32, I64, ISize, Ptr, Ref } = Type;

/** Every value points to one of these. `address` is a closure's code or a variant's name. `count` fields follow. */
const HEAD = { forward: Ptr, tag: I16, count: I16, number: I32, address: Ptr };
const OBJECT = { kind: 'struct', fields: [...Object.values(HEAD), { kind: 'array', element: Ref, length: 0 }] };
/** A closure's `number` is how many arguments it takes. Each variant has a tag of its own, from `FirstVariant` up. */
export const Tag = { Number: 0n, Closure: 1n, FirstVariant: 2n };
/** The size of each half of the heap, in objects without fields. Hack has little memory. */
const CAPACITY = 400;

/** A builder that knows how objects are laid out. */
export class Code extends FunctionBuilder {
  at(object, name) {
    return this.field(OBJECT, object, Object.keys(HEAD).indexOf(name));
  }

  get(object, name) {
    return this.load(HEAD[name], this.at(object, name));
  }

  fieldAt(object, index) {
    return this.element(Ref, this.field(OBJECT, object, OBJECT.fields.length - 1), index);
  }

  /** The address after an object with so many fields, which is where the next one starts. */
  after(object, count) {
    const units = this.binary(Op.Mul, this.resize(count, ISize, 'zero'), this.sizeOf(Ref, ISize));
    const aligned = this.binary(Op.And, this.binary(Op.Add, units, 7n), -8n);
    return this.offset(this.element(OBJECT, object, 1n), aligned);
  }

  /** A new object. The allocation may collect, and the compiler keeps `values` up to date across it. */
  make(tag, { number = this.constant(I32, 0), address = this.constant(Ptr, 0) }, values = []) {
    const object = this.call('allocate', [this.constant(I16, tag), this.constant(I16, values.length)]);
    this.store(this.at(object, 'number'), number);
    this.store(this.at(object, 'address'), address);
    for (const [index, value] of values.entries()) this.store(this.fieldAt(object, BigInt(index)), value);
    return object;
  }

  /** An object outside the heap, which the collector leaves alone. */
  fixed(tag, number, address = 0n) {
    const name = `object.${tag}.${number}.${address.symbol}`;
    const initializer = { kind: 'scalars', values: [0n, tag, 0n, BigInt(number), address] };
    if (!this.module.symbols.has(name))
      this.module.define({ kind: 'global', name, linkage: 'internal', type: OBJECT, initializer });
    return this.convert(Op.Bitcast, Ref, this.fn.symbol(name));
  }

  /** A variant's tag and name. A name is a global, so the number of those before it serves as its tag. */
  variant(name) {
    const symbol = `variant.${name}`;
    const values = [...new TextEncoder().encode(name)].map(BigInt);
    const type = { kind: 'array', element: Type.I8, length: values.length + 1 };
    const { module } = this;
    if (!module.symbols.has(symbol))
      module.define({
        kind: 'global',
        name: symbol,
        linkage: 'internal',
        type,
        initializer: { kind: 'scalars', values },
      });
    const index = [...module.symbols.keys()].filter((each) => each.startsWith('variant.')).indexOf(symbol);
    return { tag: Tag.FirstVariant + BigInt(index), address: { symbol, addend: 0 } };
  }

  /** Throws a variant without fields if the condition holds. */
  failIf(condition, name) {
    const { tag, address } = this.variant(name);
    this.if(condition, () => this.throw(this.fixed(tag, 0, address)));
  }

  printf(format, ...values) {
    this.call('printf', [this.string(format), ...values]);
  }
}

/** Adds the runtime to a module. With `stress`, every allocation collects first. */
export function addRuntime(module, { stress = false } = {}) {
  module.import('printf', { parameters: [{ type: Ptr }], result: { type: Type.CInt }, variadicFrom: 1 });
  const half = { kind: 'array', element: OBJECT, length: CAPACITY };
  for (const name of ['left', 'right'])
    module.define({ kind: 'global', name, linkage: 'internal', type: half, alignment: 8 });
  for (const [name, symbol] of [
    ['space', 'left'],
    ['spare', 'right'],
    ['free', 'left'],
  ]) {
    module.define({
      kind: 'global',
      name,
      linkage: 'internal',
      type: Ptr,
      initializer: { kind: 'scalars', values: [{ symbol, addend: 0 }] },
    });
  }
  const define = (name, signature, write) => {
    const code = new Code(module, name, signature, 'internal');
    const global = (symbol) => ({
      get: () => code.load(Ptr, code.fn.symbol(symbol)),
      set: (value) => code.store(code.fn.symbol(symbol), value),
    });
    const heap = { space: global('space'), spare: global('spare'), free: global('free') };
    code.return(write(code, heap, ...code.parameters));
    code.finish();
  };
  const endOf = (code, space) => code.element(OBJECT, space.get(), BigInt(CAPACITY));
  const eachField = (code, object, visit) => {
    const index = code.variable(code.constant(I16, 0));
    const more = () => code.compare(Op.SLt, index.get(), code.get(object, 'count'));
    code.while(more, () => {
      visit(code.fieldAt(object, index.get()), index.get());
      index.set(code.binary(Op.Add, index.get(), 1n));
    });
  };

  // Cheney's algorithm. `evacuate` copies the object that a place points to, once, and points the place at the copy.
  define('evacuate', signatureOf([Ptr]), (code, { spare, free }, place) => {
    const old = code.load(Ptr, place);
    code.if(code.compare(Op.ULt, old, spare.get()), () => code.return());
    code.if(code.compare(Op.UGe, old, endOf(code, spare)), () => code.return());
    code.if(code.compare(Op.Eq, code.get(old, 'forward'), 0n), () => {
      const [copy, end] = [free.get(), code.after(free.get(), code.get(old, 'count'))];
      code.copy(
        copy,
        old,
        code.binary(Op.Sub, code.convert(Op.PtrToInt, ISize, end), code.convert(Op.PtrToInt, ISize, copy)),
      );
      free.set(end);
      code.store(code.at(old, 'forward'), copy);
      // A stale pointer would now read nonsense, so a missed root cannot go unnoticed.
      code.store(code.at(old, 'tag'), code.constant(I16, -1));
    });
    code.store(place, code.get(old, 'forward'));
  });
  define('collect', signatureOf([]), (code, { space, spare, free }) => {
    const [from, to] = [space.get(), spare.get()];
    spare.set(from);
    space.set(to);
    free.set(to);
    code.forEachRoot((root) => code.call('evacuate', [root]));
    const scan = code.variable(to);
    const more = () => code.compare(Op.ULt, scan.get(), free.get());
    code.while(more, () => {
      eachField(code, scan.get(), (place) => code.call('evacuate', [place]));
      scan.set(code.after(scan.get(), code.get(scan.get(), 'count')));
    });
  });
  define('allocate', { ...signatureOf([I16, I16], Ref), throws: true }, (code, { space, free }, tag, count) => {
    const isFull = () => code.compare(Op.UGt, code.after(free.get(), count), endOf(code, space));
    code.if(stress ? code.constant(I32, 1) : isFull(), () => code.call('collect', []));
    code.failIf(isFull(), 'OutOfMemory');
    const object = free.get();
    free.set(code.after(object, count));
    for (const [name, value] of Object.entries({ forward: code.constant(Ptr, 0), tag, count }))
      code.store(code.at(object, name), value);
    return code.convert(Op.Bitcast, Ref, object);
  });

  define('number', { ...signatureOf([Ref], I32), throws: true }, (code, _, value) => {
    code.failIf(code.compare(Op.Ne, code.get(value, 'tag'), Tag.Number), 'NotANumber');
    return code.get(value, 'number');
  });
  const arithmetic = (op, write) =>
    define(`arithmetic.${op}`, { ...signatureOf([Ref, Ref], Ref), throws: true }, (code, _, ...operands) => {
      const [number, overflows] = write(code, ...operands.map((each) => code.call('number', [each])));
      code.failIf(overflows, 'Overflow');
      return code.make(Tag.Number, { number });
    });
  for (const op of [Op.Add, Op.Sub, Op.Mul])
    arithmetic(op, (code, left, right) => code.checked(op, 'signed', left, right));
  for (const [index, op] of [Op.SDiv, Op.SRem].entries()) {
    arithmetic(op, (code, left, right) => {
      code.failIf(code.compare(Op.Eq, right, 0n), 'DivisionByZero');
      code.if(code.compare(Op.Eq, right, -1n), () => code.failIf(code.compare(Op.Eq, left, -(2n ** 31n)), 'Overflow'));
      return [code.divide('signed', left, right)[index], code.constant(I32, 0)];
    });
  }

  // Printing allocates nothing, so it can work on plain pointers.
  define('show', signatureOf([Ptr]), (code, _, value) => {
    const when = (tag, write) => code.if(code.compare(Op.Eq, code.get(value, 'tag'), tag), () => code.return(write()));
    when(Tag.Number, () => code.printf('%lld', code.resize(code.get(value, 'number'), I64, 'sign')));
    when(Tag.Closure, () => code.printf('<fn>'));
    code.printf('%s(', code.get(value, 'address'));
    eachField(code, value, (place, index) => {
      code.if(index, () => code.printf(', '));
      code.call('show', [code.load(Ptr, place)]);
    });
    code.printf(')');
  });
}
