// Installs the packages as users will, each in an empty folder from packed tarballs, and runs what its README shows.
// Then it does the same with the command line, from its tarball and from git. It checks what is committed and built.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const scratch = mkdtempSync(join(tmpdir(), 'callframe-install-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
const { packageManager } = JSON.parse(readFileSync('package.json', 'utf8'));
const run = (cwd, program, ...words) => execFileSync(program, words, { cwd, encoding: 'utf8', stdio: 'pipe' });

console.log('Packing the packages…');
run(
  '.',
  'npx',
  '--yes',
  packageManager,
  '--recursive',
  '--filter=./packages/*',
  '--filter=./apps/cli',
  'pack',
  '--pack-destination',
  scratch,
);
const tarballs = Object.fromEntries(
  readdirSync(scratch).map((file) => [
    file.replace(/^callframe-(.*)-\d+\.\d+\.\d+\.tgz$/, '@callframe/$1'),
    `file:${join(scratch, file)}`,
  ]),
);

/** The overrides only say where a package comes from, if something depends on it. */
function folderWith(dependencies) {
  const folder = mkdtempSync(join(scratch, 'user-'));
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ type: 'module', dependencies, overrides: tarballs }));
  run(folder, 'npm', 'install', '--no-audit', '--no-fund', '--install-strategy=nested');
  return folder;
}

for (const name of readdirSync('packages')) {
  const [, example] = /^```js\n(.*?)^```$/ms.exec(readFileSync(`packages/${name}/README.md`, 'utf8'));
  const imported = [...example.matchAll(/from '(@callframe\/[\w-]+)/g)].map(([, each]) => each);
  const folder = folderWith(Object.fromEntries(imported.map((each) => [each, tarballs[each]])));
  writeFileSync(join(folder, 'example.js'), example);
  const output = run(folder, 'node', 'example.js');
  for (const [, promised] of example.matchAll(/console\.log.*; \/\/ ([^;\n]+)/g))
    assert(output.includes(promised), name);
  console.log(`ok  ${name}, with ${imported.join(' ')}`);
}

const IR_ONLY = `import { readFileSync } from 'node:fs';
  import wasm from '@callframe/backend-wasm';
  import { build } from '@callframe/driver';
  import { parseModule } from '@callframe/ir';
  import { MemoryHost } from '@callframe/machine';
  import { builtInTargets } from '@callframe/targets';
  for (const target of [wasm, ...(await Promise.all(builtInTargets.map(({ load }) => load())))]) {
    const { artifact } = await build([parseModule(readFileSync(process.argv[2], 'utf8'))], { target, frontends: [] });
    const host = new MemoryHost();
    (await target.load(artifact, { host })).run();
    process.stdout.write(host.text());
  }`;
const withoutC = folderWith(
  Object.fromEntries([...IR_ONLY.matchAll(/@callframe\/[\w-]+/g)].map(([each]) => [each, tarballs[each]])),
);
writeFileSync(join(withoutC, 'example.js'), IR_ONLY);
assert(!readFileSync(join(withoutC, 'package-lock.json'), 'utf8').includes('frontend-c'));
assert.equal(run(withoutC, 'node', 'example.js', resolve('examples/factorial.ir')), '2432902008176640000\n'.repeat(5));
console.log('ok  IR that calls the C library, without the C front end');

async function checkCommand(title, folder, ...moreTargets) {
  const command = join(folder, 'node_modules/.bin/callframe');
  process.env.CALLFRAME_CACHE = join(folder, 'cache');
  for (const target of ['all', ...moreTargets]) {
    const output = run(folder, command, 'run', resolve('examples/eight-arguments.c'), '-t', target);
    assert.equal(output, readFileSync('examples/eight-arguments.out', 'utf8'));
  }
  // The libraries came compiled, so the cache has only the command's own bytecode.
  assert.deepEqual(
    readdirSync(join(folder, 'cache')).filter((name) => !name.startsWith('tools-')),
    [],
  );
  const server = spawn(command, ['playground']);
  try {
    const [address] = /http:\S+/.exec(await once(server.stdout, 'data'));
    for (const path of ['', 'page.js', 'worker.js']) assert((await fetch(address + path)).ok, path);
  } finally {
    server.kill();
  }
  console.log(`ok  the command line, ${title}`);
}

const [cli, wasm] = ['@callframe/cli', '@callframe/backend-wasm'];
await checkCommand('from its tarball', folderWith({ [cli]: tarballs[cli], [wasm]: tarballs[wasm] }), wasm);
console.log('Installing from git, which builds everything afresh…');
await checkCommand('from git', folderWith({ callframe: `git+${pathToFileURL('.')}` }));
