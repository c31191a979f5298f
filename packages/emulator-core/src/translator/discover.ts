import type { Extent, JumpTable, Processor } from '../processor/processor.ts';
import { flagBits, flagKind } from '../tree/flags.ts';
import { Effect, Flow, type Operation } from '../tree/operation.ts';
import { Block, BlockKind, longestBlock, Step } from './region.ts';

const largestRegion = 20_000;

/** What finding a region needs to know of the program. */
export interface CodeSource {
  readonly cpu: Processor;
  /** The operation at an address, if translated code may depend on it. */
  operationAt(address: number): Operation | undefined;
  /** Whether another function, or code that is already translated, starts here. */
  isBoundary(address: number): boolean;
}

/** Follows jumps, but not calls, from `root`, and gives the graph of blocks that it finds. */
export function discover(root: number, extent: Extent, source: CodeSource): Block {
  const operations = new Map<number, Operation>();
  const leaders = new Set<number>();
  const tables = new Map<Operation, JumpTable>();
  const indirectJumps: Operation[] = [];
  const pending = [root];

  function walk(start: number): void {
    leaders.add(start);
    for (let address = start; ; ) {
      if (operations.has(address)) leaders.add(address);
      if (operations.has(address) || operations.size >= largestRegion) return;
      if (address !== root && (address < extent.start || address >= extent.end || source.isBoundary(address))) return;
      const operation = source.operationAt(address);
      if (!operation) return;
      operations.set(address, operation);
      const { flow } = operation;
      const target = operation.directTarget;
      if (flow === Flow.Jump || flow === Flow.Branch) {
        if (target === undefined) indirectJumps.push(operation);
        else pending.push(target);
      }
      if (flow === Flow.Jump || flow === Flow.Return) return;
      address = operation.next;
      if (flow !== Flow.Next) leaders.add(address);
    }
  }

  while (pending.length > 0) {
    for (let start = pending.pop(); start !== undefined; start = pending.pop()) walk(start);
    if (indirectJumps.length === 0) break;
    const known = new Set(tables.values());
    source.cpu.guessJumpTables?.(indirectJumps.splice(0), operations, tables, extent);
    for (const table of new Set(tables.values())) if (!known.has(table)) pending.push(...table.targets);
  }
  return cutIntoBlocks(root, operations, leaders, tables, source);
}

function cutIntoBlocks(
  root: number,
  operations: ReadonlyMap<number, Operation>,
  leaders: ReadonlySet<number>,
  tables: ReadonlyMap<Operation, JumpTable>,
  source: CodeSource,
): Block {
  const blocks = new Map<number, Block>();
  const switches = new Map<JumpTable, Block>();

  function blockAt(address: number): Block {
    const block = blocks.get(address) ?? new Block(operations.has(address) ? BlockKind.Code : BlockKind.Leave, address);
    blocks.set(address, block);
    return block;
  }

  function switchFor(table: JumpTable): Block {
    let block = switches.get(table);
    if (!block) {
      block = new Block(BlockKind.Switch, 0);
      block.cases = table.targets.filter((address) => operations.has(address)).map(blockAt);
      switches.set(table, block);
    }
    return block;
  }

  const first = blockAt(root);
  // The loop also visits the blocks that it adds.
  for (const block of blocks.values()) {
    let last = operations.get(block.address);
    if (!last) {
      block.passesFlags = mayReadFlags(block.address, source);
      continue;
    }
    block.steps.push(new Step(last));
    while (last.flow === Flow.Next && !leaders.has(last.next) && block.steps.length < longestBlock) {
      const next = operations.get(last.next);
      if (!next) break;
      last = next;
      block.steps.push(new Step(last));
    }
    const target = last.directTarget;
    const table = tables.get(last);
    if (last.flow !== Flow.Jump && last.flow !== Flow.Return) block.following = blockAt(last.next);
    if (table) block.taken = switchFor(table);
    else if (target !== undefined && last.flow === Flow.Call) block.passesFlags = mayReadFlags(target, source);
    else if (target !== undefined) block.taken = blockAt(target);
  }
  return first;
}

/** False if a short look ahead from `start` finds the flags overwritten before any instruction reads them. */
function mayReadFlags(start: number, source: CodeSource): boolean {
  for (let address = start, count = 0; count < 16; count++) {
    const operation = source.operationAt(address);
    if (!operation || operation.flow !== Flow.Next || operation.helper) return true;
    for (const statement of operation.statements) {
      if (statement.value.others & flagBits) return true;
      if (statement.effect === Effect.Assign && statement.target === flagKind) return false;
    }
    address = operation.next;
  }
  return true;
}
