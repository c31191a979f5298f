// passes/NAME.c gives each pass something to do, and passes/NAME.txt shows what it does. `vitest -u` rewrites those.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { x86_64 } from '@callframe/backend-x86-64';
import { build } from '@callframe/driver';
import { c } from '@callframe/frontend-c';
import { interpret, parseModule, printModule } from '@callframe/ir';
import { passNames } from '@callframe/optimizer';
import { expect, it } from 'vitest';

const externals = { strlen: ([address], memory) => BigInt(memory.view(address, 5).indexOf(0)) };
const resultsOf = (text) =>
  [0n, 1n, 4n, 7n, 13n].map((n) => interpret(parseModule(text, 'test.ir'), 'f', [n], { externals }).value);

/** These only gather facts for other passes, so their files show the whole pipeline's work. */
const ANALYSES = ['infer-attributes'];

it.each(passNames)('%s', async (pass) => {
  const path = join(import.meta.dirname, 'passes', pass);
  const stages = [];
  await build([{ name: 'test.c', bytes: readFileSync(`${path}.c`) }], {
    target: { backend: x86_64 },
    frontends: [c],
    emit: 'obj',
    verify: true,
    afterPass: (name, module) =>
      name !== 'generate' && stages.push({ name, text: printModule(module, { positions: false }) }),
  });
  const first = stages.findIndex(({ name, text }, index) => name === pass && text !== stages[index - 1].text);
  const [from, to] = ANALYSES.includes(pass) ? [0, stages.length - 1] : [first - 1, first];
  expect(to).toBeGreaterThan(0);
  const expected = resultsOf(stages[0].text);
  expect(expected).not.toContain(undefined);
  expect(resultsOf(stages[to].text)).toEqual(expected);
  const [before, after] = [from, to].map((index) =>
    stages[index].text.replace(/^(callframe-ir|module|layout) .*\n/gm, ''),
  );
  await expect(`; before\n${before}\n; after\n${after}`).toMatchFileSnapshot(`${path}.txt`);
});
