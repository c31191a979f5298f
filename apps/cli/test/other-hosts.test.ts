// What can be seen of Windows and macOS from any host: Node is made to name another, and the PATH is emptied.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { execute, inRepository, scratchDirectory } from '#support';

const cwd = scratchDirectory();
writeFileSync(join(cwd, 'seven.c'), 'int main(void) { return 7; }');

function onHost(platform, arch, line) {
  const disguise = `Object.defineProperties(process, { platform: { value: '${platform}' }, arch: { value: '${arch}' } });`;
  writeFileSync(join(cwd, 'host.cjs'), disguise);
  const env = { ...process.env, PATH: '' };
  return execute(process.execPath, ['-r', './host.cjs', inRepository('apps/cli/dist/cli.js'), ...line.split(' ')], {
    cwd,
    env,
  });
}

it('builds and emulates with no other program at hand', () => {
  expect(onHost('darwin', 'arm64', 'run seven.c')).toMatchObject({ status: 7, stderr: '' });
});

it.each([
  ['darwin', 'arm64'],
  ['win32', 'x64'],
])('says plainly that --native needs Linux, on %s', (platform, arch) => {
  const stderr = expect.stringMatching(
    `^error: .* only on linux-x64, and this is ${platform}-${arch}; leave out --native`,
  );
  expect(onHost(platform, arch, 'run seven.c --native')).toMatchObject({ status: 2, stderr });
});

it('runs tests in the emulator where the real machine is another', () => {
  expect(onHost('darwin', 'arm64', 'toolchain meson').stdout).toMatch(/exe_wrapper = .*'--dir'/);
});
