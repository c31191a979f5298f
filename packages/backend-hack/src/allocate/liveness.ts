import type { Variable } from '../trees/expressions.ts';
import { fallsThrough, nodesIn, type Procedure, type Statement } from '../trees/procedure.ts';

interface Block {
  readonly statements: Statement[];
  readonly predecessors: Block[];
  readonly written: Set<Variable>;
  readonly liveIn: Set<Variable>;
  readonly liveOut: Set<Variable>;
}

/** The procedure's own variables that a statement reads. */
export function readsOf(procedure: Procedure, statement: Statement): Variable[] {
  return nodesIn(statement).filter(
    (node): node is Variable => node.kind === 'variable' && procedure.variables.has(node),
  );
}

/** Shows `visit` each statement with the variables that are live after it. Gives those that are live on entry. */
export function walkLiveness(
  procedure: Procedure,
  visit: (statement: Statement, live: ReadonlySet<Variable>) => void,
): ReadonlySet<Variable> {
  const blocks = splitIntoBlocks(procedure.body);
  const work: [Block, Variable][] = [];
  for (const block of blocks) {
    for (const statement of block.statements) {
      for (const variable of readsOf(procedure, statement))
        if (!block.written.has(variable)) work.push([block, variable]);
      if (statement.kind === 'assign') block.written.add(statement.target);
    }
  }
  for (let item = work.pop(); item; item = work.pop()) {
    const [block, variable] = item;
    if (block.liveIn.has(variable)) continue;
    block.liveIn.add(variable);
    for (const predecessor of block.predecessors) {
      predecessor.liveOut.add(variable);
      if (!predecessor.written.has(variable)) work.push([predecessor, variable]);
    }
  }
  for (const { statements, liveOut: live } of blocks) {
    for (const statement of statements.reverse()) {
      visit(statement, live);
      if (statement.kind === 'assign') live.delete(statement.target);
      for (const variable of readsOf(procedure, statement)) live.add(variable);
    }
  }
  return blocks[0].liveIn;
}

function splitIntoBlocks(body: readonly Statement[]): Block[] {
  const blocks: Block[] = [];
  const labelled = new Map<number, Block>();
  body.forEach((statement, index) => {
    const previous = body[index - 1];
    if (!previous || statement.kind === 'label' || previous.kind === 'branch' || !fallsThrough(previous)) {
      const predecessors = previous && fallsThrough(previous) ? blocks.slice(-1) : [];
      blocks.push({ statements: [], predecessors, written: new Set(), liveIn: new Set(), liveOut: new Set() });
    }
    const block = blocks[blocks.length - 1];
    block.statements.push(statement);
    if (statement.kind === 'label') labelled.set(statement.label, block);
  });
  for (const block of blocks) {
    const last = block.statements.at(-1);
    if (last?.kind === 'goto' || last?.kind === 'branch') labelled.get(last.label)?.predecessors.push(block);
  }
  return blocks;
}
