// Compiles a Sprig program and runs it on each target:  node examples/language/run.js examples/language/tour.sprig
import { readFileSync } from 'node:fs';
import { build } from '@callframe/driver';
import { diskCache } from '@callframe/driver/node';
import { c } from '@callframe/frontend-c';
import { MemoryHost } from '@callframe/machine';
import { builtInTargets } from '@callframe/targets';
import { compileSprig } from './sprig.js';

const [file] = process.argv.slice(2);
const module = compileSprig(file, readFileSync(file, 'utf8'));

for (const { name, load } of builtInTargets) {
  const target = await load();
  // A build uses its module up, so each target gets a copy. The C front end is there to compile the C library.
  const { artifact } = await build([module.clone()], { target, frontends: [c], cache: diskCache() });
  const host = new MemoryHost();
  (await target.load(artifact, { host })).run();
  console.log(`${name}\n${host.text()}`);
}
