import { ListGraph, Liveness } from '@callframe/ir/graph';
import type { Variable } from '../trees/expressions.ts';
import { fallsThrough, nodesIn, type Procedure, type Statement } from '../trees/procedure.ts';

interface Block {
  readonly statements: Statement[];
  readonly successors: Block[];
  readonly liveOut: Set<Variable>;
}

/** The procedure's own variables that a statement reads. */
export function readsOf(procedure: Procedure, statement: Statement): Variable[] {
  return nodesIn(statement).filter(
    (node): node is Variable => node.kind === 'variable' && procedure.variables.has(node),
  );
}

/** Calls `visit` for each statement, with the variables that are live after it. Gives those that are live on entry. */
export function walkLiveness(
  procedure: Procedure,
  visit: (statement: Statement, live: ReadonlySet<Variable>) => void,
): ReadonlySet<Variable> {
  const blocks = splitIntoBlocks(procedure.body);
  solveLiveOut(procedure, blocks);
  for (const { statements, liveOut: live } of blocks) {
    for (const statement of statements.toReversed()) {
      visit(statement, live);
      if (statement.kind === 'assign') live.delete(statement.target);
      for (const variable of readsOf(procedure, statement)) live.add(variable);
    }
  }
  // The walk backwards has turned each block's set into the variables that are live at its start.
  return blocks[0].liveOut;
}

function solveLiveOut(procedure: Procedure, blocks: Block[]): void {
  const accesses = new Map<Variable, { readonly reads: Block[]; readonly writes: Block[] }>();
  const accessesOf = (variable: Variable): { reads: Block[]; writes: Block[] } => {
    const found = accesses.get(variable) ?? { reads: [], writes: [] };
    accesses.delete(variable);
    accesses.set(variable, found);
    return found;
  };
  for (const block of blocks) {
    for (const statement of block.statements) {
      for (const { reads, writes } of readsOf(procedure, statement).map(accessesOf))
        if (writes.at(-1) !== block) reads.push(block);
      if (statement.kind === 'assign') accessesOf(statement.target).writes.push(block);
    }
  }
  // Unreachable code needs homes for its variables too, so the graph starts at an extra block that leads to every
  // other.
  const graph = new ListGraph<Block>(
    { statements: [], successors: blocks, liveOut: new Set() },
    (block) => block.successors,
  );
  const liveness = new Liveness(graph);
  // The allocator colours variables in the order in which it meets them here: the one that is accessed last comes
  // first.
  for (const [variable, { reads, writes }] of [...accesses].reverse()) {
    liveness.start();
    for (const block of writes) liveness.write(block);
    for (const block of reads) liveness.read(block);
    for (const block of liveness.solve()) {
      for (let position = 0; position < graph.predecessorCount(block); position++)
        graph.predecessor(block, position).liveOut.add(variable);
    }
  }
}

function splitIntoBlocks(body: readonly Statement[]): Block[] {
  const blocks: Block[] = [];
  const labelled = new Map<number, Block>();
  body.forEach((statement, index) => {
    const previous = body[index - 1];
    if (!previous || statement.kind === 'label' || previous.kind === 'branch' || !fallsThrough(previous)) {
      const next: Block = { statements: [], successors: [], liveOut: new Set() };
      if (previous && fallsThrough(previous)) blocks[blocks.length - 1].successors.push(next);
      blocks.push(next);
    }
    const block = blocks[blocks.length - 1];
    block.statements.push(statement);
    if (statement.kind === 'label') labelled.set(statement.label, block);
  });
  for (const { statements, successors } of blocks) {
    const last = statements.at(-1);
    const target = last?.kind === 'goto' || last?.kind === 'branch' ? labelled.get(last.label) : undefined;
    if (target) successors.push(target);
  }
  return blocks;
}
