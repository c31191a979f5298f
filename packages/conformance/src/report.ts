/** How one case went at one level. */
export interface CaseResult {
  /** As `feature/case`. */
  readonly name: string;
  readonly level: 0 | 2;
  /** `unsupported` means that the target refused, with a proper error, something that it need not have. */
  readonly status: 'passed' | 'failed' | 'unsupported';
  /** Why, unless it passed. */
  readonly message?: string;
}

/** The results of the cases that test one feature. */
export interface FeatureReport {
  readonly feature: string;
  readonly results: readonly CaseResult[];
}

const MOST_FAILURES_SHOWN = 5;

/** A line with the feature's counts, and one for each of its first failures. */
export function formatFeature({ feature, results }: FeatureReport): string {
  const [passed, failed, unsupported] = (['passed', 'failed', 'unsupported'] as const).map((status) =>
    results.filter((result) => result.status === status),
  );
  const mark = failed.length > 0 ? 'FAIL' : passed.length > 0 ? 'ok' : '-';
  const counts = [`${passed.length} passed`];
  if (failed.length > 0) counts.push(`${failed.length} failed`);
  if (unsupported.length > 0) counts.push(`${unsupported.length} unsupported (${unsupported[0].message})`);
  const details = failed
    .slice(0, MOST_FAILURES_SHOWN)
    .map(({ name, level, message }) => `${name} -O${level}: ${message}`);
  if (failed.length > details.length) details.push(`and ${failed.length - details.length} more`);
  const lines = [
    `${mark.padEnd(5)}${feature.padEnd(20)}${counts.join(', ')}`,
    ...details.flatMap((text) => text.split('\n')),
  ];
  return `${lines.join(`\n${' '.repeat(7)}`)}\n`;
}
