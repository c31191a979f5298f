// Puts compiled C libraries into a built package, `targets` or `backend-wasm`, just before it is packed. A program can
// then use the library with no front end for C, and no wait.
import { readdirSync, writeFileSync } from 'node:fs';
import { precompileLibrary } from '../packages/driver/dist/index.js';
import { c } from '../packages/frontend-c/dist/index.js';

/** A module is the one kind of file that Node, browsers and bundlers all load. */
const moduleText = (key, bytes) => `const text = atob('${Buffer.from(bytes).toString('base64')}');
const bytes = new Uint8Array(text.length);
for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
export default { key: '${key}', bytes };
`;

const dist = new URL(`../packages/${process.argv[2]}/dist/`, import.meta.url);
const { builtInTargets, default: target } = await import(new URL('index.js', dist));
const loaders = [];
for (const { name, load } of builtInTargets ?? [{ name: target.backend.name, load: () => target }]) {
  const { key, bytes } = await precompileLibrary(await load(), [c]);
  writeFileSync(new URL(`library-${name}.js`, dist), moduleText(key, bytes));
  loaders.push(`  '${name}': () => import('./library-${name}.js'),\n`);
}

const placeholder = readdirSync(dist).find((name) => /^precompiled-\w+\.js$/.test(name));
if (!placeholder) throw new Error('the built package has no module for precompiled.ts');
const loader = 'export const loadPrecompiled = async (name) => (await loaders[name]?.())?.default;\n';
writeFileSync(new URL(placeholder, dist), `const loaders = {\n${loaders.join('')}};\n${loader}`);
