/** The meaning of a number's text (C11 6.4.4.1 and 6.4.4.2), before any target gives it a type. */
export type NumberLiteral =
  | {
      readonly kind: 'integer';
      readonly value: bigint;
      readonly isDecimal: boolean;
      readonly isUnsigned: boolean;
      readonly longs: number;
    }
  | { readonly kind: 'float'; readonly digits: string; readonly type: 'float' | 'double' | 'long double' }
  /** GNU C's suffix `i` or `j`. `magnitude` is the text without it. */
  | { readonly kind: 'imaginary'; readonly magnitude: string }
  | { readonly kind: 'invalid'; readonly code: string; readonly message: string };

const INTEGER = /^(0[xX][\da-fA-F]+|0[bB][01]+|\d+)(.*)$/;
const DECIMAL_FLOAT = /^((?:\d*\.\d+|\d+\.)(?:[eE][-+]?\d+)?|\d+[eE][-+]?\d+)(.*)$/;
const HEXADECIMAL_FLOAT = /^(0[xX](?:[\da-fA-F]*\.[\da-fA-F]+|[\da-fA-F]+\.?)[pP][-+]?\d+)(.*)$/;
const INTEGER_SUFFIX = /^(?:[uU]?(?:l|L|ll|LL)?|(?:l|L|ll|LL)[uU])$/;
const FLOAT_SUFFIXES: ReadonlyMap<string, 'float' | 'double' | 'long double'> = new Map([
  ['', 'double'],
  ['f', 'float'],
  ['l', 'long double'],
  ['f32', 'float'],
  ['f64', 'double'],
  ['f32x', 'double'],
  ['f64x', 'long double'],
]);
/** More digits than this cannot fit in 64 bits, and converting them would take quadratic time. */
const LONGEST_INTEGER = 1024;

export function readNumber(spelled: string): NumberLiteral {
  const text = spelled.includes("'") ? spelled.replaceAll("'", '') : spelled;
  const imaginary = /[ij]/i.test(text) && /^(.*[\da-f.][ul]*)[ij]([ful]*|f\d+x?)$/i.exec(text);
  if (imaginary) return { kind: 'imaginary', magnitude: imaginary[1] + imaginary[2] };
  const float = DECIMAL_FLOAT.exec(text) ?? HEXADECIMAL_FLOAT.exec(text);
  if (float) {
    const type = FLOAT_SUFFIXES.get(float[2].toLowerCase());
    return type ? { kind: 'float', digits: float[1], type } : badSuffix(float[2], 'floating');
  }
  const [, digits, suffix] = INTEGER.exec(text) ?? ['', '', text];
  if (!INTEGER_SUFFIX.test(suffix)) {
    if (/^0[xX]/.test(text) && text.includes('.')) return invalid('a hexadecimal floating constant needs an exponent');
    return /^[eE][-+]?$/.test(suffix) ? invalid('the exponent has no digits') : badSuffix(suffix, 'integer');
  }
  const isOctal = /^0\d/.test(digits);
  if (isOctal && /[89]/.test(digits)) return invalid(`invalid digit in the octal constant '${digits}'`);
  const value = digits.length > LONGEST_INTEGER ? undefined : BigInt(isOctal ? `0o${digits}` : digits);
  if (value === undefined || value >> 64n) return invalid('integer constant is too large for any integer type');
  const isUnsigned = /u/i.test(suffix);
  return {
    kind: 'integer',
    value,
    isDecimal: digits[0] !== '0',
    isUnsigned,
    longs: suffix.length - Number(isUnsigned),
  };
}

function badSuffix(suffix: string, what: string): NumberLiteral {
  const unsupported = (message: string): NumberLiteral => ({ kind: 'invalid', code: 'unsupported', message });
  if (what === 'floating' && /^(q|f128|f16|d[fdl])$/i.test(suffix)) {
    return unsupported(`floating constants with the suffix '${suffix}' are not supported`);
  }
  return invalid(`invalid suffix '${suffix}' on ${what} constant`);
}

function invalid(message: string): NumberLiteral {
  return { kind: 'invalid', code: 'invalid-number', message };
}
