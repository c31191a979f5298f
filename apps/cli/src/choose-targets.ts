import { createRequire } from 'node:module';
import { extname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Target } from '@callframe/driver';
import type { NamedFile } from '@callframe/ir';
import { builtInTargets } from '@callframe/targets';
import { UsageError } from './report.ts';

/** The targets that `-t` names, or else the one that suits the inputs. */
export async function chooseTargets(name: string | undefined, inputs: readonly NamedFile[] = []): Promise<Target[]> {
  if (name === 'all') return Promise.all(builtInTargets.map((target) => target.load()));
  if (name !== undefined)
    return [await (builtInTargets.find((target) => target.name === name)?.load() ?? loadPlugIn(name))];
  const suited = builtInTargets.find(({ defaultFor, isProgram }) =>
    inputs.some(({ name, bytes }) => defaultFor.includes(extname(name)) || isProgram(bytes)),
  );
  return [await (suited ?? builtInTargets[0]).load()];
}

/** For a command that works on one target. */
export async function chooseTarget(name: string | undefined, inputs: readonly NamedFile[] = []): Promise<Target> {
  if (name === 'all') throw new UsageError("this command takes one target, not 'all'");
  return (await chooseTargets(name, inputs))[0];
}

/** A package name or a path, looked up from the working directory. Its default export is the target. */
async function loadPlugIn(specifier: string): Promise<Target> {
  let path: string;
  try {
    path = createRequire(resolve('index.js')).resolve(specifier);
  } catch {
    const names = builtInTargets.map(({ name }) => name).join(', ');
    throw new UsageError(`unknown target '${specifier}': give one of ${names}, an installed package or a path`);
  }
  const target: Target | undefined = (await import(pathToFileURL(path).href)).default;
  if (!target?.backend) throw new UsageError(`the default export of '${specifier}' is not a target`);
  return target;
}
