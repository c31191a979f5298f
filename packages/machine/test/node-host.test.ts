import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { decodePath, encodePath } from '@callframe/machine';
import { nodeHost } from '@callframe/machine/node';
import { expect, it } from 'vitest';
import { describeWith, hasOracle, inRepository, scratchDirectory } from '#support';

describeWith(['symbolic-links'], 'nodeHost', () => {
  const top = scratchDirectory();
  const granted = join(top, 'granted folder');
  const outside = join(top, 'granted folder 2');
  mkdirSync(granted);
  mkdirSync(outside);
  writeFileSync(join(granted, 'note'), 'inside');
  writeFileSync(join(outside, 'note'), 'outside');
  symlinkSync('note', join(granted, 'inward'));
  symlinkSync(outside, join(granted, 'outward'));
  symlinkSync(join(outside, 'note'), join(granted, 'outward-file'));
  symlinkSync(join(outside, 'new'), join(granted, 'dangling'));
  const { files } = nodeHost({ directories: [granted] });

  it('has no files unless a folder is granted, and refuses one that is missing', () => {
    expect(nodeHost().files).toBeUndefined();
    expect(() => nodeHost({ directories: [join(top, 'missing')] })).toThrow('no such folder');
  });

  it('creates, writes, renames, lists and removes', () => {
    expect(files.makeDirectory(`${granted}/made`)).toBeUndefined();
    const file = files.open(`${granted}/made/a`, { write: true, create: true, exclusive: true });
    expect(file.write(Buffer.from('hello'), 0)).toBe(5);
    file.close();
    expect(file.write(Buffer.from('late'), 0)).toBe('EBADF');
    expect(files.open(`${granted}/made/a`, { write: true, create: true, exclusive: true })).toBe('EEXIST');
    expect(files.rename(`${granted}/made/a`, `${granted}/made/b`)).toBeUndefined();
    expect(readFileSync(`${granted}/made/b`, 'utf8')).toBe('hello');
    expect(files.list(`${granted}/made`)).toMatchObject([{ name: 'b', kind: 'file' }]);
    expect(files.remove(`${granted}/made/b`)).toBeUndefined();
    expect(files.removeDirectory(`${granted}/made`)).toBeUndefined();
    expect(files.status(`${granted}/made/b`)).toBe('ENOENT');
  });

  it('follows a link that stays inside', () => {
    expect(files.status(`${granted}/inward`)).toMatchObject({ kind: 'file', size: 6 });
  });

  it.each(['../granted folder 2/note', '../missing', 'outward/note', 'outward/new', 'outward-file', 'dangling'])(
    'refuses %s',
    (path) => {
      expect(files.open(`${granted}/${path}`, { read: true })).toBe('EACCES');
      expect(files.open(`${granted}/${path}`, { write: true, create: true, truncate: true })).toBe('EACCES');
      expect(files.status(`${granted}/${path}`)).toBe('EACCES');
      expect(readFileSync(join(outside, 'note'), 'utf8')).toBe('outside');
      expect(existsSync(join(outside, 'new'))).toBe(false);
    },
  );

  it('changes and lists nothing outside', () => {
    expect(files.list(top)).toBe('EACCES');
    expect(files.list(`${granted}/outward`)).toBe('EACCES');
    expect(files.remove(`${granted}/outward/note`)).toBe('EACCES');
    expect(files.makeDirectory(`${granted}/outward/made`)).toBe('EACCES');
    expect(files.rename(`${granted}/note`, `${outside}/moved`)).toBe('EACCES');
    expect(files.rename(`${outside}/note`, `${granted}/moved`)).toBe('EACCES');
    expect(files.removeDirectory(granted)).toBe('EACCES');
  });

  it('shows a link as itself, and never acts through one that leads outside', () => {
    expect(files.status(`${granted}/outward`, { noFollow: true }).kind).toBe('link');
    expect(files.readLink(`${granted}/inward`)).toEqual({ target: 'note' });
    expect(files.open(`${granted}/inward`, { read: true, noFollow: true })).toBe('ELOOP');
    expect(files.status(`${granted}/outward/`, { noFollow: true })).toBe('EACCES');
    expect(files.setPermissions(`${granted}/outward-file`, 0)).toBe('EACCES');
    expect(files.setTimes(`${granted}/outward-file`, { accessed: 0, modified: 0 })).toBe('EACCES');
    expect(files.makeHardLink(`${outside}/note`, `${granted}/hard`)).toBe('EACCES');
    expect(files.makeHardLink(`${granted}/outward/note`, `${granted}/hard`)).toBe('EACCES');
    expect(files.makeSymbolicLink('..', `${granted}/up`)).toBeUndefined();
    expect(files.list(`${granted}/up`)).toBe('EACCES');
    expect(files.open(`${granted}/up/new`, { write: true, create: true })).toBe('EACCES');
    expect(files.rename(`${granted}/outward/`, `${granted}/taken`)).toBe('ENOTDIR');
    expect(files.remove(`${granted}/note/`)).toBe('ENOTDIR');
  });

  it.runIf(hasOracle('linux'))('keeps names that are not UTF-8 apart', () => {
    const names = [
      [0xe9],
      [0xe8],
      [0xc3, 0xa9],
      [0xef, 0xbb, 0xbf],
      [0xed, 0xb2, 0x80],
      [0xf0, 0x90, 0x82, 0x80, 0x80],
    ];
    files.makeDirectory(`${granted}/names`);
    for (const name of names)
      expect(files.makeDirectory(`${granted}/names/${decodePath(Uint8Array.from(name))}`)).toBeUndefined();
    expect(
      files
        .list(`${granted}/names`)
        .map(({ name }) => [...encodePath(name)])
        .sort(),
    ).toEqual(names.sort());
    expect(files.makeDirectory(`${granted}/names/\ud800`)).toBe('EILSEQ');
  });

  it('locks ranges, splits them, and releases them on closing', () => {
    const [first, second] = [1, 2].map(() => files.open(`${granted}/note`, { read: true, write: true }));
    expect(first.lock({ kind: 'exclusive', start: 0, end: Infinity })).toBeUndefined();
    expect(first.lock({ kind: 'shared', start: 10, end: 20 })).toBeUndefined();
    expect(second.lock({ kind: 'shared', start: 10, end: 20 })).toBeUndefined();
    expect(second.lock({ kind: 'shared', start: 10, end: 21 })).toBe('EAGAIN');
    expect(second.findConflict({ kind: 'shared', start: 15, end: 30 })).toMatchObject({ start: 20, end: Infinity });
    expect(first.lock({ kind: 'exclusive', start: 20, end: 25 })).toBeUndefined();
    expect(second.findConflict({ kind: 'shared', start: 20, end: 21 })).toMatchObject({ start: 20, end: Infinity });
    first.close();
    expect(second.lock({ kind: 'exclusive', start: 0, end: 30 })).toBeUndefined();
    second.close();
  });

  it("keeps out of another run's lock until that run is killed", async () => {
    const whole = { kind: 'exclusive', start: 0, end: 100 };
    const script = `const { nodeHost } = await import(${JSON.stringify(pathToFileURL(inRepository('packages/machine/dist/node/index.js')))});
      const host = nodeHost({ directories: ['.'] });
      console.log(host.files.open('note', { write: true }).lock(${JSON.stringify(whole)}));
      host.sleep(20000);`;
    const holder = spawn(process.execPath, ['--input-type=module', '-e', script], { cwd: granted });
    await once(holder.stdout, 'data');
    const file = files.open(`${granted}/note`, { write: true });
    expect(file.lock(whole)).toBe('EAGAIN');
    holder.kill('SIGKILL');
    await once(holder, 'exit');
    expect(file.lock(whole)).toBeUndefined();
    file.close();
  });
});
