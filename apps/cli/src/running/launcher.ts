// How other programs, such as a build system's tests, start a program that the host cannot run by itself.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Target } from '@callframe/driver';
import type { NamedFile } from '@callframe/ir';
import { whyNotNative } from './native.ts';

const FIRST_LINES = '#!/bin/sh\n# A program that Callframe runs follows this command.\n';
const COMMAND_END = ' "$0" "$@"\n';

/** The words that start one of our commands. They begin with Node's path, since Windows cannot start a script. */
export function commandWords(script: string): string[] {
  return [process.execPath, fileURLToPath(new URL(script, import.meta.url))];
}

/** What `-t` was given, in a form that also works in another folder. */
export function portableSpecifier(specifier: string): string {
  return /[./\\]/.test(specifier) && existsSync(specifier) ? resolve(specifier) : specifier;
}

/** The words to put before a program and its arguments. They choose the real machine where there is one. */
export function runnerWords(target: Target, specifier: string, emulate = false): string[] {
  const machine = emulate || whyNotNative(target) ? ['--dir', '.', '--dir', process.cwd()] : ['--native'];
  return [...commandWords('cli.js'), 'run', '-t', portableSpecifier(specifier), ...machine, '--'];
}

/** Puts a shell script before a program, so that the file runs itself. */
export function withLauncher({ name, bytes }: NamedFile, runner: readonly string[]): NamedFile {
  const quoted = runner.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');
  return { name, bytes: Buffer.concat([Buffer.from(`${FIRST_LINES}exec ${quoted}${COMMAND_END}`), bytes]) };
}

export function withoutLauncher(file: NamedFile): NamedFile {
  if (new TextDecoder().decode(file.bytes.subarray(0, FIRST_LINES.length)) !== FIRST_LINES) return file;
  const start = Buffer.from(file.bytes).indexOf(COMMAND_END) + COMMAND_END.length;
  return { ...file, bytes: new Uint8Array(file.bytes.subarray(start)) };
}
