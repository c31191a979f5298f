import type { Piece } from './webs.ts';

/** A binary heap that gives the piece of highest priority first. */
export class PieceQueue {
  private readonly heap: Piece[] = [];

  push(piece: Piece, priority: number): void {
    const { heap } = this;
    piece.priority = priority;
    let index = heap.length;
    while (index > 0 && heap[(index - 1) >> 1].priority < priority) {
      heap[index] = heap[(index - 1) >> 1];
      index = (index - 1) >> 1;
    }
    heap[index] = piece;
  }

  pop(): Piece | undefined {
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
