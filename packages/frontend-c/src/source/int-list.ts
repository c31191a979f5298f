/** A growable list of 32-bit integers, which the garbage collector never has to scan. */
export class IntList {
  items: Int32Array = new Int32Array(1024);
  length = 0;

  push(value: number): void {
    if (this.length === this.items.length) this.reserve(1);
    this.items[this.length++] = value;
  }

  reserve(count: number): void {
    if (this.length + count <= this.items.length) return;
    const grown = new Int32Array(Math.max(this.items.length * 2, this.length + count));
    grown.set(this.items);
    this.items = grown;
  }

  /** In a sorted list, the index of the last item that is at most `value`, or -1. */
  floorIndex(value: number): number {
    const { items } = this;
    let low = 0;
    let high = this.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (items[middle] <= value) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }
}
