import { type Block, Op, type Value } from '@callframe/ir';
import type { Loop } from '../analysis/loops.ts';
import { isVolatile, touchesMemory } from '../analysis/memory.ts';
import { instructionSize } from '../analysis/size.ts';
import { summaryOf } from '../analysis/summaries.ts';
import type { Body } from '../program.ts';

/** What a loop does to memory, and which parts of it are sure to run. */
export class LoopEffects {
  readonly size: number = 0;
  readonly hasCalls: boolean = false;
  /** The instructions that touch memory, and those of them that are not loads. */
  readonly accesses: Value[] = [];
  readonly writers: Value[] = [];
  /** The instructions that the first turn runs, whatever happens. */
  readonly certain = new Set<Value>();
  private readonly body: Body;
  private readonly latches: readonly Block[];

  constructor(body: Body, loop: Loop) {
    const { fn, loops } = body;
    this.body = body;
    this.latches = loop.backEdges.map(({ from }) => from);
    let mayHaveLeft = false;
    for (const block of loop.blocks) {
      // An inner loop need not end.
      mayHaveLeft ||= loops.loopOf(block) !== loop;
      const isReached = !mayHaveLeft && this.runsEveryTurn(block);
      for (let at = block.first; at; at = fn.next(at)) {
        this.size += instructionSize(fn, at);
        if (isReached && !mayHaveLeft) this.certain.add(at);
        if (!touchesMemory(fn, at)) continue;
        this.accesses.push(at);
        if (fn.op(at) !== Op.Load) this.writers.push(at);
        this.hasCalls ||= fn.op(at) === Op.Call;
        mayHaveLeft ||= this.mayNotGoOn(at);
      }
      mayHaveLeft ||= block.successors.some(({ to }) => !loop.contains(to));
    }
  }

  /** Whether no turn gets back to the header without passing a block. */
  runsEveryTurn(block: Block): boolean {
    return this.latches.every((latch) => this.body.dominators.dominates(block, latch));
  }

  private mayNotGoOn(access: Value): boolean {
    const { fn, program } = this.body;
    if (fn.op(access) === Op.Call) return summaryOf(program, fn, access).returns !== 'always';
    return fn.op(access) > Op.Fill || isVolatile(fn, access);
  }
}
