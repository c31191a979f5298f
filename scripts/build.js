// Installs and builds the workspace with nothing but Node and npm. It is quiet unless it has work to do or fails,
// and writes only to standard error, because `npm start` runs a program straight afterwards.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const read = (path) => readFileSync(`${root}/${path}`, 'utf8');
const { packageManager } = JSON.parse(read('package.json'));

function pnpm(command) {
  const { status, stdout, stderr } = spawnSync(`npx --yes ${packageManager} ${command}`, {
    cwd: root,
    shell: true,
    stdio: ['ignore', 'pipe', 'pipe'],
    encoding: 'utf8',
    env: { ...process.env, TURBO_TELEMETRY_DISABLED: '1', TURBO_NO_UPDATE_NOTIFIER: '1' },
  });
  if (status === 0) return;
  process.stderr.write(stdout + stderr);
  process.exit(1);
}

// `npm install git+…` builds through the `prepare` script, which the installation below would start again.
if (process.argv.includes('--prepare') && process.env.npm_config_user_agent?.startsWith('pnpm')) process.exit(0);

if (!existsSync(`${root}/apps/cli/dist`)) console.error('Installing and building Callframe; this happens once.');
pnpm('install --frozen-lockfile');
pnpm('exec turbo run build --output-logs=errors-only');
