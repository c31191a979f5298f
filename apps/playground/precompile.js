// Puts the compiled C library of each target into the built site, so that a first visit need not compile it. The
// command line carries the site, and uses the same files.
import { writeFileSync } from 'node:fs';
import aarch64 from '@callframe/backend-aarch64';
import { precompileLibrary } from '@callframe/driver';
import { c } from '@callframe/frontend-c';
import { builtInTargets } from '@callframe/targets';

const write = (name, { bytes }) => writeFileSync(new URL(`dist/library-${name}.bin`, import.meta.url), bytes);

for (const { name, load } of builtInTargets) write(name, await (await load()).precompiled());
write('aarch64', await precompileLibrary(aarch64, [c]));
