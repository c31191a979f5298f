// How many instructions compiled programs execute, for a processor that this machine does not have.
import { readFileSync } from 'node:fs';
import aarch64 from '@callframe/backend-aarch64';
import { MemoryHost } from '@callframe/machine';
import type { Trial } from './measure.ts';
import type { Setting } from './running.ts';
import { built, callframe, peer, trialsOf } from './subjects.ts';
import { RatioTable } from './table.ts';

/** Runs a trial in our emulator, and gives its instructions in millions. */
async function count({ command, input, check }: Trial): Promise<number> {
  const host = new MemoryHost(input);
  const files = [{ name: 'program', bytes: readFileSync(command[0]) }];
  const machine = await aarch64.load({ kind: 'exe', files }, { host, arguments: command });
  const stop = machine.run();
  if (stop.kind !== 'exit' || stop.status !== 0 || check?.(Buffer.from(host.bytes())) === false)
    throw new Error(`wrong output or ending from ${command.join(' ')}`);
  return machine.steps / 1e6;
}

export async function aarch64Instructions({ groups }: Setting): Promise<void> {
  const compilers = [peer('aarch64-linux-gnu-gcc', '-O2', '-static'), callframe('aarch64')];
  const table = new RatioTable('Instructions executed on AArch64', ['gcc -O2', 'ours -O2']);
  for (const [group, subjects] of Object.entries(groups)) {
    for (const subject of subjects) {
      const [theirs, ours] = trialsOf(
        subject,
        compilers.map((compiler) => [built(subject, compiler)]),
      );
      table.add(subject.name, [await count(theirs), await count(ours)], 'M');
    }
    table.addMean(group);
  }
}
