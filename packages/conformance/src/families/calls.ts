// One case for each shape of call, in each of the backend's conventions. The callee checks every scalar that it gets
// and then spoils its copies; the caller checks the result, that its own aggregates are as they were, and that values
// which live across the call survive. It calls once by name, and once through a pointer that no optimiser can see.
import {
  type Backend,
  bitsOf,
  type DataType,
  Flag,
  FunctionBuilder,
  floatFromNumber,
  isFloat,
  isScalar,
  type Module,
  normalize,
  Op,
  type Parameter,
  type Signature,
  type StructType,
  Type,
  typeName,
  type Value,
} from '@callframe/ir';
import type { Case } from '../case.ts';
import { CaseBuilder, SMALL } from './case-builder.ts';
import { PATTERN } from './edge-values.ts';

interface Shape {
  readonly parameters: readonly DataType[];
  readonly result?: DataType;
  readonly variadicFrom?: number;
}

const { I8, I16, I32, I64, F32, F64, F80, F128, Ptr } = Type;
const struct = (...fields: DataType[]): StructType => ({ kind: 'struct', fields });
const array = (element: DataType, length: number): DataType => ({ kind: 'array', element, length });
const times = (count: number, ...types: DataType[]): DataType[] => Array.from({ length: count }, () => types).flat();

/** Between them they have every size class and every mixture of classes that common conventions tell apart. */
const AGGREGATES: Readonly<Record<string, StructType>> = {
  'one-byte': struct(I8),
  'three-bytes': struct(array(I8, 3)),
  'three-shorts': struct(I16, I16, I16),
  'seven-bytes': struct(array(I8, 7)),
  'two-ints': struct(I32, I32),
  'three-ints': struct(I32, I32, I32),
  'eleven-bytes': struct(array(I8, 11)),
  'two-longs': struct(I64, I64),
  'one-float': struct(F32),
  'three-floats': struct(array(F32, 3)),
  'two-doubles': struct(F64, F64),
  'int-and-float': struct(I32, F32),
  'double-and-byte': struct(F64, I8),
  'pointer-and-double': struct(Ptr, F64),
  nested: struct(I8, struct(I16, struct(F32)), F32),
  large: struct(I64, F64, array(I16, 5), I32),
};

const MIXED = [I8, F64, I64, I16, F32, Ptr, I32];
const PROMOTED = [I32, F64, I64, Ptr];

function shapes(): [feature: string, name: string, shape: Shape][] {
  const scalars = [I8, I16, I32, I64, F32, F64, Ptr].map((type): [string, string, Shape] => [
    'calls',
    `many-${typeName(type)}`,
    { parameters: times(11, type), result: type },
  ]);
  const aggregates = Object.entries(AGGREGATES).map(([name, type]): [string, string, Shape] => [
    'aggregate-calls',
    name,
    // The second and third signatures put the aggregate where few argument registers are left, or none.
    { parameters: [type, I32, I32, F64, F64, F64, F64, F64, type, I8, type, F32], result: type },
  ]);
  const { large, 'double-and-byte': pair, 'three-ints': triple, 'three-floats': floats } = AGGREGATES;
  return [
    ['calls', 'nothing', { parameters: [] }],
    ['calls', 'one-argument', { parameters: [I32], result: I32 }],
    ['calls', 'narrow-then-wide', { parameters: [I16, I64, I8], result: I64 }],
    ...scalars,
    ['calls', 'mixed', { parameters: MIXED, result: F32 }],
    ['calls', 'many-mixed', { parameters: times(5, ...MIXED), result: F64 }],
    ...aggregates,
    ['aggregate-calls', 'result-only', { parameters: [], result: large }],
    ['variadics', 'none-extra', { parameters: [I32], result: I32, variadicFrom: 1 }],
    ['variadics', 'integers', { parameters: times(10, I32), result: I32, variadicFrom: 1 }],
    ['variadics', 'doubles', { parameters: times(11, F64), result: F64, variadicFrom: 2 }],
    ['variadics', 'mixed', { parameters: times(5, ...PROMOTED), result: I64, variadicFrom: 3 }],
    ['variadics', 'many-fixed', { parameters: [...times(9, I32, F64), ...PROMOTED], variadicFrom: 18 }],
    [
      'variadics',
      'aggregates',
      { parameters: [pair, triple, large, floats, pair, triple, I32], result: large, variadicFrom: 1 },
    ],
    ['quad-floats', 'call', { parameters: [I32, F128, F64, F128, struct(F128, F128)], result: F128 }],
    ['quad-floats', 'variadic-call', { parameters: [I32, F128, I32, F128], result: struct(F128), variadicFrom: 1 }],
    ['extended-floats', 'call', { parameters: [I32, F80, F64, F80, struct(F80)], result: F80 }],
    ['extended-floats', 'variadic-call', { parameters: [I32, F80, I32, F80], result: struct(F80), variadicFrom: 1 }],
  ];
}

export function callCases({ conventions }: Backend): Case[] {
  const [, ...others] = conventions;
  const inOtherConventions = others.flatMap((convention) =>
    shapes()
      .filter(([feature]) => feature === 'calls' || feature === 'aggregate-calls')
      .map(([, name, shape]) => callCase('conventions', `${convention}-${name}`, shape, convention)),
  );
  return [...shapes().map(([feature, name, shape]) => callCase(feature, name, shape)), ...inOtherConventions];
}

/** The checks that follow those of the arguments, which count from 1. */
const RESULT = 100;
const ORIGINAL = 101;
const SURVIVOR = 102;
const DESCRIPTIONS = [
  'the result is wrong',
  "the callee changed the caller's aggregate",
  'a value did not survive the call',
];

function callCase(feature: string, name: string, shape: Shape, convention?: string): Case {
  const parameter = (type: DataType): Parameter =>
    type === I8 || type === I16 ? { type, extension: 'sign' } : { type };
  const result = shape.result === undefined ? undefined : parameter(shape.result);
  const signature = {
    parameters: shape.parameters.map(parameter),
    result,
    variadicFrom: shape.variadicFrom,
    convention,
  };
  return {
    feature,
    name,
    modules: () => writeCaller(signature),
    describe: (check) => DESCRIPTIONS[check - RESULT] ?? `argument ${check} is wrong`,
  };
}

/** The bits to pass as scalar number `number`. No two are alike, and floats are exact in every format. */
function sample(type: Type, number: number): bigint {
  if (isFloat(type)) return floatFromNumber(type, (number % 2 ? -1 : 1) * (number + 0.625));
  if (type === Ptr) return BigInt(number + 16);
  return normalize(type, (PATTERN * BigInt(2 * number + 1)) >> BigInt(64 - bitsOf(type)));
}

/**
 * Visits each scalar of the object at an address, with the bits that it should hold. Scalars are numbered from `first`.
 */
function forEachScalar(
  builder: FunctionBuilder,
  type: DataType,
  address: Value,
  first: number,
  visit: (address: Value, expected: Value) => void,
): void {
  let number = first * 16;
  const walk = (part: DataType, at: Value): void => {
    if (isScalar(part)) visit(at, builder.fn.constant(part, sample(part, number++)));
    else if (part.kind === 'struct')
      for (const [index, field] of part.fields.entries()) walk(field, builder.field(part, at, index));
    else if (part.kind === 'array')
      for (let index = 0n; index < part.length; index++) walk(part.element, builder.element(part.element, at, index));
  };
  walk(type, address);
}

function makeValue(builder: FunctionBuilder, type: DataType, number: number): Value {
  if (isScalar(type)) return builder.fn.constant(type, sample(type, number));
  const address = builder.fn.addSlot({ type });
  forEachScalar(builder, type, address, number, (at, value) => builder.store(at, value));
  return address;
}

/** Writes code that stores `check` in the global `failure` unless a value is the one that `makeValue` makes. */
function checkValue(builder: FunctionBuilder, type: DataType, value: Value, number: number, check: number): void {
  const { fn } = builder;
  const compare = (actual: Value, expected: Value): void => {
    const differs = builder.compare(isFloat(fn.type(actual)) ? Op.FNe : Op.Ne, actual, expected, SMALL);
    builder.if(differs, () => builder.store(fn.symbol('failure'), builder.constant(SMALL, check)));
  };
  if (isScalar(type)) compare(value, makeValue(builder, type, number));
  else
    forEachScalar(builder, type, value, number, (at, expected) =>
      compare(builder.load(fn.type(expected), at), expected),
    );
}

function writeCallee(module: Module, signature: Signature): void {
  const { parameters, result, variadicFrom = parameters.length } = signature;
  const builder = new FunctionBuilder(module, 'callee', {
    ...signature,
    parameters: parameters.slice(0, variadicFrom),
  });
  const { fn } = builder;
  fn.attributes.inline = 'never';
  const list = fn.addSlot({ type: { kind: 'va-list' } });
  if (signature.variadicFrom !== undefined) builder.emit(Op.VaStart, Type.Void, [list]);
  for (const [index, { type }] of parameters.entries()) {
    let value = builder.parameters[index];
    if (index >= variadicFrom) {
      const destination = isScalar(type) ? undefined : fn.addSlot({ type });
      const taken = builder.vaArg(list, type, destination);
      value = destination ?? taken;
    }
    checkValue(builder, type, value, index, index + 1);
    if (!isScalar(type)) builder.fill(value, builder.constant(I8, 0), builder.sizeOf(type), Flag.Volatile);
  }
  builder.return(result && makeValue(builder, result.type, RESULT));
  builder.finish();
}

function writeCaller(signature: Signature): Module[] {
  const { parameters, result } = signature;
  const builder = new CaseBuilder();
  const { fn, module } = builder;
  module.define({ kind: 'global', name: 'failure', linkage: 'internal', type: SMALL });
  writeCallee(module, signature);
  const survivors = [I16, I64, F64, Ptr].map((type) => ({ type, value: builder.opaque(type, sample(type, SURVIVOR)) }));
  const constants = parameters.map(({ type }, index) => makeValue(builder, type, index));
  const variables = parameters.map(({ type }, index) =>
    isScalar(type) ? builder.opaque(type, sample(type, index)) : constants[index],
  );
  const destination = result && !isScalar(result.type) ? [fn.addSlot({ type: result.type })] : [];
  for (const [callee, values] of [
    [fn.symbol('callee'), variables],
    [builder.opaque(Ptr, 'callee'), constants],
  ] as const) {
    if (result && destination.length > 0)
      builder.fill(destination[0], builder.constant(I8, 0), builder.sizeOf(result.type));
    const value = builder.callAddress(callee, signature, [...destination, ...values]);
    if (result) checkValue(builder, result.type, destination[0] ?? value, RESULT, RESULT);
  }
  const first = parameters[0]?.type;
  if (first !== undefined && !isScalar(first)) checkValue(builder, first, constants[0], 0, ORIGINAL);
  for (const { type, value } of survivors) checkValue(builder, type, value, SURVIVOR, SURVIVOR);
  const failure = builder.load(SMALL, fn.symbol('failure'));
  builder.if(failure, () => builder.return(failure));
  return builder.done();
}
