// Addresses in position-independent code.
//
// x86-64 reaches its module's own symbols from the instruction pointer. x86-32 has no such addressing, so a function
// that needs a symbol first puts the address of the global offset table (GOT) in a register, and counts from that.
// On both, the address of a symbol that another module may define is loaded from the table.
import { difference, type Label, Mnemonic } from '@callframe/isa-x86';
import { Address } from '../code/operands.ts';
import { fixupFor } from '../program/unit.ts';
import type { Selector } from './selector.ts';

function fromGotPointer(s: Selector, label: Label, modifier: 'got' | 'gotoff'): Address {
  s.gotPointer ??= s.temporary();
  const address = Address.in(s.gotPointer);
  address.symbol = fixupFor(label, modifier);
  return address;
}

/** The address of a label that will be in the same program or shared library as the code. */
export function nearAddress(s: Selector, label: Label): Address {
  return s.unit.usesGotPointer ? fromGotPointer(s, label, 'gotoff') : Address.of(fixupFor(label));
}

/** The entry of the global offset table that holds a symbol's address. */
export function gotEntry(s: Selector, name: string): Address {
  return s.unit.usesGotPointer ? fromGotPointer(s, name, 'got') : Address.of(fixupFor(name, 'gotpcrel'));
}

/** At the function's entry: sets the GOT pointer, if any instruction has asked for it. */
export function selectGotPointer(s: Selector): void {
  if (s.gotPointer === undefined) return;
  s.expand((writer) => {
    const pointer = writer.shown(0);
    const here = writer.loadInstructionPointer(pointer);
    writer.stream.emit(Mnemonic.Add, pointer, difference('_GLOBAL_OFFSET_TABLE_', here));
  });
  s.writes(s.gotPointer, s.word);
}
