/** Covers `size` bytes with moves of up to 16 bytes. The last move overlaps the one before, if that saves moves. */
export function forEachChunk(size: number, visit: (offset: number, chunk: number) => void): void {
  for (let offset = 0; offset < size; ) {
    const left = size - offset;
    const fitting = Math.min(16, 1 << (31 - Math.clz32(left)));
    const chunk = left < 16 && fitting < left && 2 * fitting <= size ? 2 * fitting : fitting;
    offset = Math.min(offset, size - chunk);
    visit(offset, chunk);
    offset += chunk;
  }
}
