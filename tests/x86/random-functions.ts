// Random IR functions that keep many values of every type alive through loops, memory and calls.
import {
  bitsOf,
  FunctionBuilder,
  hasTrait,
  instructionOps,
  isFloat,
  Module,
  Op,
  opInfo,
  Trait,
  Type,
} from '@callframe/ir';
import { seededRandom } from '../support/random.ts';

const INTEGERS = [Type.I8, Type.I16, Type.I32, Type.I32, Type.I64, Type.I64];
const FLOATS = [Type.F32, Type.F64, Type.F80];
const TYPES = [...INTEGERS, ...FLOATS];
const EDGES = [
  0n,
  1n,
  1n,
  -1n,
  2n,
  3n,
  5n,
  8n,
  9n,
  31n,
  32n,
  33n,
  127n,
  128n,
  255n,
  0xff00n,
  0xffffn,
  2n ** 31n,
  2n ** 32n - 1n,
  2n ** 32n,
  0x123456789abcdefn,
];
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);
const opsWith = (trait, operands) =>
  instructionOps().filter((op) => hasTrait(op, trait) && opInfo(op).operands.length === operands);
const BINARY = [...opsWith(Trait.IntegerArithmetic, 2), Op.Add, Op.Add, Op.And, Op.Shl, Op.Sub];

function writeFunction(module, name, signature, { below, pick }, callees) {
  const b = new FunctionBuilder(module, name, signature);
  const constant = (type) => b.constant(type, isFloat(type) ? pick([0, 1, -2.5, 1000.125]) : pick(EDGES));
  const variables = new Map(TYPES.map((type) => [type, range(0, below(3)).map(() => b.variable(constant(type)))]));
  for (const parameter of b.parameters) variables.get(b.fn.type(parameter)).push(b.variable(parameter));
  const memory = b.fn.addSlot({ type: { kind: 'array', element: Type.I64, length: 12 }, alignment: pick([8, 16, 64]) });
  b.fill(memory, b.constant(Type.I8, pick([0, 7, -1])), 96n);
  const address = () =>
    below(2)
      ? b.offset(memory, BigInt(below(80)))
      : b.element(pick(INTEGERS), memory, b.binary(Op.And, value(Type.I32, 1), 7n));
  const condition = (depth) => {
    const type = pick(TYPES);
    if (!isFloat(type) && below(3) === 0) return value(type, depth);
    const op = pick(opsWith(isFloat(type) ? Trait.FloatComparison : Trait.IntegerComparison, 2));
    return b.compare(op, value(type, depth), value(type, depth), pick(INTEGERS));
  };
  const convertFloat = (from, type) => {
    const growth = bitsOf(type) - bitsOf(b.fn.type(from));
    return growth === 0 ? from : b.convert(growth > 0 ? Op.FExt : Op.FTrunc, type, from);
  };

  function float(type, depth) {
    const kind = below(6);
    if (kind === 0) return b.convert(pick([Op.SToF, Op.UToF]), type, value(pick(INTEGERS), depth));
    if (kind === 1) return convertFloat(value(pick(FLOATS), depth), type);
    if (kind === 2) return b.unary(pick([Op.FNeg, Op.FAbs, Op.FSqrt]), value(type, depth));
    return b.binary(pick(opsWith(Trait.FloatArithmetic, 2)), value(type, depth), value(type, depth));
  }

  function integer(type, depth) {
    const kind = below(12);
    if (kind < 2) return b.load(type, address());
    if (kind < 4)
      return b.resize(below(3) ? value(pick(INTEGERS), depth) : condition(depth), type, pick(['sign', 'zero']));
    if (kind === 4) return b.unary(pick(opsWith(Trait.IntegerArithmetic, 1)), value(type, depth));
    if (kind === 5) {
      const source = value(pick(FLOATS), depth);
      const from = b.fn.type(source);
      const fits = b.compare(Op.FLt, b.unary(Op.FAbs, source), b.constant(from, 2 ** (bitsOf(type) - 2)));
      return b.convert(Op.FToS, type, b.select(fits, source, b.constant(from, 3)));
    }
    const op = pick(BINARY);
    const [left, right] = [value(type, depth), value(type, depth)];
    if (!hasTrait(op, Trait.Division)) return b.binary(op, left, right);
    const isUnsafe = b.compare(Op.ULt, b.binary(Op.Add, right, 1n), 2n);
    return b.binary(op, left, b.select(isUnsafe, b.constant(type, 7), right));
  }

  function value(type, depth) {
    if (depth === 0 || below(4) === 0) return below(3) ? pick(variables.get(type)).get() : constant(type);
    if (below(8) === 0) return b.select(condition(depth - 1), value(type, depth - 1), value(type, depth - 1));
    return (isFloat(type) ? float : integer)(type, depth - 1);
  }

  function statement(depth) {
    const kind = below(depth > 0 ? 12 : 9);
    const type = pick(kind < 5 ? TYPES : INTEGERS);
    if (kind < 5) return pick(variables.get(type)).set(value(type, 3));
    if (kind === 5) return b.store(address(), value(type, 2));
    if (kind === 6) {
      const place = address();
      return b.store(
        place,
        b.binary(pick([Op.Add, Op.Sub, Op.Xor, Op.Shl, Op.LShr]), b.load(type, place), value(type, 1)),
      );
    }
    if (kind === 7) return b.copy(b.offset(memory, BigInt(below(8))), b.offset(memory, 48n), BigInt(below(40)));
    if (kind === 8) {
      if (callees.length === 0) return;
      const callee = pick(callees);
      const result = b.call(
        callee.name,
        callee.signature.parameters.map((each) => value(each.type, 1)),
      );
      return pick(variables.get(Type.I64)).set(result);
    }
    const body = () => statements(depth - 1, 1 + below(3));
    if (kind < 11) return b.if(condition(2), body, below(2) ? body : undefined);
    const count = b.variable(b.constant(Type.I32, 0));
    b.while(
      () => b.compare(Op.SLt, count.get(), 3n),
      () => {
        body();
        count.set(b.binary(Op.Add, count.get(), 1n));
      },
    );
  }

  function statements(depth, count) {
    for (let index = 0; index < count; index++) statement(depth);
  }

  statements(2, 1 + below(8));
  let hash = b.constant(Type.I64, 0);
  const mix = (part) => {
    hash = b.binary(Op.Add, b.binary(Op.Mul, hash, 31n), b.resize(part, Type.I64, 'zero'));
  };
  for (const variable of [...variables.values()].flat()) {
    const held = variable.get();
    if (!isFloat(b.fn.type(held))) mix(held);
    else
      mix(b.select(b.compare(Op.FEq, held, held), b.convert(Op.Bitcast, Type.I64, convertFloat(held, Type.F64)), hash));
  }
  for (let offset = 0n; offset < 96n; offset += 8n) mix(b.load(Type.I64, b.offset(memory, offset)));
  b.return(hash);
  return b.finish();
}

/** A module of `count` functions, and for each a function `runN` without parameters that calls it. */
export function randomFunctions(backend, seed, count) {
  const random = seededRandom(seed);
  const module = new Module('random', backend.layout);
  const callees = [];
  for (let index = 0; index < count; index++) {
    const parameters = range(1, random.below(10)).map(() => ({ type: random.pick(TYPES) }));
    const signature = {
      parameters,
      result: { type: Type.I64 },
      convention: random.pick([undefined, undefined, ...backend.conventions]),
    };
    const fn = writeFunction(module, `f${index}`, signature, random, callees);
    fn.linkage = random.pick(['internal', 'internal', 'external']);
    if (index < 3) callees.push(fn);
    const run = new FunctionBuilder(module, `run${index}`, { parameters: [], result: signature.result });
    run.return(
      run.call(
        fn.name,
        parameters.map(({ type }) => run.constant(type, random.below(200) - 100)),
      ),
    );
    run.finish();
  }
  return module;
}

/** Adds a `main` that exits with one more than the number of the first function whose result is not as expected. */
export function addCheckingMain(module, expected) {
  const main = new FunctionBuilder(module, 'main', { parameters: [], result: { type: Type.I32 } });
  for (const [index, result] of expected.entries()) {
    main.if(main.compare(Op.Ne, main.call(`run${index}`, []), result), () =>
      main.return(main.constant(Type.I32, index + 1)),
    );
  }
  main.return(main.constant(Type.I32, 0));
  main.finish();
}
