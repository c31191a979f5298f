import { build, type Cache, formatFault, type Target } from '@callframe/driver';
import { c } from '@callframe/frontend-c';
import { type Artifact, isCompileError, Type } from '@callframe/ir';
import { MemoryHost } from '@callframe/machine';
import { ALL_PASSED, batchProgram } from './batch.ts';
import type { Case } from './case.ts';
import { callCases } from './families/calls.ts';
import { operationCases } from './families/operations.ts';
import { vectorExpressionCases } from './families/vector-expressions.ts';
import { vectorCases } from './families/vectors.ts';
import { fileCases } from './file-cases.ts';
import type { CaseResult, FeatureReport } from './report.ts';

/** What to run, and how. */
export interface ConformanceOptions {
  /** Both by default. */
  readonly levels?: readonly (0 | 2)[];
  /** Runs only the cases whose `feature/case` name has one of these in it. */
  readonly only?: readonly string[];
  /** Runs a sample of the many cases for single operations: one in so many, and other ones at each level. */
  readonly every?: number;
  /** Where the target's compiled library is kept. */
  readonly cache?: Cache;
  /** Runs each program on the real machine too, and gives its exit status, or undefined if a signal ended it. */
  readonly runNatively?: (program: Artifact) => Promise<number | undefined> | number | undefined;
  /** Told of each feature as soon as it is done. */
  readonly onFeature?: (report: FeatureReport) => void;
}

interface Verdict extends Pick<CaseResult, 'status' | 'message'> {
  /** Whether the target refused the program, which may be only because of its size. */
  readonly isRefusal?: boolean;
}

const MOST_STEPS = 500_000_000;
const OPTIONAL = new Set(['unsupported-operation', 'unsupported-type', 'unsupported-tail-call']);

/** Builds every case for a target and runs it on the target's machine. Features come simplest first. */
export async function runConformance(target: Target, options: ConformanceOptions = {}): Promise<FeatureReport[]> {
  const { levels = [0, 2], only = [], every = 1 } = options;
  // A 16-bit address space has room for few vectors' lanes.
  const expressions = target.backend.layout.pointer === Type.I16 ? 2 : 18;
  const operations = [...operationCases(), ...vectorCases(), ...vectorExpressionCases(20, expressions)];
  const cases = [...fileCases(target), ...operations, ...callCases(target.backend)].filter(
    (each) => only.length === 0 || only.some((part) => fullName(each).includes(part)),
  );
  const reports: FeatureReport[] = [];
  for (const feature of inOrder(cases)) {
    const results: CaseResult[] = [];
    const own = cases.filter((each) => each.feature === feature);
    for (const level of levels) {
      const sample = own.filter((each, index) => index % every === (level / 2) % every || !operations.includes(each));
      for (const batch of batchesOf(sample, target)) results.push(...(await runBatch(batch, target, level, options)));
    }
    reports.push({ feature, results });
    options.onFeature?.({ feature, results });
  }
  return reports;
}

/** The features that the others rest on, in the order in which a new backend is best brought up. */
const FIRST_FEATURES = [
  'basics',
  'memory',
  'arithmetic',
  'comparisons',
  'bits',
  'shifts',
  'conversions',
  'control-flow',
];

function inOrder(cases: readonly Case[]): string[] {
  const features = new Set(cases.map(({ feature }) => feature).sort());
  return [...new Set([...FIRST_FEATURES.filter((feature) => features.has(feature)), ...features])];
}

function fullName({ feature, name }: Case): string {
  return `${feature}/${name}`;
}

/** A case that faults runs alone, and a 16-bit address space takes few at a time. */
function batchesOf(cases: readonly Case[], { backend }: Target): Case[][] {
  const size = backend.layout.pointer === Type.I16 ? 4 : 40;
  const batches = cases.filter(({ fault }) => fault).map((each) => [each]);
  const others = cases.filter(({ fault }) => !fault);
  for (let start = 0; start < others.length; start += size) batches.push(others.slice(start, start + size));
  return batches;
}

/** Runs a batch. One that does not pass is halved, until the failing cases run alone. */
async function runBatch(
  batch: Case[],
  target: Target,
  level: 0 | 2,
  options: ConformanceOptions,
): Promise<CaseResult[]> {
  const { isRefusal, ...verdict } = await judge(batch, target, level, options).catch(verdictOnError);
  if (verdict.status === 'passed' || batch.length === 1)
    return batch.map((each) => ({ name: fullName(each), level, ...verdict }));
  const middle = batch.length >> 1;
  const first = await runBatch(batch.slice(0, middle), target, level, options);
  const results = [...first, ...(await runBatch(batch.slice(middle), target, level, options))];
  if (isRefusal || results.some(({ status }) => status !== 'passed')) return results;
  const message = `passes alone, but not in one program with its neighbours: ${verdict.message}`;
  return results.map((result) => ({ ...result, status: 'failed', message }));
}

async function judge(batch: Case[], target: Target, level: 0 | 2, options: ConformanceOptions): Promise<Verdict> {
  const freestanding = !batch.some(({ needsLibrary }) => needsLibrary);
  if (!freestanding && !target.library) return { status: 'unsupported', message: 'the target has no C library' };
  const program = batchProgram(batch, target.backend.layout.c.int);
  const { artifact } = await build([program], {
    target,
    frontends: [c],
    level,
    freestanding,
    cache: options.cache,
    verify: true,
  });
  const message = (await flawInMachine(batch, target, artifact)) ?? (await flawOnRealMachine(batch, artifact, options));
  return message ? { status: 'failed', message } : { status: 'passed' };
}

async function flawInMachine(batch: Case[], target: Target, artifact: Artifact): Promise<string | undefined> {
  const [{ fault }] = batch;
  const machine = await target.load(artifact, { host: new MemoryHost(), arguments: ['conformance'] });
  const stop = machine.run(MOST_STEPS);
  // Compiled code for a real processor aborts with an undefined instruction, so that fault is accepted too.
  const accepted: (string | undefined)[] = fault === 'abort' ? [fault, 'bad-instruction'] : [fault];
  if (stop.kind === 'fault')
    return accepted.includes(stop.fault.kind) ? undefined : formatFault(stop.fault, artifact.frames).trimEnd();
  if (stop.kind !== 'exit') return `did not end within ${MOST_STEPS} steps`;
  return fault ? `exited with ${stop.status}, but should fault with ${fault}` : flawInStatus(batch, stop.status);
}

async function flawOnRealMachine(
  batch: Case[],
  artifact: Artifact,
  { runNatively }: ConformanceOptions,
): Promise<string | undefined> {
  if (!runNatively) return undefined;
  const status = await runNatively(artifact);
  if (batch[0].fault) return status === 0 || status === ALL_PASSED ? 'on the real machine: did not fault' : undefined;
  const flaw = status === undefined ? 'ended by a signal' : flawInStatus(batch, status);
  return flaw && `on the real machine: ${flaw}`;
}

function flawInStatus(batch: Case[], status: number): string | undefined {
  if (status === ALL_PASSED) return undefined;
  return batch.length === 1 && status > 0 && status < ALL_PASSED ? batch[0].describe(status) : `exited with ${status}`;
}

/** A backend that throws fails the case, and the run goes on. */
function verdictOnError(thrown: unknown): Verdict {
  if (!isCompileError(thrown))
    return {
      status: 'failed',
      message: thrown instanceof Error ? thrown.stack?.split('\n', 3).join('\n') : String(thrown),
    };
  const errors = thrown.diagnostics.filter(({ severity }) => severity === 'error');
  if (errors.every(({ code }) => OPTIONAL.has(code))) return { status: 'unsupported', message: errors[0].message };
  return { status: 'failed', message: thrown.message, isRefusal: true };
}
