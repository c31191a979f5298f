// Random programs that mix exceptions, managed pointers, tail calls, several results, aggregates, variadic arguments
// and portable types. Each piece of a program can `write` itself with the builder and `run` itself in JavaScript, so the
// expected result owes nothing to the IR.
import { bitsOf, Flag, FunctionBuilder, Module, Op, signatureOf, Type, withResults } from '@callframe/ir';

const { I8, I16, I32, I64, I128, ISize, CChar, CInt, CLong, F64, CDouble, Ptr, Ref } = Type;
const struct = (...fields) => ({ kind: 'struct', fields });
const OBJECT = struct(Ptr, I32);
const HEAP_SIZE = 120;
/** How many calls a program makes at most. */
const FUEL = 14;
const wrap = (value) => BigInt.asIntN(32, value);

/** For each type: how a value is made from an `i32`, how it is folded into one, and what the two give together. */
function kindsFor(layout) {
  const { char, int, long } = layout.c;
  const bound = { [ISize]: layout.pointer, [CChar]: char, [CInt]: int, [CLong]: long };
  const integer = (type) => {
    const bits = bitsOf(bound[type] ?? type);
    const pattern = 0x0123456789abcdeffedcba9876543211n;
    const shift = BigInt(bits > 32 ? bits - 32 : 0);
    return {
      type,
      make: (b, seed) => b.binary(Op.Add, b.resize(seed, type, 'sign'), BigInt.asIntN(bitsOf(type), pattern)),
      fold(b, value) {
        const high = b.resize(b.binary(Op.AShr, value, shift), I32, 'sign');
        return b.binary(Op.Add, high, b.resize(value, I32, 'zero'));
      },
      model(seed) {
        const value = BigInt.asIntN(bits, seed + pattern);
        return wrap((value >> shift) + BigInt.asUintN(bits, value));
      },
    };
  };
  const float = (type) => ({
    type,
    make: (b, seed) => b.convert(Op.SToF, type, b.resize(seed, I16, 'sign')),
    fold: (b, value) => b.convert(Op.FToS, I32, value),
    model: (seed) => BigInt.asIntN(16, seed),
  });
  const ref = {
    type: Ref,
    make: (b, seed) => b.call('allocate', [seed]),
    fold: (b, value) => b.load(I32, b.field(OBJECT, value, 1)),
    model: (seed) => seed,
  };
  const aggregate = (...fields) => {
    const type = struct(...fields.map((field) => field.type));
    return {
      type,
      isAggregate: true,
      make(b, seed) {
        const address = b.fn.addSlot({ type });
        for (const [index, field] of fields.entries()) b.store(b.field(type, address, index), field.make(b, seed));
        return address;
      },
      fold: (b, address) =>
        fields
          .map((field, index) => field.fold(b, b.load(field.type, b.field(type, address, index))))
          .reduce((sum, each) => b.binary(Op.Add, sum, each)),
      model: (seed) => wrap(fields.reduce((sum, field) => sum + field.model(seed), 0n)),
    };
  };
  // A 16-bit machine has no room for the code of floats beside all the rest.
  const floats = layout.pointer === I16 ? [] : [F64, CDouble].map(float);
  const plain = [...[I8, I16, I32, I64, I128, ISize, CChar, CInt, CLong].map(integer), ...floats];
  return { ref, plain, aggregate, promoted: [...[I32, I64, I128, CLong].map(integer), ...floats] };
}

/** Defines `allocate`, which first moves every live object to the other half of the heap and wipes the old half. */
function defineRuntime(module) {
  const global = (name, type) => module.define({ kind: 'global', name, linkage: 'external', type });
  global('heap', { kind: 'array', element: OBJECT, length: 2 * HEAP_SIZE });
  for (const name of ['start', 'end']) global(name, I16);
  for (const name of ['hash', 'spent']) global(name, I32);
  global('kept', Ref);

  const b = new FunctionBuilder(module, 'allocate', signatureOf([I32], Ref));
  const [start, end] = ['start', 'end'].map((name) => b.fn.symbol(name));
  const [old, oldEnd] = [b.variable(b.load(I16, start)), b.load(I16, end)];
  for (const each of [start, end]) b.store(each, b.binary(Op.Xor, old.get(), BigInt(HEAP_SIZE)));
  const add = (content) => {
    const object = b.element(OBJECT, b.fn.symbol('heap'), b.load(I16, end));
    b.store(end, b.binary(Op.Add, b.load(I16, end), 1n));
    b.store(b.field(OBJECT, object, 1), content);
    return object;
  };
  const move = (root) => {
    const object = b.load(Ptr, root);
    b.if(b.compare(Op.Ne, object, 0n), () => {
      b.if(b.compare(Op.Eq, b.load(Ptr, object), 0n), () =>
        b.store(object, add(b.load(I32, b.field(OBJECT, object, 1)))),
      );
      b.store(root, b.load(Ptr, object));
    });
  };
  move(b.fn.symbol('kept'));
  b.forEachRoot(move);
  b.while(
    () => b.compare(Op.SLt, old.get(), oldEnd),
    () => {
      b.fill(b.element(OBJECT, b.fn.symbol('heap'), old.get()), b.constant(I8, 0), b.sizeOf(OBJECT));
      old.set(b.binary(Op.Add, old.get(), 1n));
    },
  );
  b.return(b.convert(Op.Bitcast, Ref, add(b.parameters[0])));
  b.finish().attributes.inline = 'never';

  const note = new FunctionBuilder(module, 'note', signatureOf([I32]));
  const hash = note.fn.symbol('hash');
  note.store(hash, note.binary(Op.Add, note.binary(Op.Rotl, note.load(I32, hash), 1n), note.parameters[0]));
  note.finish();
}

/** The ways out of a statement, in the model. There a value of any type is the seed that it was made from. */
class Leaving {
  constructor(how, values) {
    Object.assign(this, { how, values });
  }
}

function catching(how, body, handle) {
  try {
    return body();
  } catch (thrown) {
    if (thrown.how !== how) throw thrown;
    return handle(thrown.values);
  }
}

class Generator {
  /** The model's globals. */
  state = { hash: 0n, spent: 0, kept: 1n };

  constructor(random, layout) {
    Object.assign(this, random);
    this.some = (least, most, make) => Array.from({ length: least + this.below(most - least + 1) }, make);
    const { ref, plain, aggregate, promoted } = kindsFor(layout);
    const isSmall = layout.pointer === I16;
    const scalar = () => (this.below(3) ? this.pick(plain) : ref);
    const record = () => aggregate(...this.some(1, 3, () => this.pick(plain)));
    const records = [record(), record()];
    const any = () => (this.below(5) ? scalar() : this.pick(records));
    // Functions share a few lists of results, so that they can make tail calls of one another.
    const endings = this.some(1, 2, () => ({
      results: this.below(4) ? this.some(0, 3, scalar) : [this.pick(records)],
      throws: this.below(3) > 0,
    }));
    this.ref = ref;
    this.functions = this.some(2, isSmall ? 2 : 4, (_, index) => {
      const fixed = this.some(0, this.pick(isSmall ? [2] : [2, 4, 9]), any);
      const extra = this.below(5) ? [] : this.some(1, 3, () => (this.below(4) ? this.pick(promoted) : record()));
      const ending = this.pick(endings);
      return { name: `f${index}`, ending, fixed, extra, locals: [ref, scalar(), any(), ...ending.results.slice(0, 1)] };
    });
    for (const fn of this.functions) {
      const kinds = [...fn.fixed, ...fn.extra, ...fn.locals];
      const place = { fn, kinds, canThrow: fn.ending.throws, depth: isSmall ? 1 : 0 };
      fn.body = this.sequence([this.block(place), this.tailCall(place), this.return(place)]);
    }
  }

  note(kind, seed) {
    const old = BigInt.asUintN(32, this.state.hash);
    this.state.hash = wrap(((old << 1n) | (old >> 31n)) + kind.model(seed));
  }

  /** An `i32` that depends on all that the program has done so far. */
  seed() {
    const salt = BigInt(this.below(1000));
    return {
      write: ({ b }) => b.binary(Op.Add, b.load(I32, b.fn.symbol('hash')), salt),
      run: () => wrap(this.state.hash + salt),
    };
  }

  condition() {
    const [seed, bit] = [this.seed(), 1n << BigInt(this.below(6))];
    return { write: (to) => to.b.binary(Op.And, seed.write(to), bit), run: () => (seed.run() & bit) !== 0n };
  }

  expression(place, kind) {
    const indices = [...place.kinds.keys()].filter((index) => place.kinds[index] === kind);
    const choice = this.below(8);
    if (choice < 4 && indices.length > 0) {
      const index = this.pick(indices);
      return { write: ({ variables }) => variables[index].get(), run: (own) => own[index] };
    }
    if (choice === 4 && !kind.isAggregate) {
      const [test, one, other] = [this.condition(), this.expression(place, kind), this.expression(place, kind)];
      const isSelect = this.below(2);
      return {
        write: (to) =>
          isSelect
            ? to.b.select(test.write(to), one.write(to), other.write(to))
            : to.b.if(
                test.write(to),
                () => one.write(to),
                () => other.write(to),
              ),
        run: (own) => (test.run() ? one : other).run(own),
      };
    }
    if (choice === 5 && kind === this.ref)
      return { write: ({ b }) => b.load(Ref, b.fn.symbol('kept')), run: () => this.state.kept };
    const seed = this.seed();
    return { write: (to) => kind.make(to.b, seed.write(to)), run: seed.run };
  }

  sequence(statements) {
    return {
      write(to) {
        for (const each of statements) each.write(to);
      },
      run(own) {
        for (const each of statements) each.run(own);
      },
    };
  }

  block(place) {
    const inner = { ...place, depth: place.depth + 1 };
    const simple = ['observe', 'observe', 'assign', 'keep', 'call', 'call', 'leave'];
    const names = inner.depth > 2 ? simple : [...simple, 'loop', 'try', 'try', 'finally'];
    return this.sequence(this.some(1, place.depth ? 3 : 5, () => this[this.pick(names)](inner)));
  }

  observe({ kinds }) {
    const index = this.below(kinds.length);
    return {
      write: ({ b, variables }) => b.call('note', [kinds[index].fold(b, variables[index].get())]),
      run: (own) => this.note(kinds[index], own[index]),
    };
  }

  assign(place) {
    const index = this.below(place.kinds.length);
    const value = this.expression(place, place.kinds[index]);
    return {
      write: (to) => to.variables[index].set(value.write(to)),
      run: (own) => own.splice(index, 1, value.run(own)),
    };
  }

  keep(place) {
    const value = this.expression(place, this.ref);
    return {
      write: (to) => to.b.store(to.b.fn.symbol('kept'), value.write(to)),
      run: (own) => Object.assign(this.state, { kept: value.run(own) }),
    };
  }

  /** Now and then returns, throws, or leaves a loop. */
  leave(place) {
    const ways = [this.return(place), this.tailCall(place)];
    if (place.canThrow) ways.push(this.throw(place), this.throw(place), this.throw(place));
    if (place.isInLoop) ways.push({ write: ({ b, loop }) => b.jump(loop.exit), run: () => raise('break') });
    const [test, way] = [this.condition(), this.pick(ways)];
    return { write: (to) => to.b.if(test.write(to), () => way.write(to)), run: (own) => test.run() && way.run(own) };
  }

  return(place) {
    const values = place.fn.ending.results.map((kind) => this.expression(place, kind));
    return {
      write: (to) => to.b.return(...values.map((value) => value.write(to))),
      run: (own) =>
        raise(
          'return',
          values.map((value) => value.run(own)),
        ),
    };
  }

  throw(place) {
    const value = this.expression(place, this.ref);
    return { write: (to) => to.b.throw(value.write(to)), run: (own) => raise('throw', value.run(own)) };
  }

  loop(place) {
    const body = this.block({ ...place, isInLoop: true });
    return {
      write(to) {
        const left = to.b.variable(to.b.constant(I16, 2));
        to.b.while(left.get, (loop) => {
          left.set(to.b.binary(Op.Sub, left.get(), 1n));
          body.write({ ...to, loop });
        });
      },
      run: (own) =>
        catching(
          'break',
          () => [body.run(own), body.run(own)],
          () => {},
        ),
    };
  }

  try(place, body = this.block({ ...place, canThrow: true, isGuarded: true })) {
    const handler = this.block({ ...place, depth: 2 });
    return {
      write: (to) => {
        const handle = (exception) => {
          handler.write(to);
          to.b.call('note', [this.ref.fold(to.b, exception)]);
        };
        to.b.try(() => body.write(to), handle, Ref);
      },
      run: (own) =>
        catching(
          'throw',
          () => body.run(own),
          (seed) => [handler.run(own), this.note(this.ref, seed)],
        ),
    };
  }

  finally(place) {
    const body = this.block({ ...place, isGuarded: true });
    const cleanUp = this.sequence([this.assign(place), this.keep(place), this.observe(place)]);
    return {
      write: (to) =>
        to.b.finally(
          () => body.write(to),
          () => cleanUp.write(to),
          Ref,
        ),
      run(own) {
        try {
          body.run(own);
        } finally {
          cleanUp.run(own);
        }
      },
    };
  }

  call(place, callee = this.pick(this.functions)) {
    const { results, throws } = callee.ending;
    const call = this.invocation(place, callee, Flag.None, {
      write: (b, values) => values.map((value, index) => b.call('note', [results[index].fold(b, value)])),
      run: (seeds) => seeds.map((seed, index) => this.note(results[index], seed)),
    });
    return throws && !place.canThrow ? this.try(place, call) : call;
  }

  tailCall(place) {
    if (place.isGuarded) return this.observe(place);
    const callee = this.pick(this.functions.filter(({ ending }) => ending === place.fn.ending));
    const then = { write: (b, values) => b.return(...values), run: (seeds) => raise('return', seeds) };
    return this.invocation(place, callee, Flag.MustTail, then);
  }

  /** A call, direct or through a pointer, that is made while fuel lasts. `then` takes its results. */
  invocation(place, callee, flags, then) {
    const kinds = [...callee.fixed, ...callee.extra];
    const values = kinds.map((kind) => this.expression(place, kind));
    const isIndirect = this.below(3) === 0;
    const write = (to) => {
      const { b } = to;
      const [result] = callee.ending.results;
      const room = result?.isAggregate ? [b.fn.addSlot({ type: result.type })] : [];
      const operands = [...room, ...values.map((value) => value.write(to))];
      const pointer = () => b.load(Ptr, b.fn.symbol(`${callee.name}.pointer`), Flag.Volatile);
      const address = isIndirect ? pointer() : b.fn.symbol(callee.name);
      const call = b.callAddress(address, signatureFor(callee, kinds), operands, flags);
      then.write(b, room.length > 0 ? room : b.results(call));
    };
    return {
      write(to) {
        const { b } = to;
        const spent = b.load(I32, b.fn.symbol('spent'));
        b.store(b.fn.symbol('spent'), b.binary(Op.Add, spent, 1n));
        b.if(b.compare(Op.SLt, spent, BigInt(FUEL)), () => write(to));
      },
      run: (own) => {
        if (this.state.spent++ >= FUEL) return;
        const seeds = [...values.map((value) => value.run(own)), ...callee.locals.map(() => this.state.hash)];
        then.run(
          catching(
            'return',
            () => callee.body.run(seeds),
            (results) => results,
          ),
        );
      },
    };
  }

  define(module, { name, fixed, extra, locals, body }, signature) {
    const b = new FunctionBuilder(module, name, signature);
    if (this.below(2)) b.fn.attributes.inline = 'never';
    const list = extra.length > 0 && b.fn.addSlot({ type: { kind: 'va-list' } });
    if (list) b.emit(Op.VaStart, Type.Void, [list]);
    const take = ({ type, isAggregate }) => {
      const room = isAggregate ? b.fn.addSlot({ type }) : undefined;
      const value = b.vaArg(list, type, room);
      return room ?? value;
    };
    const fresh = (kind) => kind.make(b, b.load(I32, b.fn.symbol('hash')));
    const values = [...b.parameters, ...extra.map(take), ...locals.map(fresh)];
    const variables = [...fixed, ...extra, ...locals].map(({ type, isAggregate }, index) =>
      isAggregate
        ? { get: () => values[index], set: (from) => b.copy(values[index], from, b.sizeOf(type)) }
        : b.variable(values[index], this.below(2) ? `v${index}` : undefined),
    );
    body.write({ b, variables });
    b.finish();
  }
}

function raise(how, values) {
  throw new Leaving(how, values);
}

function signatureFor({ fixed, extra, ending }, kinds = fixed) {
  const variadicFrom = extra.length > 0 ? fixed.length : undefined;
  const signature = { ...signatureOf(kinds.map(({ type }) => type)), variadicFrom, throws: ending.throws };
  return withResults(
    signature,
    ending.results.map(({ type }) => ({ type })),
  );
}

/** Two portable modules, whose `main` returns 42 if the program did what its model did. */
export function randomProgram(random, layout) {
  const generator = new Generator(random, layout);
  const { functions, ref, state } = generator;
  const modules = [new Module('first'), new Module('second')];
  defineRuntime(generator.pick(modules));
  for (const module of modules) {
    module.import('allocate', signatureOf([I32], Ref));
    module.import('note', signatureOf([I32]));
    for (const name of ['hash', 'spent', 'kept']) module.import(name);
    for (const fn of functions) {
      module.import(fn.name, signatureFor(fn));
      const initializer = { kind: 'scalars', values: [{ symbol: fn.name, addend: 0 }] };
      module.define({ kind: 'global', name: `${fn.name}.pointer`, linkage: 'internal', type: Ptr, initializer });
    }
  }
  for (const fn of functions) generator.define(generator.pick(modules), fn, signatureFor(fn));

  const b = new FunctionBuilder(modules[0], 'main', signatureOf([], CInt));
  b.store(b.fn.symbol('kept'), ref.make(b, b.constant(I32, state.kept)));
  const [variables, own] = [[b.variable(ref.make(b, b.constant(I32, 2)))], [2n]];
  for (const fn of functions) {
    const place = { kinds: [ref], depth: 2 };
    const call = generator.invocation(place, fn, Flag.None, {
      write: (_, values) => values.map((value, index) => b.call('note', [fn.ending.results[index].fold(b, value)])),
      run: (seeds) => seeds.map((seed, index) => generator.note(fn.ending.results[index], seed)),
    });
    b.store(b.fn.symbol('spent'), b.constant(I32, 0));
    state.spent = 0;
    b.try(
      () => call.write({ b, variables }),
      (exception) => b.call('note', [ref.fold(b, exception)]),
      Ref,
    );
    catching(
      'throw',
      () => call.run(own),
      (seed) => generator.note(ref, seed),
    );
  }
  const isRight = b.compare(Op.Eq, b.load(I32, b.fn.symbol('hash')), state.hash);
  b.return(b.select(isRight, b.constant(CInt, 42), b.constant(CInt, 1)));
  b.finish();
  return modules;
}
