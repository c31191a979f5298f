import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import aarch64 from '@callframe/backend-aarch64';
import wasm from '@callframe/backend-wasm';
import { runConformance } from '@callframe/conformance';
import { diskCache } from '@callframe/driver/node';
import { builtInTargets } from '@callframe/targets';
import { describe, expect, it } from 'vitest';
import { execute, hasOracle, scratchDirectory } from '#support';
import pocket from '../examples/target/pocket.js';

const directory = scratchDirectory();

/** tests/jvm runs JARs under `java`, which takes too long to start for each of these. */
function runNatively({ files }) {
  const path = join(directory, 'case');
  writeFileSync(path, files[0].bytes, { mode: 0o777 });
  return execute(path).status ?? undefined;
}

describe.each(builtInTargets)('$name', ({ name, load }) => {
  it.each([0, 2])('passes a sample of the conformance cases at -O%i', async (level) => {
    const isNative = name.startsWith('x86') && hasOracle('x86-linux');
    const options = { levels: [level], every: 5, cache: diskCache(), runNatively: isNative ? runNatively : undefined };
    const results = (await runConformance(await load(), options)).flatMap((report) => report.results);
    expect(results.filter(({ status }) => status === 'failed')).toEqual([]);
    expect(results.filter(({ status }) => status === 'passed').length).toBeGreaterThan(100);
    const lacking = results.filter(({ status }) => status === 'unsupported').map((result) => result.name);
    const declined = name.startsWith('x86') ? /^quad-floats|f128/ : /^(extended|quad)-floats/;
    expect(lacking.filter((each) => !declined.test(each))).toEqual([]);
  });
});

describe.each([
  ['wasm', wasm, /^(extended|quad)-floats/, 5],
  ['pocket', pocket, /^(extended|quad)-floats|^library.long-jumps/, 11],
])('%s, from outside', (_, target, declined, every) => {
  it('passes a sample of the cases, but for those that it declines', async () => {
    const results = (await runConformance(target, { every, cache: diskCache() })).flatMap((report) => report.results);
    const others = results.filter(({ name }) => !declined.test(name));
    expect(others.filter(({ status }) => status !== 'passed')).toEqual([]);
    expect(others.length).toBeGreaterThan(100);
  });
});

it('aarch64 passes a sample of the cases in which it is most unlike the others', async () => {
  const only = ['aggregate-calls', 'quad-floats', 'atomics', 'faults', 'shuffle'];
  const results = (await runConformance(aarch64, { only, levels: [2], every: 5, cache: diskCache() })).flatMap(
    (report) => report.results,
  );
  expect(results.filter(({ status }) => status !== 'passed')).toEqual([]);
  expect(results.length).toBeGreaterThan(25);
});
