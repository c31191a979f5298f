import { type Block, hasTrait, Op, Trait, type Value } from '@callframe/ir';
import type { Body } from '../program.ts';
import type { Loop } from './loops.ts';
import { touchesMemory } from './memory.ts';
import { instructionSize } from './size.ts';
import { isBarrier, isSpeculatable } from './speculation.ts';

/** What a loop does to memory, and which parts of it are sure to run. */
export class LoopEffects {
  readonly size: number = 0;
  readonly hasCalls: boolean = false;
  /** The instructions that touch memory, and those of them that are not loads. */
  readonly accesses: Value[] = [];
  readonly writers: Value[] = [];
  /** The instructions that are sure to run once the loop is entered, before any exit, barrier or inner cycle. */
  readonly certain = new Set<Value>();
  /** Whether each iteration is sure to reach a latch, with no exit, barrier, inner cycle or division fault before. */
  readonly endsOnlyAtLatch: boolean;
  private readonly body: Body;
  private readonly latches: readonly Block[];

  /**
   * In reverse postorder a block comes after every block that can run before it in the same iteration, unless the two
   * are in an inner cycle. So one walk can stop adding to `certain` at the first place where an iteration may end.
   */
  constructor(body: Body, loop: Loop) {
    const { program, fn } = body;
    this.body = body;
    this.latches = loop.backEdges.map(({ from }) => from);
    const passed = new Set<Block>();
    let mayHaveEnded = false;
    let mayEndEarly = false;
    for (const block of loop.blocks) {
      // An edge from a block not yet passed closes an inner cycle, which need not end. It may have several entries.
      mayHaveEnded ||= block !== loop.header && block.predecessors.some(({ from }) => !passed.has(from));
      if (!mayHaveEnded) passed.add(block);
      const isReached = !mayHaveEnded && this.runsEveryIteration(block);
      for (let at = block.first; at; at = fn.next(at)) {
        const op = fn.op(at);
        this.size += instructionSize(fn, at);
        if (isReached && !mayHaveEnded) this.certain.add(at);
        mayEndEarly ||= hasTrait(op, Trait.Division) && !isSpeculatable(fn, at);
        if (!touchesMemory(fn, at)) continue;
        this.accesses.push(at);
        if (op !== Op.Load) this.writers.push(at);
        this.hasCalls ||= op === Op.Call;
        mayHaveEnded ||= isBarrier(program, fn, at);
      }
      mayEndEarly ||= mayHaveEnded;
      mayHaveEnded ||= block.successors.some(({ to }) => !loop.contains(to));
    }
    this.endsOnlyAtLatch = !mayEndEarly;
  }

  /** Whether every path that returns to the header passes through a block. */
  runsEveryIteration(block: Block): boolean {
    return this.latches.every((latch) => this.body.dominators.dominates(block, latch));
  }
}
