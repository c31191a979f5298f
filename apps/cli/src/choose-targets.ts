import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { extname, isAbsolute, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Target } from '@callframe/driver';
import { readFile } from '@callframe/driver/node';
import type { NamedFile } from '@callframe/ir';
import { type BuiltInTarget, builtInTargets, isForeignProgram, targetOfAssembly } from '@callframe/targets';
import { importModule } from './import-module.ts';
import { UsageError } from './report.ts';

/** The targets that `-t` lists, or else the one that suits the inputs. */
export async function chooseTargets(list: string | undefined, inputs: readonly NamedFile[] = []): Promise<Target[]> {
  if (list === undefined) {
    const foreign = inputs.find(({ bytes }) => isForeignProgram(bytes));
    if (foreign) throw new UsageError(`${foreign.name} is a program for another processor: name its target with -t`);
    const written = targetOfListings(inputs);
    if (written) return chooseTargets(written);
    const suited = builtInTargets.find(({ defaultFor, isProgram }) =>
      inputs.some(({ name, bytes }) => defaultFor.includes(extname(name)) || isProgram(bytes)),
    );
    return [await loadBuiltIn(suited ?? builtInTargets[0])];
  }
  // A path may have a comma of its own.
  const given = existsSync(list) ? [list] : list.split(',');
  const names = given.flatMap((name) => (name === 'all' ? builtInTargets.map((target) => target.name) : name));
  const load = (name: string): Promise<Target> => {
    const builtIn = builtInTargets.find((target) => target.name === name);
    return builtIn ? loadBuiltIn(builtIn) : loadPlugIn(name);
  };
  return [...new Set(await Promise.all([...new Set(names)].map(load)))];
}

/** The command carries the playground, and so has the compiled C library of each built-in target. */
async function loadBuiltIn({ name, load }: BuiltInTarget): Promise<Target> {
  const precompiled: Target['precompiled'] = async () => {
    const bytes = readFile(fileURLToPath(new URL(`playground/library-${name}.bin`, import.meta.url)));
    return bytes && { bytes };
  };
  return { ...(await load()), precompiled };
}

/** The target that the assembly files among the inputs are written for. A `.s` file that suits any is for the default. */
function targetOfListings(inputs: readonly NamedFile[]): string | undefined {
  const verdicts = inputs.map(targetOfAssembly);
  const names = [...new Set(verdicts)].filter((name) => name !== undefined && name !== 'unclear');
  if (names.length > 1) throw new UsageError(`the assembly files are for ${names.join(' and ')}: choose one with -t`);
  const unclear = inputs.find(({ name }, index) => verdicts[index] === 'unclear' && /\.asm$/i.test(name));
  if (names.length === 0 && unclear)
    throw new UsageError(`${unclear.name} does not show which machine it is for: give -t x86-32, -t x86-64 or -t hack`);
  return names[0];
}

/** For a command that works on one target. */
export async function chooseTarget(name: string | undefined, inputs: readonly NamedFile[] = []): Promise<Target> {
  const [target, ...others] = await chooseTargets(name, inputs);
  if (others.length > 0) throw new UsageError(`this command takes one target, not '${name}'`);
  return target;
}

/** A target that is not built in is the default export of a module. */
async function loadPlugIn(name: string): Promise<Target> {
  const url = await findPlugIn(name);
  if (!url) {
    const names = builtInTargets.map((target) => target.name).join(', ');
    throw new UsageError(`unknown target '${name}': give one of ${names}, an installed package or a path`);
  }
  const loaded = await importModule(url.href).catch((thrown: unknown) => {
    throw new UsageError(`the target '${name}' cannot be loaded: ${thrown}`, { cause: thrown });
  });
  const target = loaded.default as Target | undefined;
  if (!target?.backend || !target.load) throw new UsageError(`the default export of '${name}' is not a target`);
  return target;
}

/**
 * A short name such as `wasm` stands for `@callframe/backend-wasm`, installed in the working directory or beside this
 * command. Any name may also be a package or a path, as `import` or `require` would find it in the working directory.
 */
async function findPlugIn(name: string): Promise<URL | undefined> {
  const { moduleResolve } = await import('import-meta-resolve');
  const here = pathToFileURL(resolve('index.js'));
  const short = /^[a-z\d][\w-]*$/.test(name) ? [here, new URL(import.meta.url)] : [];
  const lookUps = [
    ...short.map((from) => () => moduleResolve(`@callframe/backend-${name}`, from)),
    ...(name.startsWith('.') || isAbsolute(name) ? [] : [() => moduleResolve(name, here)]),
    () => pathToFileURL(createRequire(here).resolve(name)),
  ];
  for (const lookUp of lookUps) {
    try {
      return lookUp();
    } catch {
      // The name is not of this kind.
    }
  }
  return undefined;
}
