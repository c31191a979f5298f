// Puts the compiled C library of each built-in target into the built site, so that a first visit need not compile it. The
// command line carries the site, and uses the same files.
import { writeFileSync } from 'node:fs';
import { builtInTargets } from '@callframe/targets';

for (const { name, load } of builtInTargets) {
  const { bytes } = await (await load()).precompiled();
  writeFileSync(new URL(`dist/library-${name}.bin`, import.meta.url), bytes);
}
