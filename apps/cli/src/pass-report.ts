import { type Module, printModule } from '@callframe/ir';
import { passNames } from '@callframe/optimizer';
import { print, UsageError } from './report.ts';

/** What `--dump-after` and `--time-passes` print, on standard error. */
export class PassReport {
  private readonly times = new Map<string, number>();

  constructor(
    private readonly dumped: readonly string[],
    private readonly positions: boolean,
  ) {
    const known = ['all', 'translate', ...passNames, 'legalize'];
    const unknown = dumped.find((pass) => !known.includes(pass));
    if (unknown) throw new UsageError(`unknown pass '${unknown}': give one of ${known.join(', ')}`);
  }

  readonly record = (pass: string, module: Module, milliseconds: number): void => {
    this.times.set(pass, (this.times.get(pass) ?? 0) + milliseconds);
    if (!this.dumped.includes(pass) && !this.dumped.includes('all')) return;
    print('stderr', `; after ${pass}\n${printModule(module, { positions: this.positions })}\n`);
  };

  printTimes(): void {
    for (const [pass, time] of this.times) print('stderr', `${time.toFixed(1).padStart(9)} ms  ${pass}\n`);
  }
}
