/*
 * A landmark is an event of a run that means the same on every target: a function is entered, a line is visited, or a
 * function returns. Whether a step is at one depends only on that step and the last watched one, so a search gives the
 * same answer wherever it starts.
 *
 * A line is visited when its first instruction is reached, and again whenever it jumps back into itself:
 *
 *     for (i = 0; i < 3; i++)      i = 0   ◄─ a visit
 *         work(i);                 i < 3   ◄─ a visit, when it is reached from below
 *                                  work(i)
 *                                  i++, jump back
 *
 * So a loop's header and a loop on one line are visited once for each test, and a statement that spans lines only once.
 */
import type { SourcePosition } from '@callframe/ir';
import type { Instruction } from '@callframe/machine';

/** A source line. */
export interface LineOfSource extends Pick<SourcePosition, 'file' | 'line'> {
  /** For a line that only closes a block: the line that opens it. The visit is then at the block's end. */
  readonly opening?: number;
}

/** An event of a run that means the same on every target. */
export type Landmark =
  { readonly kind: 'entry' | 'return'; readonly function: string } | ({ readonly kind: 'line' } & LineOfSource);

/** The order of what happens at one step. In a function with no prologue, one address may be all three landmarks. */
export const RANKS = { start: 0, entry: 1, line: 2, return: 3, past: 4, end: 5 } as const;

/** A point in one run: a step, and the rank of the last thing that has happened there. */
export interface Moment {
  readonly step: number;
  readonly rank: number;
}

/** Negative if the first is earlier. */
export function compareMoments(first: Moment, second: Moment): number {
  return first.step - second.step || first.rank - second.rank;
}

/** An instruction of the user's code. */
export interface Site {
  readonly address: number;
  readonly function: string;
  readonly instruction: Instruction;
  readonly position?: SourcePosition;
}

/** The addresses at which to stop in order to notice some landmarks, and how to tell them there. */
export class Watch {
  readonly addresses: Set<number> = new Set();
  private readonly landmarks = new Map<number, Landmark[]>();
  /** The instructions that may jump back within their line, each with the range of addresses that counts as that. */
  private readonly jumps = new Map<number, { landmark: Landmark; lowest: number; highest: number }>();

  constructor(private readonly sites: ReadonlyMap<number, Site>) {}

  add(landmark: Landmark, { address }: Site): void {
    const all = [...(this.landmarks.get(address) ?? []), landmark];
    this.landmarks.set(
      address,
      all.sort((first, second) => RANKS[first.kind] - RANKS[second.kind]),
    );
    this.addresses.add(address);
  }

  addJump(landmark: Landmark, { address, instruction }: Site, lowest: number): void {
    // An instruction that runs again at once and reads registers is a repeated string operation, not a loop.
    const highest = instruction.reads.length > 0 ? address - 1 : address;
    if (!transfers(instruction)) this.jumps.set(address, { landmark, lowest, highest });
    this.addresses.add(address);
  }

  /** The first landmark at an address that comes after a rank. */
  after(address: number, rank: number): Landmark | undefined {
    return this.landmarks.get(address)?.find(({ kind }) => RANKS[kind] > rank);
  }

  /** The landmark on arrival at an address. `previous` is the last watched address, which may be the last step's. */
  onArrival(address: number, previous: number, isLastStep: boolean): Landmark | undefined {
    const from = this.sites.get(previous);
    // A loop may start at a function's first instruction.
    const isWithin =
      from !== undefined && !transfers(from.instruction) && from.function === this.sites.get(address)?.function;
    const found = this.after(address, isWithin ? RANKS.entry : RANKS.start);
    if (found || !isLastStep) return found;
    const jump = this.jumps.get(previous);
    return jump && address >= jump.lowest && address <= jump.highest ? jump.landmark : undefined;
  }
}

export function transfers({ effect }: Instruction): boolean {
  return effect === 'call' || effect === 'return';
}
