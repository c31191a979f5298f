// The note by which an object tells the linker that its code passes the processor's control-flow checks (x86-64 psABI,
// "Program Property"). A program has a check turned on only if every one of its objects claims it.
import { type IrFunction, Op } from '@callframe/ir';
import { immediate, SectionFlag, type Stream } from '@callframe/object';
import type { X86Unit } from './unit.ts';

const NT_GNU_PROPERTY_TYPE_0 = 5;
const GNU_PROPERTY_X86_FEATURE_1_AND = 0xc000_0002;
const INDIRECT_BRANCH_TRACKING = 1;
const SHADOW_STACK = 2;

/** The IR's long jump does not unwind the shadow stack, so the next return would fail its check. */
function hasLongJump(fn: IrFunction): boolean {
  return fn.blocks.some(({ last }) => fn.op(last) === Op.LongJump);
}

export function writePropertyNote({ settings, module, marksBranchTargets, machine }: X86Unit, stream: Stream): void {
  const { word } = machine;
  const pairsReturns = ['return', 'full'].includes(settings['cf-protection']) && !module.functions.some(hasLongJump);
  const features = (marksBranchTargets ? INDIRECT_BRANCH_TRACKING : 0) | (pairsReturns ? SHADOW_STACK : 0);
  if (features === 0) return;
  const owner = new TextEncoder().encode('GNU\0');
  stream.section('.note.gnu.property', { kind: 'note', flags: SectionFlag.Allocate });
  stream.align(word);
  for (const field of [owner.length, 8 + word, NT_GNU_PROPERTY_TYPE_0]) stream.data(4, immediate(field));
  stream.bytes(owner);
  for (const field of [GNU_PROPERTY_X86_FEATURE_1_AND, 4, features]) stream.data(4, immediate(field));
  stream.zeros(word - 4);
}
