// Our linker as a command of its own. libtool and gettext ask `cc` for it, and then ask it what it can do.
import { print, UsageError } from '../report.ts';
import { cc } from './cc.ts';

/** libtool makes shared libraries if this text lists "supported targets", as GNU ld's does. */
const USAGE = `Usage: ld [options] file...

Links x86 objects and archives into a static program, with GNU ld's options.
It makes no shared libraries.
`;

const EMULATIONS: Readonly<Record<string, string>> = { elf_x86_64: '-m64', elf_i386: '-m32' };

export async function ld(given: readonly string[]): Promise<void> {
  if (given.includes('--help')) return print('stdout', USAGE);
  const [words, line] = [[...given], ['-nostdlib']];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (word.startsWith('-m')) {
      const emulation = word.slice('-m'.length) || (words.shift() ?? '');
      if (!Object.hasOwn(EMULATIONS, emulation)) throw new UsageError(`our linker has no emulation '${emulation}'`);
      line.push(EMULATIONS[emulation]);
    } else if (word === '-o') line.push(word, ...words.splice(0, 1));
    else line.push('-Xlinker', word);
  }
  await cc(line);
}
