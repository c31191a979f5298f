import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execute } from '#support';

let count = 0;

/** Saves an artifact in a folder, and gives its path. */
export function saved(directory, { files: [{ name, bytes }] }) {
  const path = join(directory, `${++count}-${name}`);
  writeFileSync(path, bytes);
  return path;
}

/** Runs `java` with every class verified, and with the options that start it soonest. */
export function java(args, options = {}) {
  return execute('java', ['-Xverify:all', '-Xmx512m', '-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', ...args], options);
}
