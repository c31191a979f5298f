/*
 * The VM's calling convention. The stack grows upward:
 *
 *   ARG ─► argument 0      the result lands here
 *          …
 *          return address
 *          saved LCL
 *          saved ARG
 *          saved THIS
 *          saved THAT
 *   LCL ─► local 0
 *          …
 *          operands
 *    SP ─►
 *
 * The work is done by routines that all calls share. A call site is four words, and so is most of a return.
 */

import { Address, FaultCode, Port } from '@callframe/isa-hack';
import { routine, type Section, symbolFor } from '../assembly/listing.ts';

export const SAVED_POINTERS = ['LCL', 'ARG', 'THIS', 'THAT'] as const;
export const FRAME_SIZE = 1 + SAVED_POINTERS.length;

export const STACK_OVERFLOW = routine(
  'Report a stack overflow',
  `($overflow) @${FaultCode.stackOverflow} D=A @${Port.fault} M=D @$overflow 0;JMP`,
);

const RETURN = routine(
  'Return the value in D',
  '($return) @R13 M=D',
  `@${FRAME_SIZE} D=A @LCL A=M-D D=M @R14 M=D`,
  '@R13 D=M @ARG A=M M=D D=A+1 @SP M=D',
  ...['THAT', 'THIS', 'ARG'].map((pointer) => `@LCL AM=M-1 D=M @${pointer} M=D`),
  '@LCL A=M-1 D=M @LCL M=D',
  '@R14 A=M 0;JMP',
);

/** Hands out the code for calls and returns, and then the shared routines that this code needs. */
export class StandardFrames {
  private readonly entries = new Map<string, Section>();
  private readonly argumentCounts = new Set<number>();
  private returns = false;

  /** The code for a call. With `lagging`, SP points at the last argument instead of above it. */
  call(callee: string, count: number, lagging: boolean): string {
    const label = `$call.${symbolFor(callee)}.${count}${lagging ? '.next' : ''}`;
    const save = `@SP ${lagging ? 'AM=M+1' : 'A=M'} M=D`;
    const code = `(${label}) ${save} @${symbolFor(callee)} D=A @$call.${count} 0;JMP`;
    this.entries.set(label, routine(`Call ${callee}: save the return address that is in D`, code));
    this.argumentCounts.add(count);
    return `@>return D=A @${label} 0;JMP (>return)`;
  }

  return(): string {
    this.returns = true;
    return '@$return 0;JMP';
  }

  /** `headroom` is the most stack that any function uses above its LCL. */
  routines(headroom: number): Section[] {
    const counted = [...this.argumentCounts].map((count) =>
      routine(
        `Call the function whose address is in D with ${count} arguments`,
        `($call.${count}) @R14 M=D @${Math.min(count + FRAME_SIZE - 1, 0x7fff)} D=A @$call 0;JMP`,
      ),
    );
    const call = routine(
      "Save the caller's pointers, and set the callee's",
      '($call) @R13 M=D',
      ...SAVED_POINTERS.map((pointer) => `@${pointer} D=M @SP AM=M+1 M=D`),
      'D=A @R13 D=D-M @ARG M=D',
      '@SP MD=M+1 @LCL M=D',
      `@${Math.max(0, Address.heap - headroom)} D=D-A @$overflow D;JGT`,
      '@R14 A=M 0;JMP',
    );
    const calling = counted.length > 0 ? [...this.entries.values(), ...counted, call, STACK_OVERFLOW] : [];
    return this.returns ? [...calling, RETURN] : calling;
  }
}
