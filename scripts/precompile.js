// Puts compiled C libraries into a built package, such as `targets` or a backend's. A program can then use the
// library with no front end for C, and no wait. Each target has a worker thread.
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { isMainThread, Worker, workerData } from 'node:worker_threads';
import { precompileLibrary } from '../packages/driver/dist/index.js';
import { c } from '../packages/frontend-c/dist/index.js';

const dist = new URL(`../packages/${process.argv[2]}/dist/`, import.meta.url);
const { builtInTargets, default: target } = await import(new URL('index.js', dist));
const targets = builtInTargets ?? [{ name: target.backend.name, load: () => target }];

/** A module is the one kind of file that Node, browsers and bundlers all load. */
async function writeLibrary({ name, load }) {
  const { key, bytes } = await precompileLibrary(await load(), [c]);
  const text = `const text = atob('${Buffer.from(bytes).toString('base64')}');
const bytes = new Uint8Array(text.length);
for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
export default { key: '${key}', bytes };
`;
  writeFileSync(new URL(`library-${name}.js`, dist), text);
}

function writeLoader() {
  const placeholder = readdirSync(dist).find((name) => /^precompiled-\w+\.js$/.test(name));
  if (!placeholder) throw new Error('the built package has no module for precompiled.ts');
  const loaders = targets.map(({ name }) => `  '${name}': () => import('./library-${name}.js'),\n`);
  const loader = 'export const loadPrecompiled = async (name) => (await loaders[name]?.())?.default;\n';
  writeFileSync(new URL(placeholder, dist), `const loaders = {\n${loaders.join('')}};\n${loader}`);
}

if (isMainThread) {
  const start = (_, index) => new Worker(new URL(import.meta.url), { argv: process.argv.slice(2), workerData: index });
  await Promise.all(targets.map(start).map((worker) => once(worker, 'exit')));
  writeLoader();
} else {
  await writeLibrary(targets[workerData]);
}
