import { Exception, encodeReal, finite, quieten, type Real, Rounding, toInteger } from '@callframe/emulator-core/float';
import {
  and,
  constant,
  type Expression,
  I32,
  I64,
  isZero,
  less,
  loadRaw,
  notEqual,
  or,
  queryFlags,
  select,
  xor,
} from '@callframe/emulator-core/tree';
import { Condition, type Memory, type Operand } from '@callframe/isa-x86';
import { integerOrIndefinite, silently } from '../../processor/float-exceptions.ts';
import { extendedFormat, Tag } from '../../processor/x87-unit.ts';
import { type Builder, isMemory, type Semantics, type SemanticsTable } from '../builder.ts';
import { integralOrdinary, isModerate, loadOrdinary, narrowOrdinary, truncateOrdinary } from './ordinary.ts';
import {
  type Extended,
  formatOf,
  ordinaryTag,
  type Rounded,
  realReader,
  roundingMode,
  Stack,
  stackIndex,
} from './stack.ts';
import { constants } from './transcendental.ts';

function loadConverting(build: Builder, source: Memory, integer: boolean): void {
  new Stack(build).push(loadOrdinary(build, source, integer));
  const read = realReader(build, source, integer);
  build.helper((cpu) => cpu.x87.push(quieten(read(cpu), cpu.x87)));
}

function loadWhole(build: Builder, source: Memory): void {
  const place = build.place(source, 10, false);
  const significand = build.keep(loadRaw('i64.load', 0, place));
  const head = build.keep(loadRaw('i32.load16_u', 8, place));
  const exponent = and(head, 0x7fff);
  const ordinary = select(exponent, and(isModerate(exponent), less(significand, 0)), isZero(significand));
  new Stack(build).push({
    significand,
    head: or(head, select(ordinary, constant(I32, ordinaryTag), Tag.Present << 16)),
  });
  const address = build.address(source);
  build.helper((cpu) => cpu.x87.pushBits(cpu.load(cpu.addressIn(address), 10)));
}

function storeRegister(build: Builder, target: Operand, pops: number): void {
  const stack = new Stack(build);
  stack.write(stackIndex(target), stack.read(0, Tag.Present));
  stack.pop(pops);
  build.helper(({ x87 }) => {
    x87.setBits(stackIndex(target), x87.bits(0));
    x87.pop(pops);
  });
}

type Conversion = 'float' | 'integer' | 'truncated';

function converted(build: Builder, number: Extended, target: Memory, conversion: Conversion): Rounded<Expression> {
  if (conversion === 'truncated') return truncateOrdinary(build, number, target.size);
  if (conversion === 'float') {
    build.slowPathIf(notEqual(roundingMode, Rounding.Nearest));
    return narrowOrdinary(build, number, formatOf(target));
  }
  const integral = integralOrdinary(build, number, build.keep(roundingMode));
  return { ...integral, value: truncateOrdinary(build, integral.value, target.size).value };
}

function storeMemory(build: Builder, target: Memory, conversion: Conversion, pops: number): void {
  const { size } = target;
  const place = build.place(target, size, true);
  const stack = new Stack(build);
  const number = stack.read(0, size === 10 ? Tag.Present : Tag.Ordinary);
  if (size === 10) {
    build.storeRaw('i64.store', 0, number.significand, place);
    build.storeRaw('i32.store16', 8, number.head, place);
  } else {
    const result = converted(build, number, target, conversion);
    build.write(target, result.value);
    stack.raise(result);
  }
  stack.pop(pops);
  const address = build.address(target);
  build.helper((cpu) => {
    const { x87 } = cpu;
    let bits = x87.bits(0);
    if (conversion !== 'float') {
      const rounding = conversion === 'integer' ? x87.rounding : Rounding.TowardZero;
      bits = integerOrIndefinite(toInteger(x87.get(0), size * 8, rounding, x87), size * 8);
    } else if (size !== 10) {
      bits = encodeReal(quieten(x87.get(0), x87), formatOf(target), x87);
    }
    if (x87.traps(Exception.Invalid | Exception.Overflow | Exception.Underflow)) return;
    cpu.store(cpu.addressIn(address), size, bits);
    x87.pop(pops);
  });
}

function store(conversion: Conversion, pops: number): Semantics {
  return (build, target) =>
    isMemory(target) ? storeMemory(build, target, conversion, pops) : storeRegister(build, target, pops);
}

/** A packed decimal is 18 digits, two to a byte, and then a byte whose top bit is the sign. */
const decimalDigits = 18;
const decimalIndefinite = 0xffff_c000_0000_0000_0000n;

const loadDecimal: Semantics = (build, source) => {
  const address = build.address(source as Memory);
  build.helper((cpu) => {
    const bits = cpu.load(cpu.addressIn(address), 10);
    let size = 0n;
    for (let place = decimalDigits - 1; place >= 0; place--) size = size * 10n + ((bits >> BigInt(4 * place)) & 0xfn);
    cpu.x87.push(finite(bits >> 79n !== 0n, size, 0));
  });
};

const storeDecimal: Semantics = (build, target) => {
  const address = build.address(target as Memory);
  build.helper((cpu) => {
    const { x87 } = cpu;
    cpu.memory.require(cpu.addressIn(address), 10, true);
    const value = x87.get(0);
    // A number with too many digits raises only the invalid exception, so the conversion is first tried without raising
    // any.
    const digits = toInteger(value, 64, x87.rounding, silently(x87.rounding))?.toString().replace('-', '');
    const fits = digits !== undefined && digits.length <= decimalDigits;
    if (fits) toInteger(value, 64, x87.rounding, x87);
    else x87.raise(Exception.Invalid);
    if (x87.traps(Exception.Invalid)) return;
    cpu.store(
      cpu.addressIn(address),
      10,
      fits ? BigInt(`0x${digits}`) | (BigInt(value.negative) << 79n) : decimalIndefinite,
    );
    x87.pop();
  });
};

function loadExact(head: number, significand: bigint): Semantics {
  return (build) => {
    new Stack(build).push({ head: constant(I32, head | ordinaryTag), significand: constant(I64, significand) });
    build.helper(({ x87 }) => x87.pushBits((BigInt(head) << 64n) | significand));
  };
}

function loadIrrational(value: () => Real): Semantics {
  return (build) =>
    build.helper(({ x87 }) => {
      // The constant follows the rounding mode, but raises nothing and leaves C1 clear.
      x87.pushBits(encodeReal(value(), extendedFormat, silently(x87.rounding)));
    });
}

function changeSign(change: (head: Expression) => Expression): Semantics {
  return (build) => {
    const stack = new Stack(build);
    const { head, significand } = stack.read(0, Tag.Present);
    stack.write(0, { head: change(head), significand });
    build.helper(({ x87 }) => x87.setBits(0, x87.bits(0)));
  };
}

function moveIf(condition: Condition): Semantics {
  return (build, _, source) => {
    const stack = new Stack(build);
    const [kept, moved] = [stack.read(0, Tag.Present), stack.read(stackIndex(source), Tag.Present)];
    const holds = build.keep(queryFlags(condition));
    stack.write(0, {
      head: select(holds, moved.head, kept.head),
      significand: select(holds, moved.significand, kept.significand),
    });
    build.helper(({ x87 }) => x87.setBits(0, x87.bits(x87.isEmpty(0) ? 0 : stackIndex(source))));
  };
}

function free(pops: number): Semantics {
  return (build, target) =>
    build.helper(({ x87 }) => {
      x87.free(stackIndex(target));
      x87.pop(pops);
    });
}

export const x87Moves: SemanticsTable = {
  Fld: (build, source) => {
    if (!isMemory(source)) {
      const stack = new Stack(build);
      stack.push(stack.read(stackIndex(source), Tag.Present));
      build.helper(({ x87 }) => x87.pushBits(x87.bits(stackIndex(source))));
    } else if (source.size === 10) {
      loadWhole(build, source);
    } else {
      loadConverting(build, source, false);
    }
  },
  Fild: (build, source) => loadConverting(build, source as Memory, true),
  Fst: store('float', 0),
  Fstp: store('float', 1),
  Fist: store('integer', 0),
  Fistp: store('integer', 1),
  Fisttp: store('truncated', 1),
  Fbld: loadDecimal,
  Fbstp: storeDecimal,
  Fxch: (build, ...operands) => {
    const index = stackIndex(operands.at(-1));
    const stack = new Stack(build);
    const [top, other] = [stack.read(0, Tag.Present), stack.read(index, Tag.Present)];
    stack.write(0, other);
    stack.write(index, top);
    build.helper(({ x87 }) => {
      const bits = x87.bits(0);
      x87.setBits(0, x87.bits(index));
      x87.setBits(index, bits);
    });
  },
  Ffree: free(0),
  Ffreep: free(1),
  Fldz: loadExact(0, 0n),
  Fld1: loadExact(0x3fff, 1n << 63n),
  Fldpi: loadIrrational(constants.pi),
  Fldln2: loadIrrational(constants.naturalLogOfTwo),
  Fldlg2: loadIrrational(constants.decimalLogOfTwo),
  Fldl2t: loadIrrational(constants.binaryLogOfTen),
  Fldl2e: loadIrrational(constants.binaryLogOfE),
  Fchs: changeSign((head) => xor(head, 0x8000)),
  Fabs: changeSign((head) => and(head, ~0x8000)),
  Fcmovb: moveIf(Condition.Below),
  Fcmove: moveIf(Condition.Equal),
  Fcmovbe: moveIf(Condition.BelowOrEqual),
  Fcmovu: moveIf(Condition.Parity),
  Fcmovnb: moveIf(Condition.AboveOrEqual),
  Fcmovne: moveIf(Condition.NotEqual),
  Fcmovnbe: moveIf(Condition.Above),
  Fcmovnu: moveIf(Condition.NoParity),
};
