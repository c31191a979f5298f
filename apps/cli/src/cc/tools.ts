// `build`, `run`, and the stand-ins for a system's build tools. This file is the root of the scripts that
// start/start-tool.ts runs.
import { bytesRead } from '../inputs.ts';
import { exitStatusFor } from '../report.ts';

export type ToolName = 'build' | 'run' | 'cc' | 'ld' | 'ar' | 'ranlib';

/**
 * Runs a tool, and sets the exit status. Gives a name for the kind of work, which is the same for runs that call much
 * the same functions.
 */
export async function runTool(name: ToolName, words: readonly string[]): Promise<string> {
  try {
    if (name === 'cc') await (await import('./cc.ts')).cc(words);
    else if (name === 'ld') await (await import('./ld.ts')).ld(words);
    else if (name === 'build' || name === 'run') await (await import('../build-or-run.ts')).buildOrRun(name, words);
    else (await import('./ar.ts'))[name](words);
  } catch (thrown) {
    process.exitCode = exitStatusFor(thrown);
  }
  const steps = new Set(words.filter((word) => /^-([cSEg]|O\d)$/.test(word)).sort());
  const sizeClass = Math.ceil(Math.log2(bytesRead() + 1) / 2);
  return [...steps, sizeClass, process.exitCode ?? 0].join(' ');
}
