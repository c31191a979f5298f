// While a program has set the alignment-check flag, a misaligned integer or float raises `SIGBUS`.
import { GuestFault, hexadecimal, Signal } from '@callframe/emulator-core';
import { and, bit, convert, type Expression, I32, loadRaw, notEqual } from '@callframe/emulator-core/tree';
import { Mnemonic, Prefix } from '@callframe/isa-x86';
import { Flag } from '../processor/flags.ts';
import { General, X86State } from '../processor/registers.ts';
import { type Builder, isMemory } from './builder.ts';

/** `BUS_ADRALN`. */
const misaligned = 1;

/** By the size of an operand. Processors differ on whole vectors, which Intel's do not check. */
const alignments: Readonly<Record<number, number>> = { 2: 2, 4: 4, 8: 8, 10: 8, 28: 4, 108: 4 };

function check(build: Builder, address: Expression, size: number, when?: Expression): void {
  const alignment = alignments[size];
  if (!alignment) return;
  const isOn = bit(loadRaw('i32.load', X86State.ControlFlags), Flag.AlignmentCheck);
  const isWrong = and(isOn, notEqual(and(convert(address, I32), alignment - 1), 0));
  build.guard(when ? and(isWrong, when) : isWrong, (cpu) => {
    const message = `address ${hexadecimal(cpu.addressIn(address))} is not aligned to ${alignment} bytes`;
    return new GuestFault('bad-address', `${message}, with the alignment check on`, {
      signal: Signal.Bus,
      code: misaligned,
    });
  });
}

/** Guards all that an instruction is about to access. */
export function checkAlignment(build: Builder): void {
  const { mnemonic, operands, prefix, addressSize } = build.instruction;
  const name = Mnemonic[mnemonic];
  const operand = operands.find(isMemory);
  if (operand && !/^(Lea|Nop|Prefetch|Clflush|Vp?gather)/.test(name))
    check(build, build.address(operand), operand.size);
  if (/^(Push|Pop)[af]?$/.test(name)) check(build, build.general(General.Sp), build.size);
  if (/^(Call|Ret|Enter)$/.test(name)) check(build, build.general(General.Sp), build.wordSize);
  if (name === 'Leave') check(build, build.general(General.Bp), build.wordSize);
  if (/^(Movs|Cmps|Stos|Lods|Scas)[wlq]$/.test(name)) {
    const runs = prefix === Prefix.None ? undefined : notEqual(build.get(General.Cx, addressSize), 0);
    if (!/^S/.test(name)) check(build, build.general(General.Si), build.size, runs);
    if (!/^L/.test(name)) check(build, build.general(General.Di), build.size, runs);
  }
}
