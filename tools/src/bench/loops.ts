// How fast vectorised loops run, against whichever of gcc and clang is quicker on each.
import { inRepository, succeed } from '../corpora/processes.ts';
import { measure } from './measure.ts';
import type { Setting } from './running.ts';
import { built, type Compiler, callframe, peer, type Subject, trialsOf } from './subjects.ts';
import { RatioTable } from './table.ts';

const PROGRAM: Subject = { name: 'loops', sources: [inRepository('bench/loops/loops.c')], workload: { arguments: [] } };

export function loopSpeed({ rounds, only }: Setting): void {
  for (const processor of ['x86-64', 'x86-64-v3']) {
    const ours = callframe('x86-64');
    const compilers: Compiler[] = [
      ...[
        ['gcc', '-O3'],
        ['clang', '-O2'],
      ].map((command) => peer(...command, '-ffp-contract=off', `-march=${processor}`)),
      { ...ours, command: [...ours.command, '--march', processor] },
    ];
    const starts = compilers.map((compiler) => [built(PROGRAM, compiler)]);
    const table = new RatioTable(`Run time with -march=${processor}`, [
      'the quicker',
      ...compilers.map(({ name }) => name),
    ]);
    const names = succeed(starts[0]).toString().trim().split('\n');
    for (const name of names.filter((each) => only.test(each))) {
      const times = measure(trialsOf(PROGRAM, starts, { arguments: [name] }), rounds).map(({ seconds }) => seconds);
      table.add(name, [Math.min(times[0], times[1]), ...times]);
    }
    table.addMean('loops');
  }
}
