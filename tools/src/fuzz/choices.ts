// A generator makes every decision through `Choices`, which records them as a tree. Any tree gives a valid program, and
// an emptier tree a simpler one, so a failure is shrunk by pruning its tree, with no knowledge of what is generated.

/** The decisions made directly in one part of a program, and the parts inside it. */
export interface Decisions {
  numbers: number[];
  parts: Decisions[];
}

/** Makes random decisions and records them, or replays recorded ones. Where a replay has no decision, it takes 0. */
export class Choices {
  private node: Decisions;
  private numbersUsed = 0;
  private partsUsed = 0;

  private constructor(
    readonly decisions: Decisions,
    /** The state of xorshift32; 0 in a replay. */
    private state: number,
  ) {
    this.node = decisions;
  }

  static fromSeed(seed: number): Choices {
    const mixed = Math.imul(seed ^ (seed >>> 15), 0x9e3779b1);
    return new Choices({ numbers: [], parts: [] }, Math.imul(mixed ^ (mixed >>> 13), 0x85ebca6b) || 1);
  }

  static replaying(decisions: Decisions): Choices {
    return new Choices(decisions, 0);
  }

  /** A number from 0 to `limit - 1`. The generator should make 0 the simplest case. */
  below(limit: number): number {
    if (this.state) this.node.numbers.push(this.random(limit));
    return Math.min(this.node.numbers[this.numbersUsed++] ?? 0, limit - 1);
  }

  /** True once in so many times, and false in the simplest case. */
  oneIn(times: number): boolean {
    return this.below(times) === times - 1;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  /** Runs one of some makers, each as often as its weight says. */
  weighted<Result>(makers: readonly (readonly [weight: number, make: () => Result])[]): Result {
    let left = this.below(makers.reduce((sum, [weight]) => sum + weight, 0));
    for (const [weight, make] of makers) {
      if (left < weight) return make();
      left -= weight;
    }
    throw new RangeError('nothing to choose from');
  }

  /** Makes a part that can be shrunk without disturbing the decisions around it. */
  part<Result>(make: () => Result): Result {
    const { node, numbersUsed, partsUsed } = this;
    if (this.state) node.parts.push({ numbers: [], parts: [] });
    this.node = node.parts[partsUsed] ?? { numbers: [], parts: [] };
    this.numbersUsed = this.partsUsed = 0;
    const result = make();
    this.node = node;
    this.numbersUsed = numbersUsed;
    this.partsUsed = partsUsed + 1;
    return result;
  }

  /** Makes from `least` to `most` parts. Shrinking may drop any of them, and go below `least`. */
  list<Result>(least: number, most: number, make: () => Result): Result[] {
    return this.part(() => {
      const length = this.state ? least + this.random(most - least + 1) : Math.min(this.node.parts.length, most);
      return Array.from({ length }, () => this.part(make));
    });
  }

  private random(limit: number): number {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return Math.floor(((this.state >>> 0) / 2 ** 32) * limit);
  }
}
