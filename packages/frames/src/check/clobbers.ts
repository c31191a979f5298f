/*
 * Finds reads of a register that a call was free to change. A compiler that knows its callee may keep a value in such a
 * register, so a call of the program's own code spoils only the registers that it really writes.
 */

import type { StackFrame } from '@callframe/machine';
import { type ConventionRegisters, registersIn, registersOf } from '../infer/convention.ts';
import type { FunctionTable } from '../program.ts';
import type { Stepper } from '../stepper.ts';
import type { Finding } from './violation.ts';

/** A call that has just returned. */
export interface Returned {
  readonly place: StackFrame;
  /** The step at which it began. */
  readonly entered: number;
  readonly isLibrary: boolean;
}

export class ClobberChecker {
  private readonly convention: ConventionRegisters;
  private readonly writtenAt = new Map<string, number>();
  /** The spoilt registers, each with the callee that spoilt it and the later call that has passed it on, if one has. */
  private readonly spoilt = new Map<string, { readonly callee: string; readonly passedAt?: number }>();

  constructor(private readonly functions: FunctionTable) {
    this.convention = registersOf(functions.program.backend);
  }

  /** Follows the last instruction, and gives its read of a spoilt register. That is wrong only if the value is used. */
  follow({ address, instruction: { reads, writes }, depthChange, machine }: Stepper): Finding | undefined {
    const { spoilt } = this;
    const name = spoilt.size > 0 ? reads.find((each) => spoilt.has(each)) : undefined;
    const { callee, passedAt } = spoilt.get(name ?? '') ?? {};
    for (const written of writes) {
      spoilt.delete(written);
      this.writtenAt.set(written, machine.steps);
    }
    for (const [register, cause] of depthChange === 0 ? [] : spoilt) {
      if (depthChange > 0 && this.convention.arguments.includes(register))
        spoilt.set(register, { passedAt: address, ...cause });
      else spoilt.delete(register);
    }
    if (name === undefined) return undefined;
    const message = `${passedAt === undefined ? 'reads' : 'passes'} ${name}, which the call of ${callee} was free to change`;
    return { kind: 'clobbered-register', address: passedAt ?? address, message };
  }

  /** Spoils those of the registers that the caller had `set` which the call need not preserve and has no result in. */
  noteReturn({ place, entered, isLibrary }: Returned, set: Iterable<string>): void {
    const { functions, convention } = this;
    const described = functions.describe(place.function)?.result;
    const results = described ? registersIn(described) : convention.results.flat();
    for (const name of set) {
      const isFree =
        !convention.preserved.includes(name) && !results.includes(name) && name !== functions.machine.stack?.pointer;
      if (isFree && (isLibrary || (this.writtenAt.get(name) ?? 0) > entered))
        this.spoilt.set(name, { callee: functions.nameOf(place) });
    }
  }
}
