import type { Interval } from './bundles.ts';

/** A binary heap that gives the interval of highest priority first. */
export class IntervalQueue {
  private readonly heap: Interval[] = [];

  push(interval: Interval, priority: number): void {
    const { heap } = this;
    interval.priority = priority;
    let index = heap.length;
    while (index > 0 && heap[(index - 1) >> 1].priority < priority) {
      heap[index] = heap[(index - 1) >> 1];
      index = (index - 1) >> 1;
    }
    heap[index] = interval;
  }

  pop(): Interval | undefined {
    const { heap } = this;
    const last = heap.pop();
    if (!last || heap.length === 0) return last;
    const top = heap[0];
    let index = 0;
    for (let child = 1; child < heap.length; child = 2 * index + 1) {
      if (child + 1 < heap.length && heap[child + 1].priority > heap[child].priority) child++;
      if (heap[child].priority <= last.priority) break;
      heap[index] = heap[child];
      index = child;
    }
    heap[index] = last;
    return top;
  }
}
