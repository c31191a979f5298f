// Random programs without undefined behaviour, in the shapes that passes look for: counted loops over arrays, pointers
// that may alias, conditions that repeat, early exits, switches and calls.
import { Flag, FunctionBuilder, Module, Op, signatureOf, Type } from '@callframe/ir';
import { seededRandom } from '../../../tests/support/random.ts';

const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);
const SMALL = [0, 0, 1, 1, -1, 2, 3, 4, 5, 7, 8, 10, 15, 16, -8, 31, 32, 63, 100, 127, 128, 255, 256, 1000].map(BigInt);
const LARGE = [15n, 16n, 31n, 32n, 52n, 63n].flatMap((bit) => [
  1n << bit,
  (1n << bit) - 1n,
  -(1n << bit),
  1n - (1n << bit),
]);
const BINARY = [...range(Op.Add, Op.Rotr), Op.Add, Op.Add, Op.Sub, Op.And, Op.And, Op.Or, Op.Xor, Op.Mul];
/** Every array has this many of the widest integer. Pointers lead into the first quarter, and counters stay below 16. */
const ARRAY = { kind: 'array', element: Type.I64, length: 64 };
const PAIR = { kind: 'array', element: Type.I64, length: 2 };

class Writer {
  counters = [];
  escapes = [];
  conditions = [];

  constructor(module, name, signature, random, callees) {
    Object.assign(this, random);
    this.callees = callees;
    this.b = new FunctionBuilder(module, name, signature, name === 'main' ? 'external' : 'internal');
    const { b, below, pick } = this;
    this.wordBits = module.layout.unitBits;
    const all = [Type.I8, Type.I16, Type.I32, Type.I32, Type.I64].filter(
      (type) => type > Type.I8 || this.wordBits === 8,
    );
    this.types = [module.layout.c.int, pick(all), pick(all)];
    const inputs = b.parameters.filter((each) => b.fn.type(each) !== Type.Ptr);
    const initial = (type) => (below(3) ? b.resize(pick(inputs), type, 'sign') : this.constant(type));
    this.variables = new Map(this.types.map((type) => [type, range(0, 2).map(() => b.variable(initial(type)))]));
    this.arrays = [b.fn.symbol('shared'), b.fn.symbol('own')];
    this.arrays.push(...b.parameters.filter((each) => b.fn.type(each) === Type.Ptr));
    if (below(2)) this.arrays.push(this.slot(ARRAY));
    this.pair = this.slot(PAIR);
    this.pointer = b.variable(pick(this.arrays));
  }

  slot(type) {
    const address = this.b.fn.addSlot({ type });
    this.b.fill(address, this.b.constant(Type.I16, this.pick([0, 1, -1])), this.b.sizeOf(type));
    return address;
  }

  constant(type) {
    return this.b.constant(type, this.pick(this.below(5) ? SMALL : LARGE));
  }

  index() {
    const { b, below, pick, counters } = this;
    if (counters.length === 0 || below(5) === 0) return b.binary(Op.And, this.value(this.types[0], 1), 7n);
    const counter = pick(counters).get();
    const type = b.fn.type(counter);
    const other = below(2) ? b.resize(pick(counters).get(), type, 'sign') : b.constant(type, below(4));
    const scaled = b.binary(Op.Mul, counter, pick([1n, 1n, 2n]), Flag.NoSignedWrap);
    return below(2) ? counter : b.binary(Op.Add, scaled, other, pick([Flag.None, Flag.NoSignedWrap]));
  }

  address(type) {
    const { b, below, pick } = this;
    const kind = below(8);
    if (kind === 0) return b.element(type, this.pair, BigInt(below(2)));
    if (kind === 1) return b.fn.symbol('scalar');
    const base = kind === 2 ? this.pointer.get() : pick(this.arrays);
    return b.element(type, base, below(2) ? BigInt(below(3)) : this.index());
  }

  condition(depth) {
    const { b, below, pick, conditions } = this;
    const type = pick(this.types);
    if (below(8) === 0) return this.value(type, depth);
    if (below(3) === 0 && conditions.length > 0) return pick(conditions)();
    if (below(8) === 0 && depth > 0) return b.binary(pick([Op.And, Op.Or]), this.test(), this.test());
    return b.compare(pick(range(Op.Eq, Op.ULe)), this.value(type, depth), this.value(type, 0));
  }

  /** A comparison of one of a few variables, which may be asked for again. */
  test() {
    const { b, below, pick } = this;
    const variable = this.variables.get(this.types[below(2)])[0];
    const [op, bound] = [pick(range(Op.Eq, Op.ULe)), pick(SMALL)];
    this.conditions.push(() => b.compare(op, variable.get(), bound));
    return this.conditions.at(-1)();
  }

  value(type, depth) {
    const { b, below, pick } = this;
    const kind = below(depth > 0 ? 16 : 4);
    const resized = (value) => b.resize(value, type, pick(['sign', 'zero']));
    if (kind === 0) return this.constant(type);
    if (kind === 1 && this.counters.length > 0) return resized(pick(this.counters).get());
    if (kind < 4) return pick(this.variables.get(type)).get();
    if (kind < 7) return b.load(type, this.address(type));
    if (kind === 7) return resized(below(3) ? this.value(pick(this.types), depth - 1) : this.condition(depth - 1));
    if (kind === 8) return b.unary(pick([Op.Neg, Op.Not, Op.Neg, Op.Ctz]), this.value(type, depth - 1));
    if (kind === 9) return b.select(this.condition(0), this.value(type, depth - 1), this.value(type, 0));
    const op = pick(BINARY);
    const [left, right] = [this.value(type, depth - 1), below(2) ? this.constant(type) : this.value(type, depth - 1)];
    if (op < Op.SDiv || op > Op.URem) return b.binary(op, left, right);
    return b.binary(op, left, b.select(b.compare(Op.ULt, b.binary(Op.Add, right, 1n), 2n), b.constant(type, 7), right));
  }

  /** Runs `body` if a condition with `&&` and `||` holds. */
  choose(body, otherwise) {
    const { b, below } = this;
    const [yes, no, end] = [b.addBlock(), b.addBlock(), b.addBlock()];
    for (let more = below(3); more > 0; more--) {
      const next = b.addBlock();
      if (below(2)) b.branch(this.test(), next, no);
      else b.branch(this.test(), yes, next);
      b.moveTo(next);
    }
    b.branch(below(2) ? this.test() : this.condition(1), yes, no);
    for (const [block, write] of [
      [yes, body],
      [no, otherwise],
    ]) {
      b.moveTo(block);
      write?.();
      b.jump(end);
    }
    b.moveTo(end);
  }

  loop(body) {
    const { b, below, pick } = this;
    const type = pick(this.types);
    const small = () => (below(2) ? b.constant(type, below(12)) : b.binary(Op.And, this.value(type, 1), 11n));
    const isUp = below(4) > 0;
    const step = pick([1n, 1n, 1n, 2n, 3n]);
    const [low, high] = [below(2) ? b.constant(type, 0) : small(), small()];
    const counter = b.variable(isUp ? low : b.binary(Op.Add, high, 3n));
    const bound = isUp ? high : b.binary(Op.Add, low, 3n);
    const ops = isUp ? [Op.SLt, Op.SLt, Op.SLe, Op.ULt, Op.ULe] : [Op.SGt, Op.SGe, Op.UGt, Op.UGe];
    const isTestedFirst = below(4) > 0;
    const isExact = isUp && step === 1n && isTestedFirst && b.fn.smallConstant(low) === 0 && below(3) === 0;
    const [head, inside, next, end] = range(0, 3).map(() => b.addBlock());
    b.jump(isTestedFirst ? head : inside);
    b.moveTo(head);
    b.branch(b.compare(isExact ? Op.Ne : pick(ops), counter.get(), bound), inside, end);
    b.moveTo(inside);
    this.counters.push(counter);
    this.escapes.push(next, end);
    body();
    this.escapes.length -= 2;
    this.counters.pop();
    b.jump(next);
    b.moveTo(next);
    counter.set(b.binary(Op.Add, counter.get(), isUp ? step : -step, below(4) ? Flag.NoSignedWrap : Flag.None));
    b.jump(head);
    b.moveTo(end);
    if (below(4) === 0) pick(this.variables.get(type)).set(counter.get());
  }

  switch(body) {
    const { b, below, pick } = this;
    const type = pick(this.types);
    const blocks = range(0, 2 + below(5)).map(() => b.addBlock());
    const [end, first, isTable] = [b.addBlock(), BigInt(below(5) - 2), below(2)];
    const cases = blocks.slice(1).map((to, index) => ({ low: first + BigInt(index), high: first + BigInt(index), to }));
    const variable = pick(this.variables.get(type));
    b.switch(b.binary(Op.SRem, this.value(type, 1), 8n), cases.toSpliced(below(9), 1), blocks[0]);
    for (const [index, block] of blocks.entries()) {
      b.moveTo(block);
      if (isTable) variable.set(this.constant(type));
      else body();
      b.jump(below(5) ? end : (blocks[index + 1] ?? end));
    }
    b.moveTo(end);
  }

  call(type) {
    const { b, below, pick } = this;
    const { name, signature } = pick(this.callees);
    const pointer = () => (below(2) ? pick(this.arrays) : b.fn.symbol('shared'));
    const values = signature.parameters.map((each) =>
      each.type === Type.Ptr ? pointer() : this.value(this.types[0], 1),
    );
    const integers = values.map((each) => (b.fn.type(each) === Type.Ptr ? each : b.resize(each, Type.I32, 'sign')));
    pick(this.variables.get(type)).set(b.resize(b.call(name, integers), type, 'sign'));
  }

  statement(depth) {
    const { b, below, pick } = this;
    const type = pick(this.types);
    const body = () => this.statements(depth - 1, 1 + below(2));
    const kind = below(depth > 0 ? 22 : 13);
    if (kind < 4) pick(this.variables.get(type)).set(this.value(type, below(4)));
    else if (kind < 7) b.store(this.address(type), this.value(type, below(3)));
    else if (kind < 9) {
      const address = this.address(type);
      b.store(address, b.binary(pick([Op.Add, Op.Xor]), b.load(type, address), this.value(type, 1)));
    } else if (kind === 9) this.pointer.set(b.element(Type.I64, pick(this.arrays.slice(0, 2)), BigInt(below(3))));
    else if (kind === 10) b.copy(...[this.pair, pick(this.arrays)].sort(() => below(2) - 0.5), b.sizeOf(PAIR));
    else if (kind === 11 && this.counters.length < 2) this.call(type);
    else if (kind < 13) this.leave();
    else if (kind < 17) this.choose(body, below(2) ? body : undefined);
    else if (kind < 21) this.loop(body);
    else this.switch(() => this.statement(0));
  }

  leave() {
    const { b, below, pick } = this;
    if (this.escapes.length > 0) this.choose(() => b.jump(pick(this.escapes)));
    else if (below(3) === 0) this.choose(() => b.return(b.resize(this.value(this.types[0], 0), Type.I32, 'sign')));
    else b.store(b.fn.symbol('port'), this.value(this.types[0], 1), Flag.Volatile);
  }

  statements(depth, count) {
    for (let index = 0; index < count; index++) this.statement(depth);
  }

  finish() {
    const { b } = this;
    let hash = b.resize(b.load(this.types[1], this.address(this.types[1])), Type.I32, 'sign');
    for (const variable of [...this.variables.values()].flat()) {
      const wide = b.resize(variable.get(), Type.I64, 'zero');
      const folded = b.resize(b.binary(Op.Xor, wide, b.binary(Op.LShr, wide, 32n)), Type.I32, 'zero');
      if (this.below(3)) hash = b.binary(Op.Add, b.binary(Op.Rotl, hash, 1n), folded);
    }
    b.return(hash);
    return b.finish();
  }
}

/** A module whose `main(i32, i32)` shows what it does by its result and by calling `observe(ptr, i32)`. */
export function randomProgram(layout, seed) {
  const random = seededRandom(seed);
  const module = new Module('random', layout);
  for (const [name, type] of Object.entries({ shared: ARRAY, own: ARRAY, scalar: Type.I64, port: Type.I64 })) {
    module.define({ kind: 'global', name, type, linkage: 'internal', readOnly: false });
  }
  const observe = { name: 'observe', signature: signatureOf([Type.Ptr, Type.I32], Type.I32) };
  module.import(observe.name, observe.signature);
  const callees = [observe];
  for (let left = random.below(4); left >= 0; left--) {
    const pointers = left === 0 ? [] : range(1, random.below(3)).map(() => Type.Ptr);
    const signature = signatureOf([Type.I32, Type.I32, ...pointers], Type.I32);
    const writer = new Writer(module, left === 0 ? 'main' : `f${left}`, signature, random, [...callees]);
    writer.statements(1 + random.below(3), 1 + random.below(6));
    if (left === 0) {
      for (const _ of callees) writer.call(writer.types[0]);
      writer.b.call('observe', [writer.b.fn.symbol('shared'), writer.b.constant(Type.I32, 0)]);
    }
    callees.push(writer.finish());
  }
  return module;
}
