import type { Home, Variable } from '../trees/expressions.ts';
import { callsIn, type Procedure, type Statement } from '../trees/procedure.ts';
import { readsOf, walkLiveness } from './liveness.ts';

/** Variables that will share a home, because they are copied to one another and never live together. */
export interface Web {
  readonly members: Variable[];
  readonly neighbours: Set<Web>;
  /** How many of the first cells are overwritten by calls while it is live. */
  floor: number;
  /** Whether it is live during a call that may come back into this function. */
  spansRecursion: boolean;
  home?: Home;
}

export interface Interference {
  readonly webs: readonly Web[];
  /** By statement with a recursive call: the variables that are live across it. */
  readonly acrossRecursion: ReadonlyMap<Statement, readonly Variable[]>;
}

/** What the allocator must know about calls. */
export interface CallRules {
  /** How many cells a call overwrites, or undefined for a recursive one. */
  cellsUsedBy(callee: string): number | undefined;
  /** Present with fixed frames, where arguments go straight to the callee's cells and the return address is a variable. */
  readonly returnAddress?: Variable;
}

export function findWebs(procedure: Procedure, rules: CallRules): Interference {
  const webs = new Map<Variable, Web>();
  const webOf = (variable: Variable): Web => {
    const web = webs.get(variable) ?? { members: [variable], neighbours: new Set(), floor: 0, spansRecursion: false };
    webs.set(variable, web);
    return web;
  };
  const separate = (one: Web, other: Web): void => {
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
      const web = webOf(target);
      for (const variable of live) if (variable !== value) separate(web, webOf(variable));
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
      for (const web of exposed.map(webOf)) {
        if (cells === undefined) web.spansRecursion = true;
        else web.floor = Math.max(web.floor, cells);
      }
    }
  });
  const own = procedure.parameters.filter((parameter) => procedure.variables.has(parameter));
  const arriving = [...new Set([...always, ...own, ...atEntry])].map(webOf);
  for (const one of arriving) for (const other of arriving) separate(one, other);
  for (const variable of procedure.pinned) webOf(variable);

  for (const pair of copies) {
    const [kept, merged] = pair.map(webOf);
    const pinned = [kept, merged].some(({ members }) => procedure.pinned.has(members[0]));
    if (kept === merged || pinned || kept.neighbours.has(merged)) continue;
    for (const neighbour of merged.neighbours) {
      neighbour.neighbours.delete(merged);
      separate(kept, neighbour);
    }
    for (const member of merged.members) webs.set(member, kept);
    kept.members.push(...merged.members);
    kept.floor = Math.max(kept.floor, merged.floor);
    kept.spansRecursion ||= merged.spansRecursion;
  }
  return { webs: [...new Set(webs.values())], acrossRecursion };
}
