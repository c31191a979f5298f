// The operands at which operations most often go wrong, as normalised bits.
import { bitsOf, floatFromNumber, isFloat, normalize, parseFloatLiteral, Type } from '@callframe/ir';

/** No two of its bytes are alike. */
export const PATTERN = 0x5a3c_96e1_d2b4_780fn;

const distinct = (type: Type, values: readonly bigint[]): bigint[] => [
  ...new Set(values.map((value) => normalize(type, value))),
];

/** The significant bits and the greatest exponent. */
const FORMATS = new Map([
  [Type.F32, [24, 127]],
  [Type.F64, [53, 1023]],
  [Type.F80, [64, 16383]],
  [Type.F128, [113, 16383]],
]);

function floats(type: Type, values: readonly (string | number)[]): bigint[] {
  const bitsOfValue = (value: string | number): bigint =>
    typeof value === 'number' ? floatFromNumber(type, value) : (parseFloatLiteral(type, value) ?? 0n);
  return distinct(type, values.map(bitsOfValue));
}

export function edgeValues(type: Type): bigint[] {
  const [precision, greatest] = FORMATS.get(type) ?? [0, 0];
  if (isFloat(type)) {
    const allOnes = ((1n << BigInt(precision)) - 1n).toString(16);
    const justAboveOne = `0x${((1n << BigInt(precision - 1)) + 1n).toString(16)}p${1 - precision}`;
    const extremes = [
      `0x${allOnes}p${greatest + 1 - precision}`,
      `0x1p${1 - greatest}`,
      `-0x3p${2 - greatest - precision}`,
    ];
    return floats(type, [
      0,
      -0,
      1,
      -1.5,
      '0.1',
      3,
      justAboveOne,
      `0x1p-${precision}`,
      ...extremes,
      Infinity,
      -Infinity,
      Number.NaN,
    ]);
  }
  const width = BigInt(bitsOf(type));
  const [half, top] = [1n << (width / 2n), 1n << (width - 1n)];
  const pattern = (PATTERN * ((1n << 64n) + 3n)) >> (128n - width);
  // Few values suffice here: legalisation expands these operations into long code, made of operations that the other
  // widths cover.
  if (width > 64n) return distinct(type, [0n, -1n, 10n, top, half - 1n, pattern, ~pattern * 3n]);
  return distinct(type, [
    0n,
    1n,
    -1n,
    2n,
    7n,
    10n,
    -10n,
    top - 1n,
    top,
    half - 1n,
    half,
    half / 2n,
    pattern,
    ~pattern * 3n,
  ]);
}

/** Counts on both sides of the half and of the whole width, which wraps. */
export function shiftCounts(type: Type): bigint[] {
  const width = bitsOf(type);
  return distinct(
    type,
    [0, 1, 2, 7, width / 2 - 1, width / 2, width / 2 + 1, width - 1, width, width + 3, -1].map(BigInt),
  );
}

/** Beside the edges, values around each power of two at which some type runs out of range or precision. */
export function conversionValues(type: Type): bigint[] {
  const limits = [
    7n,
    8n,
    15n,
    16n,
    24n,
    31n,
    32n,
    53n,
    63n,
    64n,
    ...(bitsOf(type) > 64 || isFloat(type) ? [100n, 127n] : []),
  ].map((power) => 1n << power);
  if (isFloat(type)) {
    const around = limits.flatMap((limit) => [`${limit}`, `${limit - 1n}.5`, `-${limit}`, `${limit - (limit >> 20n)}`]);
    const ties = ['0x1.000001p0', '0x1.000003p0', '0x1.0000010000001p0', '0x1.8p-149', '0x1p-150', '0x1.ffffffp127'];
    return distinct(type, [...edgeValues(type), ...floats(type, [...around, ...ties, 0.75, -0.75, -2.5, 12345.678])]);
  }
  const ties = (limit: bigint): bigint[] =>
    [24n, 53n].flatMap((precision) => [0n, 1n].map((more) => limit + (limit >> precision) + more));
  return distinct(type, [
    ...edgeValues(type),
    ...limits.flatMap((limit) => [limit - 1n, limit + 3n, -limit - 1n, ...ties(limit)]),
  ]);
}
