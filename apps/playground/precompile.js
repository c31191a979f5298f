// Compiles the C library of each built-in target into the built site, so that a first visit need not. The command
// line carries the site, and uses the same files.
import { writeFileSync } from 'node:fs';
import { isMainThread, Worker, workerData } from 'node:worker_threads';
import { precompileLibrary } from '@callframe/driver';
import { c } from '@callframe/frontend-c';
import { builtInTargets } from '@callframe/targets';

if (isMainThread) {
  for (const index of builtInTargets.keys()) new Worker(new URL(import.meta.url), { workerData: index });
} else {
  const { name, load } = builtInTargets[workerData];
  const { bytes } = await precompileLibrary(await load(), [c]);
  writeFileSync(new URL(`dist/library-${name}.bin`, import.meta.url), bytes);
}
