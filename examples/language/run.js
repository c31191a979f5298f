// Compiles a Sprig program and runs it on each target:  node examples/language/run.js examples/language/primes.sprig
import { readFileSync } from 'node:fs';
import { build } from '@callframe/driver';
import { diskCache } from '@callframe/driver/node';
import { c } from '@callframe/frontend-c';
import { parseModule, printModule } from '@callframe/ir';
import { MemoryHost } from '@callframe/machine';
import { builtInTargets } from '@callframe/targets';
import { compileSprig } from './sprig.js';

const [file] = process.argv.slice(2);
// A build uses its module up, so each target reads its own copy from the one text.
const text = printModule(compileSprig(file, readFileSync(file, 'utf8')));

for (const { name, load } of builtInTargets) {
  const target = await load();
  // The C front end is there to compile the C library, once.
  const { artifact } = await build([parseModule(text)], { target, frontends: [c], cache: diskCache() });
  const host = new MemoryHost();
  (await target.load(artifact, { host })).run();
  console.log(`${name}\n${host.text()}`);
}
