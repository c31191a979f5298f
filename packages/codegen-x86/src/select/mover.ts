import type { Mover } from '@callframe/codegen';
import { Mnemonic } from '@callframe/isa-x86';
import { Address } from '../code/operands.ts';
import { X87_TOP } from '../code/registers.ts';
import { copyMemory, load, loadPart, store, storePart } from './memory.ts';
import type { Selector } from './selector.ts';
import { EXTENDED_SIZE } from './values.ts';
import { dropFloat, popFloat, pushFloat } from './x87.ts';

/** The instructions with which the kit moves arguments and results on x86. */
export const MOVER: Mover<Selector, Address> = {
  atPlace: Address.at,
  atRegister: Address.in,
  atPointer: (s, pointer) => s.address(pointer),
  load,
  store,
  copyMemory,
  loadPart,
  storePart,
  loadRemat: (s, place, size) => s.addRemat({ kind: 'load', address: Address.at(place), size }),
  extend: (s, value, isSigned) => s.extended(value, isSigned, 4),
  bitsOfFloat(s, value) {
    const bits = s.temporary(s.size(value));
    s.transfer(bits, s.register(value), s.size(value));
    return bits;
  },
  registerStack: {
    top: X87_TOP,
    push: pushFloat,
    pushFrom: (s, address) => s.update(Mnemonic.Fld, address, undefined, EXTENDED_SIZE),
    pop: (s, value) => (s.isNeeded(value) ? popFloat(s, s.result(value), s.size(value)) : dropFloat(s)),
    popTo: (s, address) => s.update(Mnemonic.Fstp, address, undefined, EXTENDED_SIZE),
  },
};
