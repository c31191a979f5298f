import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Address } from '@callframe/isa-hack';
import { inRepository } from '../corpora/processes.ts';
import { writeScript } from './official-tools.ts';
import { type Course, callframe, jackProgramsIn, report, runOurs, workingCopy } from './workspace.ts';

/** What we build must leave the same screen in the official emulators as in ours, with no key pressed. */
export function checkInOfficialEmulators({ projects, official }: Course): void {
  const examples = inRepository('examples');
  const cPrograms = readdirSync(examples).filter((name) => name.endsWith('.c'));
  const programs = [
    ...jackProgramsIn(join(projects, '11')),
    ...jackProgramsIn(join(examples, 'jack')),
    ...cPrograms.map((name) => join(examples, name)),
  ];
  for (const program of programs) {
    for (const [emit, level] of [
      ['vm', '-O0'],
      ['vm', '-O2'],
      ['exe', '-O0'],
      ['exe', '-O2'],
    ]) {
      if (emit === 'vm' && level === '-O2' && !program.endsWith('.c')) continue;
      const output = emit === 'vm' ? workingCopy() : join(workingCopy(), 'Program.hack');
      callframe('build', program, '-t', 'hack', '--console', 'screen', '--emit', emit, level, '-o', output);
      const { steps, screen } = runOurs(output);
      const theirs = official.run(writeScript(output, steps, Address.screen, screen.length));
      report(
        isDeepStrictEqual(theirs, screen),
        `${basename(program)} ${level} as ${emit} in the official emulator, ${steps} steps`,
      );
    }
  }
}
