import {
  bitsOf,
  FunctionBuilder,
  floatFromNumber,
  floatToNumber,
  fold,
  instructionOps,
  interpret,
  isComputation,
  isFloat,
  Module,
  normalize,
  Op,
  opInfo,
  signatureOf,
  Type,
  typeName,
} from '@callframe/ir';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '#support';
import { legalized, MACHINES } from './machines.ts';

/** Raise it for a long run. */
const SAMPLES = Number(process.env.LEGALIZE_SAMPLES ?? 12);
const TYPES = { int: [Type.I8, Type.I16, Type.I32, Type.I64, Type.I128], float: [Type.F32, Type.F64] };
TYPES['int-or-ptr'] = TYPES.int;
TYPES.scalar = [...TYPES.int, ...TYPES.float];

/** The types of the result and the operands, for each way to use an operation. */
function shapesOf(op, random) {
  const { result, operands, width } = opInfo(op);
  const anyInteger = () => random.pick(TYPES.int);
  if (operands[1] === 'first') return TYPES[operands[0]].map((from) => [anyInteger(), from, from]);
  if (operands[0] === 'result') {
    return TYPES[result].map((type) => [type, ...operands.map((rule) => (rule === 'int' ? anyInteger() : type))]);
  }
  const fits = ([type, from]) =>
    ({
      wider: bitsOf(type) > bitsOf(from),
      narrower: bitsOf(type) < bitsOf(from),
      equal: bitsOf(type) === bitsOf(from) && type !== from,
    })[width] ?? true;
  return TYPES[result].flatMap((type) => TYPES[operands[0]].map((from) => [type, from])).filter(fits);
}

/** Runs of equal bits reach carries, ties and borders far more often than even chances do. */
function runsOfBits(width, { below, pick }) {
  const longest = pick([1, 4, 16, width]);
  let bits = 0n;
  for (let length = 0; length < width; ) {
    const run = BigInt(1 + below(longest));
    bits = (bits << run) | (below(2) ? (1n << run) - 1n : 0n);
    length += Number(run);
  }
  return BigInt.asUintN(width, bits);
}

function sample(type, random) {
  const { below, pick } = random;
  const width = bitsOf(type);
  if (!isFloat(type)) return normalize(type, runsOfBits(width, random) >> BigInt(pick([0, 0, below(width)])));
  if (below(6) === 0) return floatFromNumber(type, pick([0, -0, 1, -1, Infinity, -Infinity, Number.NaN]));
  const [places, bias] = type === Type.F32 ? [23, 127] : [52, 1023];
  const exponent = pick([0, 1, 2 * bias, below(2 * bias), bias - 2 + below(5), bias + below(65), bias - below(155)]);
  const top = below(2) * (2 * bias + 2) + Math.max(exponent, 0);
  return (BigInt(top) << BigInt(places)) | runsOfBits(places, random);
}

/** Runs `op` on each row of operands; a column with an entry in `constants` is that constant in the code. */
function run(backend, op, [type, ...from], rows, constants) {
  const module = new Module();
  module.import('remaining', signatureOf([], Type.I16));
  module.import('report', signatureOf([type]));
  const builder = new FunctionBuilder(module, 'main', signatureOf([]));
  const operand = (each, index) => {
    if (constants[index] !== undefined) return builder.fn.constant(each, constants[index]);
    module.import(`operand${index}`, signatureOf([], each));
    return builder.call(`operand${index}`, []);
  };
  builder.while(
    () => builder.call('remaining', []),
    () => builder.call('report', [builder.emit(op, type, from.map(operand))]),
  );
  builder.finish();
  const results = [];
  const externals = {
    remaining: () => BigInt(results.length < rows.length),
    operand0: () => rows[results.length][0],
    operand1: () => rows[results.length][1],
    report: ([value]) => void results.push(value),
  };
  return { results, outcome: interpret(legalized(module, backend), 'main', [], { externals, maxSteps: 1e9 }) };
}

describe.each(Object.entries(MACHINES))('legalize for %s', (_name, backend) => {
  const ops = instructionOps().filter((op) => isComputation(op) && op !== Op.PtrToInt && op !== Op.IntToPtr);

  it.each(ops.map((op) => [opInfo(op).name, op]))('computes %s as the opcode table does', (_name, op) => {
    const random = seededRandom(op + SAMPLES);
    for (const shape of shapesOf(op, random)) {
      const [type, ...from] = shape;
      const isBitwise = [Op.FNeg, Op.FAbs, Op.Bitcast].includes(op);
      const shown = (bits) => (isFloat(type) && !isBitwise ? floatToNumber(type, bits) : normalize(type, bits));
      const check = (constants, count) => {
        const rows = Array.from({ length: count }, () => from.map((each, at) => constants[at] ?? sample(each, random)))
          .map((row) => (from[0] === from[1] && !constants.length && random.below(8) === 0 ? [row[0], row[0]] : row))
          .filter((row) => fold(op, type, from[0], ...row) !== undefined);
        const { results, outcome } = run(backend, op, shape, rows, constants);
        expect(outcome.kind).toBe('return');
        for (const [index, row] of rows.entries()) {
          const label = `${shape.map(typeName)} ${row.map((bits) => bits.toString(16))} with ${constants}`;
          expect(shown(results[index]), label).toBe(shown(fold(op, type, from[0], ...row)));
        }
      };
      check([], SAMPLES);
      for (let round = 0; round < Math.sqrt(SAMPLES) / 2 && from.length === 2 && !isFloat(from[0]); round++) {
        const constant = random.pick([sample(from[1], random), normalize(from[1], 1n << BigInt(random.below(34)))]);
        check(random.below(4) || from[0] !== from[1] ? [undefined, constant] : [constant], 6);
      }
    }
  });

  it.each(TYPES.int)('faults on a division by zero of type %i', (type) => {
    for (const op of [Op.SDiv, Op.UDiv, Op.SRem, Op.URem]) {
      const { outcome } = run(backend, op, [type, type, type], [[7n, 0n]], []);
      expect(outcome.message).toMatch(/division.by.zero/);
    }
  });
});
