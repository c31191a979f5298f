/*
 * A word at a fixed address takes one instruction to reach, and a word in a frame three to five. So the backend
 * treats low memory as a large register file of *cells*. It allocates callees before their callers, and a value that
 * must survive a call goes to a cell above all that the callee uses. Only recursion needs more:
 *
 * - With standard frames, a value that is live across a recursive call is a `local`. So are the source program's own
 * variables.
 * - With fixed frames, arguments and return addresses are in cells too, and a recursive call saves the live cells
 *   on the software stack.
 */

import { compileError } from '@callframe/ir';
import { Address } from '@callframe/isa-hack';
import { calleesFirst } from '../trees/call-graph.ts';
import { type Home, sameHome, type Variable } from '../trees/expressions.ts';
import type { Procedure, Statement } from '../trees/procedure.ts';
import { buildInterference, type LiveRange } from './interference.ts';

export interface Allocation {
  readonly procedure: Procedure;
  /** How many words its `local` segment has. */
  readonly locals: number;
  /** With fixed frames: where the return address is kept, and what each recursive call must save. */
  readonly returnAddress: Variable | undefined;
  readonly saves: ReadonlyMap<Statement, readonly Variable[]>;
}

/**
 * Gives every variable a home: a fixed address (a cell) or a word of its frame. `cells` lists the addresses that may be
 * used, and `cellsUsed` in the result says how many were.
 */
export function allocate(
  procedures: readonly Procedure[],
  cells: readonly number[],
  fixedFrames: boolean,
): { allocations: Allocation[]; cellsUsed: number } {
  const graph = new Map(procedures.map((procedure) => [procedure.name, procedure.callees]));
  const places = new Map(procedures.map(({ name }, index) => [name, index]));
  const used = new Map<string, number>();
  const allocations: Allocation[] = [];
  let cellsUsed = 0;
  for (const { members } of calleesFirst(graph)) {
    let top = 0;
    for (const name of members) {
      const index = places.get(name) ?? 0;
      const procedure = procedures[index];
      const returnAddress = fixedFrames ? procedure.newVariable() : undefined;
      const { ranges, acrossRecursion } = buildInterference(procedure, {
        cellsUsedBy: (callee) => used.get(callee),
        returnAddress,
      });
      const colouring = new Colouring(procedure, cells, fixedFrames, ranges);
      allocations[index] = { procedure, locals: colouring.locals, returnAddress, saves: acrossRecursion };
      top = [...procedure.callees].reduce(
        (most, callee) => Math.max(most, used.get(callee) ?? 0),
        Math.max(top, colouring.top),
      );
    }
    for (const name of members) used.set(name, top);
    cellsUsed = Math.max(cellsUsed, top);
  }
  return { allocations, cellsUsed };
}

/** Colours one procedure's interference graph greedily: each live range takes the first home that no neighbour has. */
class Colouring {
  locals = 0;
  /** One more than the index of the highest cell that the procedure uses. */
  top = 0;
  /** Homes in the frame that temporaries may share. */
  private readonly shared: Home[] = [];

  constructor(
    private readonly procedure: Procedure,
    private readonly cells: readonly number[],
    private readonly fixedFrames: boolean,
    ranges: readonly LiveRange[],
  ) {
    if (!fixedFrames) this.placeSourceVariables(ranges);
    for (const range of ranges) {
      range.home ??= this.findCell(range) ?? this.findLocal(range);
      for (const member of range.members) member.home = range.home;
    }
  }

  private placeSourceVariables(ranges: readonly LiveRange[]): void {
    const { parameters, pinned } = this.procedure;
    const rangeOf = new Map(ranges.flatMap((range) => range.members.map((member) => [member, range])));
    for (const variable of new Set([...parameters, ...pinned])) {
      const offset = parameters.indexOf(variable);
      const home = offset < 0 ? this.newLocal() : { pointer: Address.arg, offset };
      const range = rangeOf.get(variable);
      if (range) range.home = home;
      if (!pinned.has(variable)) this.shared.push(home);
    }
  }

  private findCell({ neighbours, firstFreeCell, spansRecursion }: LiveRange): Home | undefined {
    if (spansRecursion && !this.fixedFrames) return undefined;
    const taken = new Set([...neighbours].map(({ home }) => (home?.pointer === undefined ? home?.offset : undefined)));
    for (let index = firstFreeCell; index < this.cells.length; index++) {
      if (taken.has(this.cells[index])) continue;
      this.top = Math.max(this.top, index + 1);
      return { offset: this.cells[index] };
    }
    if (!this.fixedFrames) return undefined;
    throw compileError(
      'ram-overflow',
      `the variables of '${this.procedure.name}' and its callees do not fit in Hack's RAM`,
    );
  }

  private findLocal({ neighbours }: LiveRange): Home {
    const taken = [...neighbours].flatMap(({ home }) => (home?.pointer === undefined ? [] : [home]));
    const free = this.shared.find((home) => !taken.some((other) => sameHome(home, other)));
    return free ?? this.shared[this.shared.push(this.newLocal()) - 1];
  }

  private newLocal(): Home {
    return { pointer: Address.lcl, offset: this.locals++ };
  }
}
