import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { CALLFRAME, execute, inRepository } from '../corpora/processes.ts';
import { type Course, callframe, jackProgramsIn, report, workingCopy } from './workspace.ts';

/** Answers for the programs that ask, and moves for those that are played. */
const KEYS = '2{enter}30{enter}12{enter}{right:40}{down:20}x';

/** Project 4 comes without solutions, so it gets ours. */
export function checkScripts({ projects }: Course): void {
  const solved = workingCopy(join(projects, '04'));
  cpSync(inRepository('examples/hack/Mult.asm'), join(solved, 'mult/Mult.asm'));
  cpSync(inRepository('examples/hack/Fill.asm'), join(solved, 'fill/Fill.asm'));
  for (const project of ['04', '07', '08', '12']) {
    const { flaw, stdout } = execute([
      ...CALLFRAME,
      'test',
      '--build',
      project === '04' ? solved : join(projects, project),
    ]);
    report(!flaw, `project ${project}: ${flaw ? stdout : stdout.toString().trim().split('\n').at(-1)}`);
  }
}

export function checkAssembler({ projects, official }: Course): void {
  const copy = workingCopy(join(projects, '06'));
  for (const name of readdirSync(copy, { recursive: true, encoding: 'utf8' }).filter((each) => each.endsWith('.asm'))) {
    const path = join(copy, name);
    official.assemble(path);
    const expected = readFileSync(path.replace(/asm$/, 'hack'), 'utf8').replaceAll('\r', '');
    report(callframe('build', path, '-o', '-') === expected, `06/${name} has the official assembler's bits`);
  }
}

/** The reference is the official compiler's VM code, with our OS so that the font is the same. */
export function checkPrograms({ projects, official }: Course): void {
  const picture = join(workingCopy(), 'screen.png');
  const screenOf = (...words: readonly string[]): Buffer => {
    callframe('run', ...words, '--keys', KEYS, '--screen', picture);
    return readFileSync(picture);
  };
  for (const program of ['09', '11', '12'].flatMap((project) => jackProgramsIn(join(projects, project)))) {
    const compiled = workingCopy(program);
    // The official compiler takes a backslash for an escape, though Jack has none.
    for (const path of readdirSync(compiled).flatMap((name) => (name.endsWith('.jack') ? join(compiled, name) : [])))
      writeFileSync(path, readFileSync(path, 'latin1').replaceAll('\\', '\\\\'), 'latin1');
    official.compile(compiled);
    const vmFiles = readdirSync(compiled).filter((name) => name.endsWith('.vm'));
    const expected = screenOf(...vmFiles.map((name) => join(compiled, name)));
    const ways = [
      ['--emit', 'vm'],
      ['--frames', 'standard'],
      ['-O0', '-t', 'all'],
      ['-O2', '-t', 'all'],
    ];
    const passed = ways.every((flags) => screenOf(program, ...flags).equals(expected));
    report(passed, `${relative(projects, program)} draws what the official compiler's code does, on every target`);
  }
}
