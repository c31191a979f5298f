import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { execute } from '#support';

/** Compiles Java sources, and gives the folder and each class's bytes by name. */
export function javac(directory, sources, ...options) {
  const folder = mkdtempSync(join(directory, 'classes-'));
  expect(execute('javac', ['-encoding', 'UTF-8', '-d', folder, ...options, ...sources]).stderr).toBe('');
  const classes = new Map(
    readdirSync(folder).map((name) => [name.replace('.class', ''), readFileSync(join(folder, name))]),
  );
  return { folder, classes };
}

export const PROGRAMS = ['Arithmetic', 'Objects', 'Exceptions', 'NanBits', 'Containers', 'Texts'];
export const programSources = PROGRAMS.map((name) => join(import.meta.dirname, 'programs', `${name}.java`));
