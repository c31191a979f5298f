/*
 * Finds the registers that carry arguments and results, by following who sets a value and who uses it.
 *
 * A register is an argument if the callee uses the value that it had at the call. Merely storing the value proves less,
 * since a variadic function stores every argument register. A store counts only if the caller set the register and had
 * no use for it itself, or once the stored copy is put to use. Loading it back into its own register is no use.
 *
 * A register is a result if the callee wrote it and a caller reads it after the return.
 */
import type { Stepper } from '../stepper.ts';
import type { ConventionRegisters } from './convention.ts';
import type { ObservedCall, ObservedFunction } from './observations.ts';

/**
 * An active call during which a register has not been written, so that the register may hold one of the call's
 * arguments.
 */
interface Claim {
  readonly call: ObservedCall;
  readonly register: string;
  readonly depth: number;
  readonly wasPrepared: boolean;
  /** The same for the caller, which passes the value on. */
  readonly outer: Claim | undefined;
  isConfirmed?: boolean;
}

export class RegisterFlow {
  private readonly claims = new Map<string, Claim>();
  /** The claims on values that have only been stored so far, by the address of the copy. */
  private readonly stored = new Map<number, Claim>();
  /** The registers that have been set since the last call or return, and not read. */
  private prepared = new Set<string>();
  private readonly writtenAt = new Map<string, number>();
  /** The functions that have returned and left a register's present value. */
  private readonly leftBy = new Map<string, Set<ObservedFunction>>();

  /** `candidates` are the registers that may carry arguments. */
  constructor(
    private readonly stepper: Stepper,
    private readonly convention: ConventionRegisters,
    private readonly candidates: readonly string[],
    private readonly stackPointer: string,
  ) {}

  /** Follows the last instruction. `isStore` says that it only copies a register to its function's frame. */
  follow(isStore: boolean): void {
    const { instruction, accesses, machine } = this.stepper;
    const { reads, writes, effect } = instruction;
    // A pop only takes back what was saved or pushed as padding.
    const isPop = writes.includes(this.stackPointer) && accesses.every(({ kind }) => kind === 'read');
    let restored: Claim | undefined;
    for (const { address, kind } of this.stored.size > 0 ? accesses : []) {
      const claim = this.stored.get(address);
      if (kind !== 'read') this.stored.delete(address);
      else if (claim && effect === 'copy' && writes.includes(claim.register)) restored = claim;
      else if (!isPop) confirm(claim);
    }
    for (const name of reads) {
      const claim = this.claims.get(name);
      if (!isStore) confirm(claim);
      else if (claim) {
        if (claim.wasPrepared) claim.call.registers.add(name);
        this.stored.set(accesses[0].address, claim);
      }
      this.prepared.delete(name);
      for (const { results } of this.leftBy.get(name) ?? []) results.add(name);
      this.leftBy.delete(name);
    }
    for (const name of writes) {
      this.claims.delete(name);
      this.leftBy.delete(name);
      this.writtenAt.set(name, machine.steps);
      // A second register that an instruction writes, such as a remainder, may be of no use to anybody.
      if (writes.length === 1 && effect !== 'call') this.prepared.add(name);
      else this.prepared.delete(name);
    }
    if (!restored) return;
    this.claims.set(restored.register, restored);
    this.prepared.delete(restored.register);
  }

  /** Begins a call, and gives the registers that were prepared for it. A linker's stub passes its own on. */
  enter(call: ObservedCall, depth: number, prepared: ReadonlySet<string> = this.prepared): ReadonlySet<string> {
    for (const register of this.candidates) {
      const wasPrepared = prepared.has(register) && this.convention.arguments.includes(register);
      this.claims.set(register, { call, register, depth, wasPrepared, outer: this.claims.get(register) });
    }
    // A register that an earlier call has left can be passed on unchanged only if it holds that call's result.
    for (const name of this.leftBy.keys())
      if (!this.convention.results.some(([first]) => first === name) || !this.convention.arguments.includes(name))
        this.leftBy.delete(name);
    this.prepared = new Set();
    return prepared;
  }

  /** Ends a call that began at a step. With tail calls, several functions have run in it. */
  leave(functions: Iterable<ObservedFunction>, depth: number, entered: number): void {
    for (const [name, newest] of this.claims) {
      let claim: Claim | undefined = newest;
      while (claim && claim.depth >= depth) claim = claim.outer;
      if (claim) this.claims.set(name, claim);
      else this.claims.delete(name);
    }
    for (const name of this.convention.results.flat()) {
      if ((this.writtenAt.get(name) ?? 0) <= entered) continue;
      this.leftBy.set(name, new Set([...(this.leftBy.get(name) ?? []), ...functions]));
    }
    this.prepared = new Set();
  }
}

function confirm(newest: Claim | undefined): void {
  for (let claim = newest; claim && !claim.isConfirmed; claim = claim.outer) {
    claim.call.registers.add(claim.register);
    claim.isConfirmed = true;
  }
}
