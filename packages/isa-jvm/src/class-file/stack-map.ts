/**
 * The StackMapTable attribute (section 4.7.4). It lists a long or double once, where our frames give it both its slots,
 * and describes each frame as a change from the one before.
 */
import { classOfDescriptor, descriptorOfClass, slotsOf } from '../instructions/descriptors.ts';
import { type ByteReader, type ByteWriter, malformed } from './bytes.ts';
import type { PoolReader, PoolWriter } from './constant-pool.ts';
import type { SlotType, StackMapFrame } from './model.ts';

const SIMPLE_TYPES = ['top', 'I', 'F', 'D', 'J', 'null', 'this'];
const OBJECT_TYPE = 7;
const UNINITIALIZED_TYPE = 8;

const ONE_ON_STACK = 64;
const FIRST_RESERVED = 128;
const ONE_ON_STACK_EXTENDED = 247;
/** The three frame types below this number remove one to three locals, and the three above it add one to three. */
const SAME_EXTENDED = 251;
const FULL = 255;

function listed(slots: readonly SlotType[]): SlotType[] {
  return slots.filter((type) => type !== 'half');
}

function spread(types: readonly SlotType[]): SlotType[] {
  const slots: SlotType[] = [];
  for (const type of types) {
    slots.push(type);
    if (slotsOf(type) === 2) slots.push('half');
  }
  return slots;
}

export function readStackMap(
  input: ByteReader,
  pool: PoolReader,
  entryLocals: readonly SlotType[],
  indexAt: (offset: number) => number,
): StackMapFrame[] {
  const readType = (): SlotType => {
    const tag = input.byte();
    if (tag === OBJECT_TYPE) return descriptorOfClass(pool.className(input.short()));
    if (tag === UNINITIALIZED_TYPE) return `new@${indexAt(input.short())}`;
    if (tag > UNINITIALIZED_TYPE) throw malformed(`a stack map frame has a type of unknown kind ${tag}`);
    return SIMPLE_TYPES[tag];
  };
  let locals = entryLocals;
  let offset = -1;
  return input.list(() => {
    const kind = input.byte();
    if (kind >= FIRST_RESERVED && kind < ONE_ON_STACK_EXTENDED)
      throw malformed(`a stack map frame is of unknown kind ${kind}`);
    offset += 1 + (kind < FIRST_RESERVED ? kind % ONE_ON_STACK : input.short());
    let stack: SlotType[] = [];
    if (kind === FULL) {
      locals = spread(input.list(readType));
      stack = input.list(readType);
    } else if (kind > SAME_EXTENDED) {
      locals = [...locals, ...spread(Array.from({ length: kind - SAME_EXTENDED }, readType))];
    } else if (kind > ONE_ON_STACK_EXTENDED && kind < SAME_EXTENDED) {
      const before = listed(locals);
      if (before.length < SAME_EXTENDED - kind) throw malformed('a stack map frame drops more locals than there are');
      locals = spread(before.slice(0, kind - SAME_EXTENDED));
    } else if (kind >= ONE_ON_STACK && kind !== SAME_EXTENDED) {
      stack = [readType()];
    }
    return { at: indexAt(offset), locals, stack: spread(stack) };
  });
}

export function writeStackMap(
  frames: readonly StackMapFrame[],
  entryLocals: readonly SlotType[],
  offsets: readonly number[],
  pool: PoolWriter,
  output: ByteWriter,
): void {
  const writeType = (type: SlotType): void => {
    const simple = SIMPLE_TYPES.indexOf(type);
    if (simple >= 0) output.byte(simple);
    else if (type.startsWith('new@')) output.byte(UNINITIALIZED_TYPE).short(offsets[Number(type.slice(4))]);
    else output.byte(OBJECT_TYPE).short(pool.className(classOfDescriptor(type)));
  };
  let before = listed(entryLocals);
  let previousOffset = -1;
  output.list(frames, (frame) => {
    const delta = offsets[frame.at] - previousOffset - 1;
    const locals = listed(frame.locals);
    const stack = listed(frame.stack);
    const growth = locals.length - before.length;
    const agrees = locals.every((type, index) => index >= before.length || type === before[index]);
    if (agrees && growth === 0 && stack.length <= 1) {
      if (delta < ONE_ON_STACK) output.byte(ONE_ON_STACK * stack.length + delta);
      else output.byte(stack.length ? ONE_ON_STACK_EXTENDED : SAME_EXTENDED).short(delta);
      stack.forEach(writeType);
    } else if (agrees && Math.abs(growth) <= 3 && stack.length === 0) {
      output.byte(SAME_EXTENDED + growth).short(delta);
      locals.slice(before.length).forEach(writeType);
    } else {
      output.byte(FULL).short(delta).list(locals, writeType).list(stack, writeType);
    }
    before = locals;
    previousOffset = offsets[frame.at];
  });
}
