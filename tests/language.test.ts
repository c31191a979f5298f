import { readFileSync } from 'node:fs';
import wasm from '@callframe/backend-wasm';
import { build } from '@callframe/driver';
import { diskCache } from '@callframe/driver/node';
import { c } from '@callframe/frontend-c';
import { MemoryHost } from '@callframe/machine';
import { builtInTargets } from '@callframe/targets';
import { describe, expect, it } from 'vitest';
import { compileSprig } from '../examples/language/sprig.js';

const read = (name) => readFileSync(new URL(`../examples/language/${name}`, import.meta.url), 'utf8');

async function run(target, source, { level, stress }) {
  const module = compileSprig('test.sprig', source, { stress });
  const { artifact } = await build([module], { target, level, frontends: [c], cache: diskCache(), verify: true });
  const host = new MemoryHost();
  return { stop: (await target.load(artifact, { host })).run(), output: host.text() };
}

describe.each([...builtInTargets, { name: 'wasm', load: () => wasm }])('Sprig on $name', ({ load }) => {
  it.each([0, 2].flatMap((level) => [false, true].map((stress) => ({ level, stress }))))(
    'runs the tour at -O$level, collecting at every allocation: $stress',
    async (options) => {
      const expected = { stop: { kind: 'exit', status: 0 }, output: read('tour.out') };
      expect(await run(await load(), read('tour.sprig'), options)).toEqual(expected);
    },
  );
});

it('reports an exception that leaves main, such as a full heap', async () => {
  const source = 'fn main() { let list = Nil(); while 1 { list = Cons(0, list); } }';
  expect(await run(wasm, source, {})).toEqual({
    stop: { kind: 'exit', status: 1 },
    output: 'uncaught OutOfMemory()\n',
  });
});
