import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { inRepository } from '../corpora/processes.ts';
import { wordsPutOutBy, writeScript } from './official-tools.ts';
import { type Course, callframe, report, workingCopy } from './workspace.ts';

const STEPS = 1e9;
const ENDLESS = 'class Main { function void main() { while (true) { do Queens.main(); } return; } }';

/** The seconds of CPU time, on all cores, that the processes started by an action take. Only Linux tells. */
function secondsFor(action: () => void): number {
  const childTicks = (): number => {
    const [user, system] = readFileSync('/proc/self/stat', 'utf8')
      .replace(/^.*\) /, '')
      .split(' ')
      .slice(13);
    return Number(user) + Number(system);
  };
  const before = childTicks();
  action();
  return (childTicks() - before) / 100;
}

/** Both sides run the same script, start-up included, and must end with the same words in RAM. */
export function measureSpeed({ official }: Course): void {
  const sources = workingCopy();
  const queens = readFileSync(inRepository('examples/jack/queens/Main.jack'), 'utf8');
  writeFileSync(join(sources, 'Queens.jack'), queens.replaceAll('Main', 'Queens'));
  writeFileSync(join(sources, 'Main.jack'), ENDLESS);
  for (const [emit, title, goal] of [
    ['exe', 'CPU', 50],
    ['vm', 'VM', 20],
  ] as const) {
    const program = emit === 'vm' ? workingCopy() : join(workingCopy(), 'Queens.hack');
    callframe('build', sources, '--emit', emit, '-o', program);
    const script = writeScript(program, STEPS, 2048, 1024);
    const ours = secondsFor(() => callframe('test', script, '--write-output'));
    const expected = wordsPutOutBy(script);
    const theirs = secondsFor(() => official.run(script));
    const figures = `${ours} s against ${theirs} s for ${STEPS} steps`;
    report(theirs / ours >= goal, `the ${title} emulator is ${Math.round(theirs / ours)} times as fast: ${figures}`);
    report(isDeepStrictEqual(wordsPutOutBy(script), expected), 'and ends with the same heap');
  }
}
