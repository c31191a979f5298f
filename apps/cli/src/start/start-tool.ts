/*
 * A build system starts `cc` hundreds of times on tiny inputs, and most of such a run would go to parsing our own code.
 * So the tools are bundled as one script, and the bytecode that V8 makes of it is kept in the cache. V8 compiles a
 * function when it is first called, so the cache is written again after each kind of work that is new to it.
 */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';
import { diskCache } from '@callframe/driver/node';
import type * as Tools from '../cc/tools.ts';

/** Differs for each build of the command. The bundler defines it. */
declare const BUILD_NAME: string;

export function isTool(name: string): name is Tools.ToolName {
  return ['build', 'run', 'cc', 'ar', 'ranlib'].includes(name);
}

/** A script that comes from the cache cannot use `import()`, so it is given ours. */
function requireForScript(name: string): unknown {
  return name.endsWith('/import-module.ts') ? { importModule: (url: string) => import(url) } : require(name);
}

export async function startTool(name: Tools.ToolName, words: readonly string[]): Promise<void> {
  const cache = diskCache();
  // Each target has an entry for compiling and one for linking, so that a run reads little code that it does not use.
  const target = words.findLast(
    (word, index) => /^(--target=|-m32)/.test(word) || /^(-t|--target)$/.test(words[index - 1]),
  );
  const links = !words.some((word) => /^-[cSE]$/.test(word));
  // A response file may name a target too.
  const isNative = name !== 'build' && name !== 'run' && !words.some((word) => /^(--target|@)/.test(word));
  const scriptName = isNative ? 'native-tools' : 'tools';
  const key = [
    scriptName,
    BUILD_NAME,
    process.version,
    process.arch,
    name,
    links,
    target?.replace(/\W/g, '_').slice(-40),
  ].join('-');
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
  if (name !== 'run') process.exit();
}
