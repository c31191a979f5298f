// The general dynamic model of thread-local storage, for shared libraries. values.ts has the models for programs.
import { Access, Mark } from '@callframe/codegen';
import type { Op, Value } from '@callframe/ir';
import { addressOf, Mnemonic, memory, Register as Named } from '@callframe/isa-x86';
import { fixupFor } from '../code/operands.ts';
import { allRegisters, General } from '../code/registers.ts';
import type { Selector } from './selector.ts';

/** The registers that the platform's C convention preserves, and so the dynamic linker does. 12 to 15 are r12 to r15. */
const PRESERVED = {
  4: [General.Bx, General.Sp, General.Bp, General.Si, General.Di],
  8: [General.Bx, General.Sp, General.Bp, 12, 13, 14, 15],
};

/** The psABI fixes these instructions to the byte, idle prefixes included, so that a linker can replace them. */
export function selectThreadLocalLookup(s: Selector, call: Value): void {
  const { fn, word } = s;
  const fixup = fixupFor(fn.detail<Op.Symbol>(fn.operand(call, 1)), 'tlsgd');
  if (word === 4) s.copy(General.Bx, s.gotRegister());
  s.expand(({ stream }) => {
    if (word === 4) {
      stream.emit(Mnemonic.Lea, Named.Eax, memory(0, Named.None, 0, Named.Ebx, 1, fixup));
      stream.emit(Mnemonic.Call, addressOf('___tls_get_addr', 0, 'plt'));
      return;
    }
    stream.bytes(Uint8Array.of(0x66));
    stream.emit(Mnemonic.Lea, Named.Rdi, memory(0, Named.Rip, 0, Named.None, 1, fixup));
    stream.bytes(Uint8Array.of(0x66, 0x66, 0x48));
    stream.emit(Mnemonic.Call, addressOf('__tls_get_addr', 0, 'plt'));
  });
  const preserved: readonly number[] = PRESERVED[word === 4 ? 4 : 8];
  s.destroys(allRegisters(word).filter((register) => !preserved.includes(register))).marks(Mark.Unique);
  s.implies(General.Ax, Access.Write);
  if (word === 4) s.implies(General.Bx, Access.Read);
  s.frame.callingBlocks.add(s.block);
  s.copy(s.result(call), General.Ax);
}
