import { diskCache } from '@callframe/driver/node';
import type { Artifact } from '@callframe/ir';
import { Command, Option } from 'commander';
import { chooseTargets } from '../choose-targets.ts';
import { print, UsageError } from '../report.ts';
import { runNatively } from '../running/native.ts';

interface Flags {
  readonly target?: string;
  readonly O?: '0' | '2';
  readonly native?: boolean;
}

/** Streams with no input, whose output is dropped. */
const SILENCE = { wholeInput: async (): Promise<Uint8Array> => new Uint8Array(), write: (): void => {} };

export function conformanceCommand(): Command {
  return new Command('conformance')
    .description('run the cases that every target must pass, and report feature by feature')
    .argument('[name...]', 'run only the features or cases with this in their name')
    .option('-t, --target <targets>', "a name, a package or a path; 'all'; or a list with commas")
    .addOption(new Option('-O <level>', 'one level instead of both').choices(['0', '2']))
    .option('--native', 'run each case on the real machine too')
    .action(check);
}

async function check(only: string[], flags: Flags): Promise<void> {
  const { formatFeature, runConformance } = await import('@callframe/conformance');
  const counts = { passed: 0, failed: 0, unsupported: 0 };
  for (const target of await chooseTargets(flags.target)) {
    print('stdout', `${target.backend.name}\n`);
    const onRealMachine = async (program: Artifact): Promise<number | undefined> => {
      const { status, report } = await runNatively(program, target, { streams: SILENCE });
      return report ? undefined : status;
    };
    const reports = await runConformance(target, {
      only,
      levels: flags.O && [flags.O === '0' ? 0 : 2],
      cache: diskCache(),
      runNatively: flags.native && target.nativeCommand ? onRealMachine : undefined,
      onFeature: (report) => print('stdout', formatFeature(report)),
    });
    if (reports.length === 0) throw new UsageError(`no case has ${only.join(' or ')} in its name`);
    for (const { status } of reports.flatMap(({ results }) => results)) counts[status]++;
  }
  print('stdout', `${counts.passed} passed, ${counts.failed} failed, ${counts.unsupported} unsupported\n`);
  process.exitCode = counts.failed > 0 ? 1 : 0;
}
