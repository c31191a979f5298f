// Atomic operations, mapped as Arm's "C/C++ Atomics ABI" has them for the base architecture. An acquiring load may not
// pass an earlier releasing store, so those two also give sequential consistency, with no barrier.
import { Access } from '@callframe/codegen';
import type { AtomicAccess, Op, Value } from '@callframe/ir';
import { addressOf, shift, View } from '@callframe/isa-aarch64';
import { type Argument, Opcode, type Place, use } from '../code.ts';
import { named, X16, X17 } from '../registers.ts';
import { suffixOf } from './memory.ts';
import { extensionOf } from './operands.ts';
import type { Selector } from './selector.ts';

/** `nand` also inverts the result. */
const UPDATES = {
  exchange: undefined,
  add: 'add',
  sub: 'sub',
  and: 'and',
  or: 'orr',
  xor: 'eor',
  nand: 'and',
} as const;

/** The loops write their result before they have last read their sources. */
const LASTING = Access.Read | Access.Throughout;

function accessOf(s: Selector, value: Value): AtomicAccess {
  return s.fn.detail<Op.AtomicUpdate>(value);
}

/** These instructions take no offset. */
function placeOf(s: Selector, value: Value, size: number): Place {
  return { kind: 'place', size, base: use(s.register(s.fn.operand(value, 0)), View.X, LASTING), offset: 0 };
}

function ordered(s: Selector, mnemonic: string, ...operands: Argument[]): void {
  s.begin(Opcode.Ordered).describe({ mnemonic, operands });
}

export function selectFence(s: Selector, value: Value): void {
  const { ordering } = accessOf(s, value);
  if (ordering !== 'relaxed') ordered(s, 'dmb', ordering === 'acquire' ? 'ishld' : 'ish');
}

export function selectAtomicLoad(s: Selector, value: Value): void {
  const mnemonic = accessOf(s, value).ordering === 'relaxed' ? 'ldr' : 'ldar';
  ordered(s, mnemonic + suffixOf(s.size(value)), s.write(value), placeOf(s, value, s.size(value)));
}

export function selectAtomicStore(s: Selector, value: Value): void {
  const stored = s.fn.operand(value, 1);
  const mnemonic = accessOf(s, value).ordering === 'relaxed' ? 'str' : 'stlr';
  ordered(s, mnemonic + suffixOf(s.size(stored)), s.readOrZero(stored), placeOf(s, value, s.size(stored)));
}

/**
 * An update or a comparison and exchange. The exclusive store fails if anything has written the memory since the
 * exclusive load, and then the loop tries again. A spill between the two could make it fail for ever, so the whole loop is
 * one instruction to the allocator.
 */
export function selectExclusiveLoop(s: Selector, value: Value): void {
  const { ordering, update } = accessOf(s, value);
  const [size, view] = [s.size(value), s.view(value)];
  const load = `${ordering === 'relaxed' || ordering === 'release' ? 'ldxr' : 'ldaxr'}${suffixOf(size)}`;
  const store = `${ordering === 'relaxed' || ordering === 'acquire' ? 'stxr' : 'stlxr'}${suffixOf(size)}`;
  const place = placeOf(s, value, size);
  const sources = s.fn
    .operands(value)
    .slice(1)
    .map((each) => use(s.register(each), view, LASTING));
  const [operand, desired] = sources;
  const old = use(s.result(value), view, Access.Write | Access.Throughout);
  const [changed, status] = [named(X16, view), named(X17, View.W)];
  const operation = update && UPDATES[update];
  s.expand([old, place, ...sources], (writer) => {
    const [again, done] = [writer.here(), writer.stream.newLabel()];
    writer.emit(load, old, place);
    if (operation) writer.emit(operation, changed, old, operand);
    if (update === 'nand') writer.emit('mvn', changed, changed);
    if (desired) {
      writer.emit('cmp', old, operand, ...(size < 4 ? [shift(extensionOf(false, size))] : []));
      writer.emit('b.ne', addressOf(done));
    }
    writer.emit(store, status, operation ? changed : (desired ?? operand), place);
    writer.emit('cbnz', status, addressOf(again));
    if (desired) writer.stream.label(done);
  });
}
