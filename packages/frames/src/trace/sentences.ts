// One plain sentence for each phase, from what the phase left on the stack.
import type { StackShape } from '@callframe/machine';
import type { SlotView } from '../stack/view.ts';
import type { Boundaries } from './boundaries.ts';

export interface Story {
  readonly caller: string;
  readonly callee: string;
  /** Where the callee returns to. After a tail call it is not the caller. */
  readonly resumed: string;
  /** Whether the callee may have arguments beyond its slots. */
  readonly isVariadic: boolean;
  readonly shape: StackShape | undefined;
  readonly boundaries: Boundaries;
  /** The callee's slots on entry, and once its frame is built. */
  readonly onEntry: readonly SlotView[];
  readonly built: readonly SlotView[];
  /** As `30 in rax`, if there is a result. */
  readonly result: string | undefined;
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

function joined(parts: readonly (string | false | undefined)[]): string {
  const kept = parts.filter(Boolean);
  return kept.length < 2 ? `${kept[0] ?? ''}` : `${kept.slice(0, -1).join(', ')} and ${kept.at(-1)}`;
}

function withRole(slots: readonly SlotView[], role: SlotView['role']): SlotView[] {
  return slots.filter((slot) => slot.role === role);
}

function savedNames(slots: readonly SlotView[]): string {
  return joined(withRole(slots, 'saved-register').map(({ name }) => name));
}

function placing({ caller, shape, onEntry, isVariadic }: Story): string {
  const all = withRole(onEntry, 'argument');
  const inRegisters = all.filter(({ address }) => address === undefined).map(({ place }) => place);
  const rest = all.length - inRegisters.length;
  if (all.length === 0) return `${caller} has no arguments to pass.`;
  if (!shape) return `${caller} pushes ${counted(all.length, 'argument')} on its operand stack, from left to right.`;
  if (shape.growth === 'up') return `${caller} pushes ${counted(all.length, 'argument')}, from left to right.`;
  const first =
    inRegisters.length > 0 && `${counted(inRegisters.length, 'argument')} in registers (${inRegisters.join(', ')})`;
  const order = rest > 1 ? ', the first of them at the lowest address' : '';
  const second = rest > 0 && `${first ? rest : counted(rest, 'argument')} on the stack${order}`;
  const more = isVariadic ? ", and any for the '...' in the places that follow" : '';
  return `${caller} puts ${joined([first, second])}${more}.`;
}

function transferring({ caller, callee, shape, onEntry, boundaries }: Story): string {
  if (boundaries.transfer[0]?.depthChange === 0)
    return `${caller} jumps to ${callee}, which takes over its return address.`;
  if (!shape) return `The JVM makes a new frame for ${callee}, and moves the arguments into its first locals.`;
  if (shape.growth === 'down')
    return `The call pushes the address at which ${caller} will go on, and jumps to ${callee}.`;
  return `The call pushes the return address, ${savedNames(onEntry)}, points ARG at the first argument and LCL above them all, and jumps to ${callee}.`;
}

function building({ callee, shape, built, boundaries }: Story): string {
  const locals = withRole(built, 'local');
  if (boundaries.prologue.length === 0)
    return shape
      ? `${callee} builds no frame here.`
      : `The frame came with room for all locals and operands, so ${callee} has nothing to build.`;
  if (!shape) return `${callee} takes room on the shadow stack, for variables whose address is needed.`;
  const words = boundaries.prologue.reduce((sum, { movement }) => sum + movement, 0);
  if (shape.growth === 'up')
    return words > 0
      ? `${callee} pushes ${counted(words, 'zero')} to be its locals.`
      : `${callee} has no locals to push.`;
  const saved = savedNames(built);
  const hasPointer = built.some(({ pointers }) => pointers?.includes(shape.framePointer));
  const homes = boundaries.prologue.some(
    ({ instruction }) => instruction.effect === 'copy' && instruction.writes.length === 0,
  );
  const deeds = [
    saved && `saves ${saved}`,
    hasPointer && `points ${shape.framePointer} at that place`,
    locals.length > 0 && `makes room for ${counted(locals.length, 'variable')}`,
    homes && 'stores the register arguments there',
  ];
  return `${callee} ${joined(deeds) || 'moves the stack pointer'}.`;
}

function computing({ callee, result, boundaries: { successor } }: Story): string {
  const subject = successor ? `${callee} hands its frame to ${successor}, which` : callee;
  return `${subject} does its work, and ${result ? `leaves the result, ${result}` : 'has no result'}.`;
}

function leaving({ resumed, callee, shape, built, result, boundaries: { epilogue } }: Story): string {
  if (!shape)
    return `${epilogue[0].instruction.text} drops the frame${result ? `, and moves the result to ${resumed}'s operand stack` : ''}.`;
  if (shape.growth === 'up')
    return `The return copies the result over argument 0, sets ${shape.pointer} just above it, restores ${savedNames(built)}, and jumps back to ${resumed}.`;
  const popped = epilogue[epilogue.length - 1].movement - shape.wordSize;
  const saved = savedNames(built);
  const deeds = [
    epilogue.length > 1 && 'gives back its stack',
    saved && `restores ${saved}`,
    `returns to ${resumed}${popped > 0 ? `, popping ${counted(popped, 'byte')} of arguments itself` : ''}`,
  ];
  return `${callee} ${joined(deeds)}.`;
}

function cleaning({ resumed, shape, onEntry, boundaries: { cleanUp, epilogue } }: Story): string {
  const isKeeping = cleanUp.at(-1)?.instruction.effect === 'copy';
  if (shape?.growth !== 'down')
    return `The arguments are gone already, and ${resumed} ${isKeeping ? 'takes the result off its stack' : 'goes on'}.`;
  const dropped = cleanUp.reduce((sum, { movement }) => sum + movement, 0);
  const stays =
    withRole(onEntry, 'argument').some(({ address }) => address) && epilogue.at(-1)?.movement === shape.wordSize;
  const otherwise = stays ? "leaves the arguments' room for later calls" : 'has no arguments to pop';
  return `${resumed} ${joined([dropped > 0 ? `pops ${counted(dropped, 'byte')} of arguments and padding` : otherwise, isKeeping && 'keeps the result'])}.`;
}

/** In the order of the phases. */
export const SENTENCES: readonly ((story: Story) => string)[] = [
  placing,
  transferring,
  building,
  computing,
  leaving,
  cleaning,
];
