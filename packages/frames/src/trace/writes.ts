import type { StackShape } from '@callframe/machine';
import type { Timeline } from '../debug/timeline.ts';
import { Content, StackMemory } from '../stack-memory.ts';

/** Watches a run, to tell which variables on a processor's stack have not been written since their call began. */
export class StackWrites {
  private readonly memory: StackMemory;

  /** Nothing is known of the frames that exist at `step`. */
  constructor(
    private readonly timeline: Timeline,
    shape: StackShape,
    private step: number,
  ) {
    timeline.seek(step);
    this.memory = new StackMemory(timeline.machine, shape);
  }

  /** Watches on, up to a later step. */
  advanceTo(step: number): void {
    const { timeline, memory } = this;
    const { machine } = timeline;
    if (step <= this.step) return;
    if (machine.steps !== this.step) timeline.seek(this.step);
    const release = (): void => memory.release(machine.stackPointer);
    machine.observe({
      called: release,
      returned: release,
      accessed(address, size, kind) {
        const depth = kind === 'write' ? memory.depthOf(address, size) : -1;
        if (depth >= 0) memory.set(depth, size, Content.Written);
      },
    });
    timeline.seek(step);
    machine.observe(undefined);
    this.step = step;
  }

  isUnwritten(address: number, size: number): boolean {
    const depth = this.memory.depthOf(address, size);
    return depth >= 0 && this.memory.contentOf(depth, size) !== Content.Written;
  }
}
