import type { Home, Variable } from '../trees/expressions.ts';
import { callsIn, type Procedure, type Statement } from '../trees/procedure.ts';
import { readsOf, walkLiveness } from './liveness.ts';

/** A node of the interference graph: variables that were coalesced, since they are copies and never live together. */
export interface LiveRange {
  readonly members: Variable[];
  readonly neighbours: Set<LiveRange>;
  /** Calls that are made while the range is live overwrite the cells before this one. */
  firstFreeCell: number;
  /** Whether it is live during a call that may come back into this function. */
  spansRecursion: boolean;
  home?: Home;
}

export interface Interference {
  readonly ranges: readonly LiveRange[];
  /** By statement with a recursive call: the variables that are live across it. */
  readonly acrossRecursion: ReadonlyMap<Statement, readonly Variable[]>;
}

/** What the allocator must know about calls. */
export interface CallRules {
  /** How many cells a call overwrites, or undefined for a recursive one. */
  cellsUsedBy(callee: string): number | undefined;
  /**
   * Present with fixed frames, where arguments go straight to the callee's cells and the return address is a variable.
   */
  readonly returnAddress?: Variable;
}

/** Builds the interference graph, and coalesces each copy whose two sides do not interfere. */
export function buildInterference(procedure: Procedure, rules: CallRules): Interference {
  const ranges = new Map<Variable, LiveRange>();
  const rangeOf = (variable: Variable): LiveRange => {
    const range = ranges.get(variable) ?? {
      members: [variable],
      neighbours: new Set(),
      firstFreeCell: 0,
      spansRecursion: false,
    };
    ranges.set(variable, range);
    return range;
  };
  const interfere = (one: LiveRange, other: LiveRange): void => {
    if (one === other) return;
    one.neighbours.add(other);
    other.neighbours.add(one);
  };
  const always = rules.returnAddress ? [rules.returnAddress] : [];
  const acrossRecursion = new Map<Statement, Variable[]>();
  const copies: [Variable, Variable][] = [];
  const atEntry = walkLiveness(procedure, (statement, liveAfter) => {
    const live = [...liveAfter, ...always];
    const target =
      statement.kind === 'assign' && procedure.variables.has(statement.target) ? statement.target : undefined;
    const value = 'value' in statement ? statement.value : undefined;
    if (target) {
      const range = rangeOf(target);
      for (const variable of live) if (variable !== value) interfere(range, rangeOf(variable));
      if (value?.kind === 'variable' && procedure.variables.has(value)) copies.push([target, value]);
    }
    const calls = callsIn(statement);
    if (calls.length === 0) return;
    const across = live.filter((variable) => variable !== target);
    const readsFirst = calls.length === 1 && calls[0] === value && statement.kind !== 'store' && !rules.returnAddress;
    const exposed = readsFirst ? across : [...across, ...readsOf(procedure, statement)];
    for (const { callee } of calls) {
      const cells = rules.cellsUsedBy(callee);
      if (cells === undefined) acrossRecursion.set(statement, across);
      for (const range of exposed.map(rangeOf)) {
        if (cells === undefined) range.spansRecursion = true;
        else range.firstFreeCell = Math.max(range.firstFreeCell, cells);
      }
    }
  });
  const own = procedure.parameters.filter((parameter) => procedure.variables.has(parameter));
  const arriving = [...new Set([...always, ...own, ...atEntry])].map(rangeOf);
  for (const one of arriving) for (const other of arriving) interfere(one, other);
  for (const variable of procedure.pinned) rangeOf(variable);

  for (const pair of copies) {
    const [kept, merged] = pair.map(rangeOf);
    const pinned = [kept, merged].some(({ members }) => procedure.pinned.has(members[0]));
    if (kept === merged || pinned || kept.neighbours.has(merged)) continue;
    for (const neighbour of merged.neighbours) {
      neighbour.neighbours.delete(merged);
      interfere(kept, neighbour);
    }
    for (const member of merged.members) ranges.set(member, kept);
    kept.members.push(...merged.members);
    kept.firstFreeCell = Math.max(kept.firstFreeCell, merged.firstFreeCell);
    kept.spansRecursion ||= merged.spansRecursion;
  }
  return { ranges: [...new Set(ranges.values())], acrossRecursion };
}
