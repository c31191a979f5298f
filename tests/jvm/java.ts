import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { callframe, execute } from '#support';

let count = 0;

/** Saves an artifact in a folder, and gives its path. */
export function saved(directory, { files: [{ name, bytes }] }) {
  const path = join(directory, `${++count}-${name}`);
  writeFileSync(path, bytes);
  return path;
}

/** Builds a JAR in a folder, and gives its path. */
export function jarOf(directory, source, ...options) {
  const path = join(directory, `${++count}.jar`);
  expect(callframe(['build', source, '-t', 'jvm', ...options, '-o', path]).stderr).toBe('');
  return path;
}

/** `java` with every class verified, and with the options that start it soonest. */
export const JAVA = ['java', '-Xverify:all', '-Xmx512m', '-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC'];

export function java(args, options = {}) {
  return execute(JAVA[0], [...JAVA.slice(1), ...args], options);
}
