import type { Diagnostic } from '@callframe/ir/diagnostics';

/** Matters of tidiness, which are reported only with `-Wall` or by name. */
const OPTIONAL = new Set(['unused-variable', 'unused-function']);

/** These break a constraint of the standard, though gcc lets them pass. `-pedantic-errors` makes them errors. */
const VIOLATIONS = new Set(
  (
    'pedantic compare-distinct-pointer-types discarded-qualifiers escape-range excess-initializers extra-tokens ' +
    'implicit-function-declaration implicit-int implicitly-unsigned-literal incompatible-pointer-types int-conversion ' +
    'invalid-macro macro-redefined missing-declarations pointer-integer-compare pointer-sign pointer-type-mismatch ' +
    'return-mismatch static-in-inline syntax undefined-internal unknown-escape'
  ).split(' '),
);

/** Says what becomes of a warning with some code: `undefined` if it is dropped. */
export type WarningPolicy = (code: string) => Diagnostic['severity'] | undefined;

/** Reads gcc's `-w`, `-W…` and `-pedantic…`. Where two flags name a warning, the later holds. */
export function warningPolicy(flags: readonly string[]): WarningPolicy {
  const has = (...names: string[]): boolean => names.some((name) => flags.includes(name));
  const choice = (on: string, off: string): boolean | undefined =>
    has(on, off) ? flags.lastIndexOf(on) > flags.lastIndexOf(off) : undefined;
  return (code) => {
    const isError = choice(`-Werror=${code}`, `-Wno-error=${code}`);
    const isUsual =
      code === 'pedantic' ? has('-pedantic', '-pedantic-errors') : !OPTIONAL.has(code) || has('-Wall', '-Wunused');
    if (has('-w') || !(choice(`-W${code}`, `-Wno-${code}`) ?? (isError || isUsual))) return undefined;
    const isStrict = choice('-Werror', '-Wno-error') || (has('-pedantic-errors') && VIOLATIONS.has(code));
    return (isError ?? isStrict) ? 'error' : 'warning';
  };
}
