import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

/** Runs a program to its end and gives its `status`, `signal`, `stdout` and `stderr`. */
export function execute(program, args = [], options = {}) {
  const { error, status, signal, stdout, stderr } = spawnSync(program, args, {
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    timeout: 150_000,
    ...options,
  });
  // A program may end without reading its input.
  if (error && error.code !== 'EPIPE') throw error;
  return { status, signal, stdout, stderr };
}

/** A folder that is removed after the enclosing file or suite. Call it outside `it`. */
export function scratchDirectory() {
  const directory = mkdtempSync(join(tmpdir(), 'callframe-'));
  afterAll(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}
