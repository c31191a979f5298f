// Puts the compiled C libraries of the built-in targets into the built @callframe/targets, just before it is packed.
// A program can then use the library with no front end for C, and no wait. Names pick some of the targets.
import { readdirSync, writeFileSync } from 'node:fs';
import { precompileLibrary } from '../packages/driver/dist/index.js';
import { c } from '../packages/frontend-c/dist/index.js';
import { builtInTargets } from '../packages/targets/dist/index.js';

const dist = new URL('../packages/targets/dist/', import.meta.url);
const wanted = process.argv.slice(2);
const loaders = [];
for (const { name, load } of builtInTargets) {
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  const library = await precompileLibrary(await load(), [c]);
  writeFileSync(new URL(`library-${name}.js`, dist), `export default ${JSON.stringify(library)};\n`);
  loaders.push(`  '${name}': () => import('./library-${name}.js'),\n`);
}

const placeholder = readdirSync(dist).find((name) => /^precompiled-\w+\.js$/.test(name));
if (!placeholder) throw new Error('the built package has no module for precompiled.ts');
const loader = 'export const loadPrecompiled = async (name) => (await loaders[name]?.())?.default;\n';
writeFileSync(new URL(placeholder, dist), `const loaders = {\n${loaders.join('')}};\n${loader}`);
