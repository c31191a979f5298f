// Compiles the C library of each built-in target into the built site, so that a first visit need not.
import { writeFileSync } from 'node:fs';
import { isMainThread, Worker, workerData } from 'node:worker_threads';
import { precompileLibrary } from '@callframe/driver';
import { c } from '@callframe/frontend-c';
import { builtInTargets } from '@callframe/targets';

if (isMainThread) {
  for (const index of builtInTargets.keys()) new Worker(new URL(import.meta.url), { workerData: index });
} else {
  const { name, load } = builtInTargets[workerData];
  const { entries } = await precompileLibrary(await load(), [c]);
  writeFileSync(new URL(`dist/library-${name}.json`, import.meta.url), JSON.stringify({ entries }));
}
