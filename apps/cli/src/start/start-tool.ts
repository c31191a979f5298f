/*
 * A build system starts `cc` hundreds of times on tiny inputs, and most of such a run would go to parsing our own code.
 * So the tools are bundled as one script, and the bytecode that V8 makes of it is kept in the cache. V8 compiles a
 * function when it is first called, so the cache is written again after each kind of work that is new to it.
 */
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';
import { diskCache } from '@callframe/driver/node';
import type * as Tools from '../cc/tools.ts';
import { relaunch, shouldRelaunch } from './relaunch.ts';

/** Differs for each build of the command. The bundler defines it. */
declare const BUILD_NAME: string;

/** The bytes of the largest source that counts as small, such as a configure script's probe. */
const SMALL_SOURCE = 4000;
/** A build of this many bytes of source repays a second start of Node. */
const LONG_BUILD = 100_000;

export function isTool(name: string): name is Tools.ToolName {
  return ['build', 'run', 'cc', 'ar', 'ranlib'].includes(name);
}

/** Supplies what the bundler left out of a script. One that comes from the cache cannot use `import()`, so it gets ours. */
function requireForScript(name: string): unknown {
  if (name.endsWith('/import-module.ts')) return { importModule: (url: string) => import(url) };
  return require(name.endsWith('/sources.generated.ts') ? join(__dirname, 'library-sources.js') : name);
}

/** The smaller script serves where no target is named, even in a response file. Its short names would spoil a trace. */
function chooseScript(name: Tools.ToolName, words: readonly string[]): string {
  const needsAll = name === 'build' || name === 'run' || words.some((word) => /^(--target|@)/.test(word));
  return needsAll || process.env.CALLFRAME_TRACE ? 'tools' : 'native-tools';
}

/**
 * Each target has entries for running, for compiling and for linking, with and without optimising, and large sources have their own.
 * So a run reads little code that it does not use.
 */
function cacheKey(scriptName: string, name: Tools.ToolName, words: readonly string[], sizes: number[]): string {
  const target = words.findLast(
    (word, index) => /^(--target=|-m32)/.test(word) || /^(-t|--target)$/.test(words[index - 1]),
  );
  const links = !words.some((word) => /^-[cSE]$/.test(word));
  const optimizes = words.some((word) => /^-O(?!0)/.test(word));
  const isLarge = sizes.some((size) => size > SMALL_SOURCE);
  const hasSource = words.some((word) => /\.(c|jack|ir)$/i.test(word));
  // V8 takes back only bytecode that was saved under the same options.
  const hasOptions = process.execArgv.length > 0;
  const kind = [hasSource, links, optimizes, isLarge, hasOptions].map(Number).join('');
  const parts = [scriptName, BUILD_NAME, process.version, process.arch, name, kind];
  return [...parts, target?.replace(/\W/g, '_').slice(-40)].join('-');
}

export async function startTool(name: Tools.ToolName, words: readonly string[]): Promise<void> {
  const sizes = words.filter((word) => word.endsWith('.c') && existsSync(word)).map((path) => statSync(path).size);
  // `run` stays in this process, so that killing it cannot leave a guest running.
  if (name !== 'run' && sizes.reduce((sum, size) => sum + size, 0) >= LONG_BUILD && shouldRelaunch(words))
    return relaunch();
  const cache = diskCache();
  const scriptName = chooseScript(name, words);
  const key = cacheKey(scriptName, name, words, sizes);
  // An entry is a line that lists the kinds of work, and then V8's data.
  const entry = cache.get(key) ?? new Uint8Array();
  const lineEnd = entry.indexOf('\n'.charCodeAt(0));

  const filename = join(__dirname, `${scriptName}.js`);
  // The bundler writes only ASCII, and wraps the script in a function of `module`, `require` and its own URL.
  const source = readFileSync(filename, 'latin1');
  const script = new Script(source, { filename, cachedData: lineEnd < 0 ? undefined : entry.subarray(lineEnd + 1) });
  const tools = { exports: {} as typeof Tools };
  script.runInThisContext()(tools, requireForScript, pathToFileURL(filename).href);
  const work = await tools.exports.runTool(name, words);

  const known =
    script.cachedDataRejected === false ? Buffer.from(entry.subarray(0, lineEnd)).toString().split(',') : [];
  if (!known.includes(work))
    cache.set(key, Buffer.concat([Buffer.from(`${[...known, work]}\n`), script.createCachedData()]));
  // These tools write synchronously and leave nothing running, so Node need not wind down.
  if (name !== 'build' && name !== 'run') process.exit();
}
