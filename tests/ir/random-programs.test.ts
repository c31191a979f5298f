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

const runs = targets.flatMap((target, index) => [0, 2].map((level) => ({ ...target, level, seed: 3 * index + level })));

it.each(runs)('random program $seed does on $name at -O$level what its model does', async ({ load, level, seed }) => {
  const target = await load();
  const { layout } = target.backend;
  const route = routes[Math.floor(seed / 2) % routes.length];
  const modules = randomProgram(seededRandom(seed), layout).map((module) => route(module, layout));
  const { artifact } = await build(modules, { target, level, frontends: [], freestanding: true });
  const stop = (await target.load(artifact, { host: new MemoryHost() })).run(50_000_000);
  expect(stop).toEqual({ kind: 'exit', status: 42 });
});
