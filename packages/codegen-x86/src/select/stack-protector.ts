// The stack protector. The entry copies a secret word of the thread, the canary, to the frame just above its arrays.
// A write past the end of an array changes that copy before it reaches the return address, and each exit checks it.
import { Condition, type Memory, Mnemonic, memory, Register as Named } from '@callframe/isa-x86';
import { Address } from '../code/operands.ts';
import type { Selector } from './selector.ts';

/** Where glibc, musl and our library keep the canary in the thread's control block. */
function threadCanary(word: number): Memory {
  const [segment, offset] = word === 8 ? [Named.Fs, 0x28] : [Named.Gs, 0x14];
  return memory(word, Named.None, offset, Named.None, 1, undefined, segment);
}

export function selectCanaryStore(s: Selector): void {
  const { word } = s;
  const { canary } = s.frame;
  if (!canary) return;
  s.expand((writer) => {
    const register = writer.shown(0);
    writer.stream.emit(Mnemonic.Mov, register, threadCanary(word));
    writer.stream.emit(Mnemonic.Mov, writer.shown(1), register);
    // No copy of the secret is left behind in a register.
    writer.stream.emit(Mnemonic.Xor, register, register);
  });
  s.writes(s.temporary(), word).reads(Address.at(canary), word);
  // A failed check makes a call, so the stack must be aligned for one.
  s.frame.callingBlocks.add(s.block);
}

export function selectCanaryCheck(s: Selector): void {
  const { word } = s;
  const { canary } = s.frame;
  if (!canary) return;
  s.expand((writer) => {
    const register = writer.shown(0);
    writer.stream.emit(Mnemonic.Mov, register, writer.shown(1));
    writer.stream.emit(Mnemonic.Sub, register, threadCanary(word));
    writer.failCanaryIf(Condition.NotEqual);
  });
  s.writes(s.temporary(), word).reads(Address.at(canary), word);
}
