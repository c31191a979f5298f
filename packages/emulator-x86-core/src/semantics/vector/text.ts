// SSE4.2's comparisons of strings. Each finds a bit for every character of the second string.
import {
  add,
  and,
  apply,
  below,
  bit,
  constant,
  convert,
  countLeadingZeros,
  type Expression,
  I32,
  integerShape,
  less,
  notEqual,
  or,
  replaceLane,
  routine,
  select,
  shiftLeft,
  shiftRight,
  shuffle,
  subtract,
  vectorAnd,
  vectorConstant,
  xor,
  zeroVector,
} from '@callframe/emulator-core/tree';
import { Register } from '@callframe/isa-x86';
import { Flag } from '../../processor/flags.ts';
import { General } from '../../processor/registers.ts';
import type { Builder, Semantics, SemanticsTable } from '../builder.ts';
import { immediateOf, lanesOf, readVector, vector, writeVector } from './operands.ts';

/** The fields of the immediate. */
enum Control {
  Words = 1,
  Signed = 2,
  Method = 0xc,
  Negated = 0x10,
  /** With `Negated`: only the bits of characters within the string. */
  Masked = 0x20,
  /** The last index instead of the first, or a mask of lanes instead of bits. */
  Alternative = 0x40,
}

enum Method {
  AnyOfSet = 0,
  InRanges = 4,
  EqualEach = 8,
  Substring = 0xc,
}

function lowBits(count: Expression): Expression {
  return add(shiftLeft(constant(I32, 1), count), -1);
}

/** The bits for a pattern and a text, given their lengths in the two bytes of one number. */
function writeMatch(control: number, pattern: Expression, text: Expression, lengths: Expression): Expression {
  const size = control & Control.Words ? 2 : 1;
  const shape = size === 2 ? 'i16x8' : 'i8x16';
  const [patternLength, inText] = [and(lengths, 0xff), lowBits(shiftRight(lengths, 8))];
  const compare = (name: 'eq' | `${'ge' | 'le'}_${'s' | 'u'}`, index: number): Expression =>
    apply(
      `${shape}.bitmask`,
      apply(
        `${shape}.${name}`,
        text,
        shuffle(
          pattern,
          pattern,
          size,
          lanesOf(size, () => index),
        ),
      ),
    );
  const inPattern = (index: number): Expression => below(constant(I32, index), patternLength);
  const inTextIfAny = (terms: Expression[]): Expression =>
    and(
      terms.reduce((all, term) => or(all, term)),
      inText,
    );
  const sign = control & Control.Signed ? 's' : 'u';
  switch (control & Control.Method) {
    case Method.AnyOfSet:
      return inTextIfAny(lanesOf(size, (index) => select(inPattern(index), compare('eq', index), 0)));
    case Method.InRanges:
      return inTextIfAny(
        lanesOf(2 * size, (pair) =>
          select(inPattern(2 * pair + 1), and(compare(`ge_${sign}`, 2 * pair), compare(`le_${sign}`, 2 * pair + 1)), 0),
        ),
      );
    case Method.EqualEach: {
      const same = apply(`${shape}.bitmask`, apply(`${shape}.eq`, pattern, text));
      return or(and(same, and(lowBits(patternLength), inText)), xor(or(lowBits(patternLength), inText), -1));
    }
    default: {
      // A match may run on past the end of the register.
      const matches = (index: number): Expression => or(and(compare('eq', index), inText), -1 << (16 / size));
      const terms = lanesOf(size, (index) => select(inPattern(index), shiftRight(matches(index), index), -1));
      return terms.reduce((all, term) => and(all, term));
    }
  }
}

const matchers = Array.from({ length: 16 }, (_, control) =>
  routine((_keep, pattern, text, lengths) => writeMatch(control, pattern, text, lengths)),
);

function explicitLength(build: Builder, register: General, count: number): Expression {
  const value = build.get(register, build.size);
  const magnitude = select(less(value, 0), subtract(constant(value.type, 0), value), value);
  return select(below(magnitude, count), convert(magnitude, I32), count);
}

function implicitLength(string: Expression, size: number): Expression {
  const shape = integerShape(size);
  return apply('i32.ctz', or(apply(`${shape}.bitmask`, apply(`${shape}.eq`, string, zeroVector)), 1 << (16 / size)));
}

/** All ones in each lane whose bit is set. */
function expand(bits: Expression, size: number): Expression {
  const spread = apply('i16x8.splat', bits);
  const bytes =
    size === 2
      ? spread
      : shuffle(
          spread,
          spread,
          1,
          lanesOf(1, (lane) => lane >> 3),
        );
  const own = vectorConstant(size, 1, 2, 4, 8, 16, 32, 64, 128);
  return apply(`${integerShape(size)}.eq`, vectorAnd(bytes, own), own);
}

function compareStrings(hasLengths: boolean, givesMask: boolean): Semantics {
  return (build, first, second) => {
    const control = immediateOf(build);
    const size = control & Control.Words ? 2 : 1;
    const count = 16 / size;
    const strings = [vector(first), build.keep(readVector(build, second, 0, false))];
    const [patternLength, textLength] = [General.Ax, General.Dx].map((register, index) =>
      build.keep(hasLengths ? explicitLength(build, register, count) : implicitLength(strings[index], size)),
    );
    let found = matchers[control & 15](...strings, or(patternLength, shiftLeft(textLength, 8)));
    if (control & Control.Negated) found = xor(found, control & Control.Masked ? lowBits(textLength) : -1);
    const bits = build.keep(and(found, (1 << count) - 1));
    const isAlternative = control & Control.Alternative;
    if (givesMask)
      writeVector(build, Register.Xmm0, [isAlternative ? expand(bits, size) : replaceLane(zeroVector, 4, 0, bits)]);
    else if (isAlternative) build.set(General.Cx, 4, select(bits, xor(countLeadingZeros(bits), 31), count));
    else build.set(General.Cx, 4, apply('i32.ctz', or(bits, 1 << count)));
    const flags = [
      shiftLeft(below(textLength, count), Flag.Zero),
      shiftLeft(below(patternLength, count), Flag.Sign),
      shiftLeft(bit(bits, 0), Flag.Overflow),
    ];
    build.setExplicitFlags(flags.reduce((all, flag) => or(all, flag), notEqual(bits, 0)));
  };
}

export const vectorText: SemanticsTable = {
  Pcmpestri: compareStrings(true, false),
  Pcmpestrm: compareStrings(true, true),
  Pcmpistri: compareStrings(false, false),
  Pcmpistrm: compareStrings(false, true),
};
