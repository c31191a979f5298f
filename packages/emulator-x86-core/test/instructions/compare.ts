import { Register } from '@callframe/isa-x86';
import { field, image, windowSize } from './layout.ts';
import { get } from './values.ts';

const [carry, parity, adjust, zero, sign, overflow] = [0x1, 0x4, 0x10, 0x40, 0x80, 0x800];
const arithmetic = carry | parity | adjust | zero | sign | overflow;
const conditionInputs = [overflow, carry, zero, carry | zero, sign, parity, sign | overflow, zero | sign | overflow];
const [c0, c1, c2, c3] = [0x100, 0x200, 0x400, 0x4000];
const transcendental = /^(F2xm1|Fyl2x|Fsin|Fcos|Fptan|Fpatan)/;

/** The flags that Intel's manual leaves undefined. */
function undefinedFlags({ name, decoded: { operands, operandSize }, record }) {
  if (/^(And|Or|Xor|Test)$/.test(name)) return adjust;
  if (/^(Andn|Bls|Bzhi)/.test(name) && !/p[sd]$/.test(name)) return adjust | parity;
  if (name === 'Bextr') return adjust | parity | sign;
  if (/^I?mul$/i.test(name)) return arithmetic & ~(carry | overflow);
  if (/^I?div$/i.test(name)) return arithmetic;
  if (/^Da[as]$/.test(name)) return overflow;
  if (/^Aa[as]$/.test(name)) return arithmetic & ~(carry | adjust);
  if (/^Aa[md]$/.test(name)) return carry | adjust | overflow;
  if (/^Bs[fr]$/.test(name)) return arithmetic & ~zero;
  if (/^(Bt|[TL]zcnt)/.test(name)) return arithmetic & ~(carry | zero);
  if (!/^(Sh[lr]d?|Sar|R[oc][lr])$/.test(name)) return 0;
  const count = (operands.at(-1) === Register.Cl ? record[8] : operands.at(-1).value) & (operandSize === 8 ? 63 : 31);
  if (count === 0) return 0;
  const shifted = name[0] === 'S' ? adjust | (count >= operandSize * 8 ? carry : 0) : 0;
  return shifted | (count > 1 ? overflow : 0);
}

/** All of the status word but the condition codes that an instruction leaves undefined. */
function statusMask(name) {
  const always = 0xffff & ~(c0 | c1 | c2 | c3);
  if (/^(Fxam|Fprem|Fldenv|Frstor|Fninit|Fnsave|F[ui]?comp*$|Ftst)/.test(name) || name[0] !== 'F') return 0xffff;
  // An approximation may be rounded either way, and differs by maker in whether it is inexact or tiny.
  if (transcendental.test(name)) return 0x3847 | (/sin|cos|ptan/.test(name) ? c2 : 0);
  return /^(Fcmov|Ffree|Fnop|Fwait|Fldcw|Fn|Fu?comi)/.test(name) ? always : always | c1;
}

/** Which of several NaNs a dot product passes on differs by maker. */
function hasNaN(name, expected, register) {
  const Floats = name.endsWith('s') ? Float32Array : Float64Array;
  return [field.floats + image.vectors, field.upperHalves].some((start) =>
    new Floats(Uint8Array.from(expected.subarray(start + 16 * register).subarray(0, 16)).buffer).some(Number.isNaN),
  );
}

/** Where processors disagree with each other, or may stop half way. */
function isUndefined({ name, record, decoded }, expected) {
  if (/^V?dpp/i.test(name)) return hasNaN(name, expected, decoded.operands[0] & 15);
  const top = get(record, field.floats + image.stack, 10);
  const size = BigInt.asUintN(79, top);
  if (name === 'F2xm1') return size > 0x3fff_8000_0000_0000_0000n;
  if (name === 'Fyl2xp1') return size > 0x3ffd_95f0_0000_0000_0000n;
  // The quotient bits beside a NaN differ by maker, as does how far one step of a long remainder goes.
  const isNotANumber = BigInt.asUintN(79, get(expected, field.floats + image.stack, 10)) > 0x7fff_8000_0000_0000_0000n;
  if (/^Fprem/.test(name) && isNotANumber) return true;
  return /^Fprem/.test(name) && (Number(get(expected, field.floats + image.status, 2)) & c2) !== 0;
}

function isNear(first, second, tolerance) {
  return first - second <= tolerance && second - first <= tolerance;
}

/** An 80-bit number as a count of representable numbers. */
const ordinal = (bits) => ((bits >> 64n) << 63n) | BigInt.asUintN(63, bits);

/** Estimates treat denormal operands and results as zero. */
function isNearEstimate(first, second) {
  const size = (bits) => BigInt.asUintN(31, bits);
  const tiny = size(first) < 0x0100_0000n && size(second) < 0x0100_0000n;
  return tiny || isNear(first, second, 1n << 13n);
}

/** What differs between two records that should not, in words. */
export function differences(testCase, mode, expected, actual) {
  const { name, decoded } = testCase;
  if (isUndefined(testCase, expected)) return [];
  if (Buffer.compare(expected, actual) === 0) return [];
  const found = [];
  const check = (what, offset, size, { mask = -1, close = undefined } = {}) => {
    if (Buffer.compare(expected.subarray(offset, offset + size), actual.subarray(offset, offset + size)) === 0) return;
    const [wanted, got] = [expected, actual].map((record) => get(record, offset, size) & BigInt(mask));
    if (wanted === got || close?.(wanted, got)) return;
    const before = get(testCase.record, offset, size);
    found.push(`${what}: was ${before.toString(16)}, should be ${wanted.toString(16)}, is ${got.toString(16)}`);
  };

  check('signal', field.signal, 4);
  check('fell through', field.fellThrough, 1);
  for (let number = 0; number < mode / 4; number++) check(`register ${number}`, number * 8, mode / 8);
  const undefinedBits = undefinedFlags(testCase);
  check('flags', field.flags, 2, { mask: 0xcd5 & ~undefinedBits });
  for (let condition = 0; condition < 16; condition++) {
    if (!(conditionInputs[condition >> 1] & undefinedBits))
      check(`condition ${condition}`, field.conditions + condition, 1);
  }
  // A saved environment holds the place of the last x87 instruction from its 12th byte to its 28th.
  const hasPlaces = /^Fn(stenv|save)/.test(name);
  for (let at = 0; at < windowSize; at += 4)
    if (!(hasPlaces && at >= 12 && at < 28)) check(`memory ${at}`, field.window + at, 4);

  const { floats } = field;
  check('x87 control', floats + image.control, 2);
  check('x87 status', floats + image.status, 2, { mask: statusMask(name) });
  check('x87 tags', floats + image.tags, 1);
  check('mxcsr', floats + image.mxcsr, 2);
  const top = (expected[floats + image.status + 1] >> 3) & 7;
  for (let index = 0; index < 8; index++) {
    const close = transcendental.test(name)
      ? (first, second) => isNear(ordinal(first), ordinal(second), 2n)
      : undefined;
    if (expected[floats + image.tags] & (1 << ((top + index) & 7)))
      check(`st${index}`, floats + image.stack + index * 16, 10, { close });
  }
  for (let at = 0; at < mode * 4; at += 4) {
    const close = /^V?r(cp|sqrt)/i.test(name) && at >> 4 === (decoded.operands[0] & 15) ? isNearEstimate : undefined;
    check(`xmm${at >> 4}[${(at >> 2) & 3}]`, floats + image.vectors + at, 4, { close });
    check(`ymm${at >> 4}[${4 + ((at >> 2) & 3)}]`, field.upperHalves + at, 4, { close });
  }
  return found;
}
