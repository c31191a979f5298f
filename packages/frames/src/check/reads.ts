/*
 * Finds reads of stack memory that holds nothing. Compilers make such reads too, when they copy a struct's padding or
 * set one bit-field of a word. So an unwritten value may be moved about and masked, and is reported once it is used.
 */
import type { FrameSlot } from '@callframe/ir';
import type { Machine, StackShape } from '@callframe/machine';
import type { FunctionTable } from '../program.ts';
import { offsetFromEntry, startOf } from '../stack/anchors.ts';
import { Content, StackMemory } from '../stack-memory.ts';
import type { Access, Stepper } from '../stepper.ts';
import { formatAddress } from '../values/scalars.ts';
import type { Finding } from './violation.ts';

export class ReadChecker {
  readonly memory: StackMemory;
  /** The registers that hold an unwritten value, each with the read that fetched it. */
  private readonly tainted = new Map<string, Finding>();
  /** The same for the places in the stack to which one has been copied, by depth. */
  private readonly copies = new Map<number, Finding>();

  constructor(
    private readonly machine: Machine,
    private readonly shape: StackShape,
    private readonly functions: FunctionTable,
  ) {
    this.memory = new StackMemory(machine, shape);
  }

  /** Follows the last instruction. Only reads by the user's own code are reported. `spoilt` is its read of a register that holds nothing. */
  check(stepper: Stepper, isOwn: boolean, results: readonly string[], spoilt?: Finding): Finding | undefined {
    const { tainted, memory } = this;
    const { effect, reads, writes } = stepper.instruction;
    let carried = spoilt ?? (tainted.size > 0 ? reads.map((name) => tainted.get(name)).find(Boolean) : undefined);
    for (const access of stepper.accesses) {
      const finding = access.kind === 'read' ? this.checkRead(stepper, access, isOwn) : undefined;
      if (finding?.isCertain) return finding;
      carried ??= finding;
    }
    if (carried && effect === 'other') return carried;
    if (effect !== 'copy') carried = undefined;
    if (tainted.size > 0 && effect === 'return') {
      const returned = results.map((name) => tainted.get(name)).find(Boolean);
      if (returned) return returned;
    }
    for (const name of writes) {
      if (carried && name !== this.shape.pointer) tainted.set(name, carried);
      else tainted.delete(name);
    }
    for (const { address, size, kind } of stepper.accesses) {
      const depth = kind === 'write' ? memory.depthOf(address, size) : -1;
      if (depth < 0) continue;
      memory.set(depth, size, carried ? Content.Unwritten : Content.Written);
      if (carried) this.copies.set(depth, carried);
      else this.copies.delete(depth);
    }
    return undefined;
  }

  private checkRead(
    { address: at, instruction, pointerBefore }: Stepper,
    { address, size }: Access,
    isOwn: boolean,
  ): Finding | undefined {
    const { memory, shape } = this;
    const depth = memory.depthOf(address, size);
    if (depth < 0) return undefined;
    const isBeyond = depth >= memory.heightAt(pointerBefore);
    // A stack machine writes all that it pushes.
    const content =
      this.machine.calls?.kind === 'operand-stack'
        ? isBeyond
          ? Content.Gone
          : Content.Written
        : memory.contentOf(depth, size);
    if (content === Content.Written) return undefined;
    const copied = content === Content.Unwritten ? this.copies.get(depth) : undefined;
    const isPop = instruction.writes.includes(shape.pointer) && this.machine.stackPointer > pointerBefore;
    if (copied || !isOwn || isPop) return isPop ? undefined : copied;
    const where = formatAddress(address, this.functions.program.backend.layout.unitBits);
    const isDirect = instruction.reads.includes(shape.pointer) || instruction.reads.includes(shape.framePointer);
    if (content === Content.Gone && isBeyond && !isDirect)
      return {
        kind: 'dead-frame',
        address: at,
        isCertain: true,
        message: `reads ${where}, in a frame that is already gone`,
      };
    const variable = this.scalarAt(address);
    const message = `reads ${variable === undefined ? `the stack at ${where}` : `'${variable}'`}, which was never written`;
    return { kind: 'unwritten-slot', address: at, isCertain: variable !== undefined, message };
  }

  /**
   * The name of the running function's scalar variable at an address. Reading one that is unwritten is always wrong.
   */
  private scalarAt(address: number): string | undefined {
    const [frame] = this.machine.frames(1);
    const description = this.functions.describe(frame.function);
    const addressOf = ({ place }: FrameSlot): number | undefined => {
      if (!description || place.kind !== 'memory') return undefined;
      return (startOf(frame) ?? Number.NaN) + (offsetFromEntry(description, place.base) ?? Number.NaN) + place.offset;
    };
    return description?.slots.find(
      (slot) => slot.role === 'local' && slot.type !== undefined && addressOf(slot) === address,
    )?.name;
  }
}
