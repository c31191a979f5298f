import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { nodeHost } from '@callframe/machine/node';
import { describe, expect, it } from 'vitest';
import { scratchDirectory } from '#support';

describe('nodeHost', () => {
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
    expect(files.list(`${granted}/made`)).toEqual([{ name: 'b', kind: 'file' }]);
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
});
