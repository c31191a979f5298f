// Calls between our code and another compiler's, over random signatures:
// `npm run signatures -- [--count 5000] [--first 1] [--convention NAME] [--peer gcc] [--keep DIR]`
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { compareSignatures } from './signatures/compare.ts';
import { SUBJECTS } from './signatures/subjects.ts';

const BATCH = 250;

const { values } = parseArgs({
  options: {
    count: { type: 'string', default: '5000' },
    first: { type: 'string', default: '1' },
    convention: { type: 'string', multiple: true },
    peer: { type: 'string', default: 'gcc' },
    keep: { type: 'string' },
  },
});
const directory = values.keep ?? mkdtempSync(join(tmpdir(), 'callframe-signatures-'));
const seeds = Array.from({ length: Number(values.count) }, (_, index) => Number(values.first) + index);
mkdirSync(directory, { recursive: true });
try {
  for (const name of values.convention ?? SUBJECTS.map(({ convention }) => convention)) {
    const subject = SUBJECTS.find(({ convention }) => convention === name);
    if (!subject) throw new Error(`there is no convention called '${name}'`);
    let [failed, unusable] = [0, 0];
    for (let start = 0; start < seeds.length; start += BATCH) {
      const comparison = await compareSignatures(subject, seeds.slice(start, start + BATCH), values.peer, directory);
      for (const failure of comparison.failures) console.log(failure);
      failed += comparison.failures.length;
      unusable += comparison.unusable.length;
    }
    console.log(
      `${name}: ${seeds.length - unusable} signatures, ${failed} wrong calls; ${unusable} more fail without us`,
    );
    if (failed > 0) process.exitCode = 1;
  }
} finally {
  if (!values.keep) rmSync(directory, { recursive: true });
}
