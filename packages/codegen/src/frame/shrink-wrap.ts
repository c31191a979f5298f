// Shrink-wrapping lets a function's early exits run without a frame.
//
// The blocks that need the frame, and all that they lead to, are framed. So control enters the framed part at most once
// and never leaves it but by returning: the prologue goes on each edge into that part, and the epilogue at each return
// inside it. A short block that only returns is written twice instead, once for each side.
import { type Allocation, FIRST_SPILL_SLOT, type Location, type Move, NOWHERE } from '../allocate/allocation.ts';
import { type Block, type Edge, Ending } from '../flow/graph.ts';
import { type MachineCode, Mark } from '../machine-code.ts';
import type { FrameContents } from './contents.ts';
import type { Frame } from './frame.ts';

const MOST_PROLOGUES = 3;
const LONGEST_SHARED_EXIT = 6;
/** Shrink-wrapping is done only if at least this share of the calls is expected to run without a frame. */
const WORTHWHILE = 0.05;

/** Which code runs inside the frame. */
export interface Wrapping {
  /** By block index: 1 if the block runs inside the frame. */
  readonly framed: Uint8Array;
  /** The edges that build the frame. Any other from outside it to a framed block leads to a copy of that block. */
  readonly building: ReadonlySet<Edge>;
}

function wrap(
  { blocks }: MachineCode,
  blockNeeds: (block: Block) => boolean,
  edgeNeeds: (edge: Edge) => boolean,
): Wrapping | undefined {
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
  const returns = ({ ending }: Block): boolean => ending === Ending.Return;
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

function mayWrap(code: MachineCode, contents: FrameContents): boolean {
  return !contents.hasPointer && code.blocks.length > 1;
}

/** Before allocation: whether calls will put a block inside the frame. Absent if no block could run outside it. */
export function predictFrame(code: MachineCode, contents: FrameContents): ((block: Block) => boolean) | undefined {
  const { callingBlocks } = contents;
  if (!mayWrap(code, contents) || callingBlocks.size === 0) return undefined;
  const wrapping = wrap(
    code,
    (block) => callingBlocks.has(block),
    () => false,
  );
  return wrapping && ((block) => wrapping.framed[block.index] === 1);
}

/** Chooses the edges that build the frame, or gives undefined if it is best built at the entry. */
export function shrinkWrap(
  code: MachineCode,
  contents: FrameContents,
  { locations, movesBefore, movesOn }: Allocation,
  frame: Frame,
): Wrapping | undefined {
  if (frame.isEmpty || !mayWrap(code, contents)) return undefined;
  const saved = frame.saved.map(({ register }) => register);
  const needsFrame = (location: Location): boolean => {
    if (location < 0) return code.frameRemats.has(location);
    return location >= FIRST_SPILL_SLOT ? location !== NOWHERE : saved.includes(location);
  };
  const movesNeed = (moves: readonly Move[] | undefined): boolean =>
    moves?.some(({ to, from }) => needsFrame(to) || needsFrame(from)) ?? false;
  const instructionNeeds = (instruction: number): boolean => {
    if (code.marks[instruction] & Mark.UsesFrame) return true;
    for (let operand = code.firstOperands[instruction]; operand < code.operandEnds[instruction]; operand++) {
      if (needsFrame(locations[operand])) return true;
    }
    return code.clobbers[instruction].some(needsFrame) || movesNeed(movesBefore.get(instruction));
  };
  const blockNeeds = (block: Block): boolean =>
    contents.callingBlocks.has(block) || block.instructions.some(instructionNeeds);
  return wrap(code, blockNeeds, (edge) => movesNeed(movesOn.get(edge)));
}
