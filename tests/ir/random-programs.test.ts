import wasm from '@callframe/backend-wasm';
import { build } from '@callframe/driver';
import { bind, parseModule, printModule } from '@callframe/ir';
import { MemoryHost } from '@callframe/machine';
import { builtInTargets } from '@callframe/targets';
import { expect, it } from 'vitest';
import { seededRandom } from '#support';
import pocket from '../../examples/target/pocket.js';
import { randomProgram } from './random-programs.js';

const targets = [...builtInTargets, { name: 'wasm', load: () => wasm }, { name: 'pocket', load: () => pocket }];

/** The ways in which a module may reach a build. */
const routes = [
  (module) => module,
  (module) => parseModule(printModule(module)),
  (module, layout) => {
    bind(module, layout);
    return parseModule(printModule(module));
  },
];

it.each(targets)('random programs do on $name what their model does', async ({ name, load }) => {
  const target = await load();
  const { layout } = target.backend;
  for (const [index, route] of routes.entries()) {
    const seed = routes.length * targets.findIndex((each) => each.name === name) + index;
    for (const level of [0, 2]) {
      const modules = randomProgram(seededRandom(seed), layout).map((module) => route(module, layout));
      const { artifact } = await build(modules, { target, level, frontends: [], freestanding: true });
      const stop = (await target.load(artifact, { host: new MemoryHost() })).run(50_000_000);
      expect(stop, `seed ${seed} at -O${level}`).toEqual({ kind: 'exit', status: 42 });
    }
  }
});
