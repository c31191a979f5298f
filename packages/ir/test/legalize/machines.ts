import {
  bitsOf,
  hasTrait,
  isComparison,
  isFloat,
  legalize,
  Op,
  opInfo,
  printModule,
  Trait,
  Type,
  typeName,
  verifyModule,
} from '@callframe/ir';
import { expect } from 'vitest';

const { I8, I16, I32, I64, F32, F64, F80, Ptr } = Type;

function layoutOf(unitBits, pointer) {
  const c = {
    char: unitBits === 8 ? I8 : I16,
    int: pointer === I16 ? I16 : I32,
    long: I32,
    double: F64,
    longDouble: F64,
  };
  return { unitBits, pointer, maxAlignment: unitBits === 8 ? 8 : 1, vaList: Ptr, c };
}

function machine(layout, widestInteger, floats, supports, more = {}) {
  const features = ['i128-signatures'];
  return {
    layout,
    capabilities: { features, widestInteger, floats, supports, aggregates: false, variadics: false, ...more },
  };
}

const isAmong = (op, names) => names.split(' ').includes(opInfo(op).name);
const isDivision = (op) => hasTrait(op, Trait.Division);
const isNarrow = (type) => type === I8 || type === I16;
const isWordOperation = (op) =>
  hasTrait(op, Trait.Division | Trait.Logic | Trait.Shift | Trait.IntegerComparison) ||
  isAmong(op, 'add sub mul smulhigh umulhigh select');

function desktop(op, type, from) {
  if ([Op.Switch, Op.Popcount, Op.UToF, Op.FToU, Op.Copy, Op.Fill].includes(op)) return false;
  return !(isNarrow(type) || isNarrow(from)) || isAmong(op, 'add sub');
}

/** Imaginary backends that between them reach every expansion. */
export const MACHINES = {
  'minimal, 16 bits': machine(layoutOf(8, I16), I16, [], () => false),
  'minimal, 32 bits': machine(layoutOf(8, I32), I32, [], () => false),
  'minimal, 64 bits with floats': machine(layoutOf(8, I64), I64, [F32, F64], () => false),
  '16-bit words, outlining': machine(
    layoutOf(16, I16),
    I16,
    [],
    (op, type, from) => type !== I8 && from !== I8 && isWordOperation(op) && op !== Op.SMulHigh,
    { outlines: () => true },
  ),
  '32 bits with f32 only': machine(layoutOf(8, I32), I32, [F32], desktop),
  '32 bits with f64': machine(
    layoutOf(8, I32),
    I32,
    [F32, F64],
    (op, ...types) => op !== Op.SRem && desktop(op, ...types),
  ),
  '64 bits without floats': machine(
    layoutOf(8, I64),
    I64,
    [],
    (op, ...types) => op !== Op.Clz && desktop(op, ...types),
  ),
  '64 bits': machine(layoutOf(8, I64), I64, [F32, F64, F80], desktop, { aggregates: true }),
  '64 bits in register pairs': machine(layoutOf(8, I32), I64, [F32, F64], (op, type, from) => {
    const isHard =
      isDivision(op) ||
      hasTrait(op, Trait.Rotation | Trait.BitCount) ||
      isAmong(op, 'mul smulhigh umulhigh neg not byteswap');
    return (
      desktop(op, type, from) && !((type === I64 || from === I64) && (isHard || isAmong(op, 'stof utof ftos ftou')))
    );
  }),
};

const ALWAYS = 'load store offset sext zext trunc ptrtoint inttoptr call result jump return trap unreachable';
const ON_FLOATS = 'fadd fsub fmul fdiv feq fne flt fle fgt fge fext ftrunc';

/** The contract of `Capabilities`, written out again. */
function isPromised({ widestInteger, floats, supports }, op, type, from) {
  const holds = (each) =>
    isFloat(each) ? floats.includes(each) : each === Ptr || bitsOf(each) <= bitsOf(widestInteger);
  if (!holds(type) || !holds(from)) return false;
  if (isAmong(op, `${ALWAYS} ${ON_FLOATS}`)) return true;
  if (from === widestInteger && isAmong(op, 'add sub and or eq slt branch stof')) return true;
  if (type === widestInteger && op === Op.FToS) return true;
  if (hasTrait(op, Trait.OverflowTest)) return false;
  return supports(op, isComparison(op) || hasTrait(op, Trait.Conditional) ? from : type, from);
}

/** Legalises a module, and checks that it is well formed, has only what the backend takes, and needs nothing more. */
export function legalized(module, backend) {
  legalize(module, backend);
  verifyModule(module);
  const declined = [];
  for (const fn of module.functions) {
    for (const block of fn.blocks) {
      for (let at = block.first; at; at = fn.next(at)) {
        const types = [at, ...fn.operands(at)].map((value) => fn.type(value));
        if (isPromised(backend.capabilities, fn.op(at), types[0], types[1] ?? types[0])) continue;
        declined.push(`${fn.name}: ${opInfo(fn.op(at)).name} ${types.map(typeName)}`);
      }
    }
  }
  expect(declined).toEqual([]);
  const text = printModule(module);
  legalize(module, backend);
  expect(printModule(module)).toBe(text);
  return module;
}
