// Lets a function's quick ways out run without a frame. The frame is built on the edges into the blocks that need it,
// and stays until the return. A short block that only returns may be written twice, once for each side.
import {
  type Allocation,
  type Block,
  type Edge,
  FIRST_SPILL_SLOT,
  type Location,
  type Move,
  NOWHERE,
} from '@callframe/codegen';
import { Field, Form, Shown } from '../code/code.ts';
import { Anchor } from '../code/operands.ts';
import type { Selector } from '../select/selector.ts';

const MOST_PROLOGUES = 3;
const LONGEST_SHARED_EXIT = 6;
/** The share of calls that must be expected to avoid the frame. */
const WORTHWHILE = 0.05;

/** Which code runs inside the frame. */
export interface Wrapping {
  /** By block index. */
  readonly framed: Uint8Array;
  /** The edges that build the frame. Any other from outside it to a framed block leads to a copy of that block. */
  readonly building: ReadonlySet<Edge>;
}

function wrap(
  s: Selector,
  blockNeeds: (block: Block) => boolean,
  edgeNeeds: (edge: Edge) => boolean,
): Wrapping | undefined {
  const { blocks, opcodes } = s.code;
  if (blockNeeds(blocks[0])) return undefined;
  const framed = new Uint8Array(blocks.length);
  const needy = blocks.filter((block) => blockNeeds(block) || block.entries.some(edgeNeeds));
  for (const block of needy) framed[block.index] = 1;
  const pending = [...needy];
  for (const block of pending) {
    for (const { to } of block.exits) {
      if (!framed[to.index]) pending.push(to);
      framed[to.index] = 1;
    }
  }
  const returns = ({ instructions }: Block): boolean => opcodes[instructions[instructions.length - 1]] === Form.Leave;
  const building = new Set<Edge>();
  let unframedShare = 0;
  for (const block of blocks) {
    if (framed[block.index]) continue;
    if (returns(block)) unframedShare += block.frequency;
    for (const edge of block.exits) {
      const { to } = edge;
      if (!framed[to.index]) continue;
      if (returns(to) && to.instructions.length <= LONGEST_SHARED_EXIT && !blockNeeds(to) && !edgeNeeds(edge))
        unframedShare += edge.frequency;
      else building.add(edge);
    }
  }
  return unframedShare >= WORTHWHILE && building.size <= MOST_PROLOGUES ? { framed, building } : undefined;
}

function mayWrap(s: Selector): boolean {
  return !s.hasFramePointer && s.code.blocks.length > 1;
}

/** Before allocation: the blocks that calls will put inside the frame, if others could run outside it. */
export function foreseeFrame(s: Selector): ((block: Block) => boolean) | undefined {
  const calls = (block: Block): boolean => s.framedBlocks.has(block);
  const wrapping = mayWrap(s) && s.framedBlocks.size > 0 ? wrap(s, calls, () => false) : undefined;
  return wrapping && ((block) => wrapping.framed[block.index] === 1);
}

/** Nothing, if the frame is best built at the entry. */
export function shrinkWrap(s: Selector, { locations, movesBefore, movesOn }: Allocation): Wrapping | undefined {
  const { code } = s;
  const { preserved } = s.plan.rules;
  const isInFrame = (location: Location): boolean => {
    if (location >= 0) return location >= FIRST_SPILL_SLOT ? location !== NOWHERE : (preserved & (1 << location)) !== 0;
    const recipe = code.recipeList[~location];
    return recipe.kind !== 'constant' && recipe.address.anchor === Anchor.Local;
  };
  const movesNeed = (moves: readonly Move[] | undefined): boolean =>
    moves?.some(({ to, from }) => isInFrame(to) || isInFrame(from)) ?? false;
  const instructionNeeds = (instruction: number): boolean => {
    for (let operand = code.firstOperands[instruction]; operand < code.operandEnds[instruction]; operand++) {
      if (isInFrame(locations[operand])) return true;
    }
    for (let index = 0; index < 4; index++) {
      const isMemory = (code.field(instruction, Field.Shown + index) & 3) === Shown.Memory;
      if (isMemory && code.addresses[code.field(instruction, Field.Address)].anchor === Anchor.Local) return true;
    }
    return movesNeed(movesBefore.get(instruction));
  };
  const blockNeeds = (block: Block): boolean => s.framedBlocks.has(block) || block.instructions.some(instructionNeeds);
  return mayWrap(s) ? wrap(s, blockNeeds, (edge) => movesNeed(movesOn.get(edge))) : undefined;
}
