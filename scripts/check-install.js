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

async function checkCommand(title, folder, ...moreTargets) {
  const command = join(folder, 'node_modules/.bin/callframe');
  for (const target of ['all', ...moreTargets]) {
    const output = run(folder, command, 'run', resolve('examples/eight-arguments.c'), '-t', target);
    assert.equal(output, readFileSync('examples/eight-arguments.out', 'utf8'));
  }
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
await checkCommand('from git', folderWith({ callframe: `git+${pathToFileURL('.')}` }));
