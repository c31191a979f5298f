// Calls, a function's entry and its returns. The kit sorts out the arguments and results, and these are the instructions.
import { Access, CallSite, isThreadLocalLookup, Mark, receiveParameters, sendResult } from '@callframe/codegen';
import type { Op, Value } from '@callframe/ir';
import { addressOf, immediate, memory, View } from '@callframe/isa-aarch64';
import { Address, Opcode, use } from '../code.ts';
import { LINK_REGISTER, named, X0, X9, X16, X17 } from '../registers.ts';
import { placeAt } from './addresses.ts';
import { MOVER } from './memory.ts';
import type { Selector } from './selector.ts';
import { saveArgumentRegisters } from './variadics.ts';

/** The linker leads a call through the procedure linkage table if it must, so a callee with a name is always direct. */
export function selectCall(s: Selector, call: Value): void {
  if (isThreadLocalLookup(s.fn, call)) {
    selectThreadLocalLookup(s, call);
    return;
  }
  const site = new CallSite(s, MOVER, call, 'call');
  site.writeStackArguments();
  const target = site.calleeName === undefined ? s.read(s.fn.operand(call, 0)) : addressOf(site.calleeName);
  site.registers.copy();
  s.begin(Opcode.Ordered);
  site.describeCall();
  s.describe({ mnemonic: site.calleeName === undefined ? 'blr' : 'bl', operands: [target] });
  site.registers.imply();
  site.receiveResult();
}

export function selectTailCall(s: Selector, call: Value): void {
  selectCanary(s, 'check');
  const site = new CallSite(s, MOVER, call, 'tail-call');
  const name = site.calleeName;
  site.writeStackArguments();
  if (name === undefined) site.registers.add(X9, s.copySource(s.fn.operand(call, 0)));
  site.registers.copy();
  s.begin(Opcode.Leave);
  site.describeCall();
  s.describe(
    name === undefined ? { mnemonic: 'br', operands: [named(X9)] } : { mnemonic: 'b', operands: [addressOf(name)] },
  );
  site.registers.imply();
}

export function selectEntry(s: Selector): void {
  saveArgumentRegisters(s);
  receiveParameters(s, MOVER);
  selectCanary(s, 'store');
}

export function selectReturn(s: Selector, terminator: Value): void {
  if (s.fn.attributes.naked) {
    s.emit('udf', immediate(0));
    return;
  }
  selectCanary(s, 'check');
  const registers = sendResult(s, MOVER, terminator);
  registers.copy();
  s.begin(Opcode.Leave).describe({ mnemonic: 'ret', operands: [] });
  registers.imply();
}

/**
 * The stack protector. The entry copies a secret word to the frame, just above its arrays, and each exit checks that no
 * overflow has changed it. Neither leaves the secret behind in a register.
 */
function selectCanary(s: Selector, action: 'store' | 'check'): void {
  if (!s.frame.canary) return;
  const canary = placeAt(s, new Address(s.frame.canary), 8);
  const [secret, copy] = [named(X16), named(X17)];
  s.expand([canary], (writer) => {
    writer.materialize(X16, { kind: 'symbol', name: '__stack_chk_guard', offset: 0 });
    writer.emit('ldr', secret, memory(secret));
    if (action === 'store') {
      writer.emit('str', secret, canary);
    } else {
      writer.emit('ldr', copy, canary);
      writer.emit('subs', copy, copy, secret);
    }
    writer.emit('mov', secret, immediate(0));
    if (action === 'check') writer.failIf('canary', 'b.ne');
  });
  // A failed check makes a call, so the frame must hold the return address.
  s.frame.callingBlocks.add(s.block);
}

/**
 * In a shared library, a thread-local variable has a descriptor, whose function gives its distance from the thread
 * pointer and changes no other register. The ABI fixes these instructions, so that a linker can replace them.
 */
function selectThreadLocalLookup(s: Selector, call: Value): void {
  const name = s.fn.detail<Op.Symbol>(s.fn.operand(call, 1));
  const [distance, routine] = [named(X0), named(X16)];
  s.expand([use(X0, View.X, Access.Write)], (writer) => {
    writer.emit('adrp', distance, addressOf(name, 0, 'tlsdesc'));
    writer.emit('ldr', routine, memory(distance, addressOf(name, 0, 'tlsdesc_lo12')));
    writer.emit('add', distance, distance, addressOf(name, 0, 'tlsdesc_lo12'));
    writer.stream.descriptorCall(name);
    writer.emit('blr', routine);
    writer.emit('mrs', routine, 'tpidr_el0');
    writer.emit('add', distance, distance, routine);
  });
  s.destroys([LINK_REGISTER]).marks(Mark.Unique);
  s.frame.callingBlocks.add(s.block);
  s.copy(s.result(call), X0);
}
