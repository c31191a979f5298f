import type { Spelling } from './spellings.ts';

/** What each name means in nested scopes. Looking a name up is one array access, however deep the nesting. */
export class ScopedTable<Meaning> {
  private readonly meanings: (Meaning | undefined)[];
  private depths: Int32Array;
  /** For each definition in an open scope, the meaning that it shadows, which `leave` restores. */
  private readonly hiddenNames: Spelling[] = [];
  private readonly hiddenMeanings: (Meaning | undefined)[] = [];
  private readonly hiddenDepths: number[] = [];
  private readonly scopeStarts: number[] = [];

  constructor(nameCount: number) {
    this.meanings = new Array(nameCount).fill(undefined);
    this.depths = new Int32Array(nameCount);
  }

  get depth(): number {
    return this.scopeStarts.length;
  }

  get(name: Spelling): Meaning | undefined {
    return this.meanings[name];
  }

  /** The name's meaning, if the innermost scope defines it. */
  getLocal(name: Spelling): Meaning | undefined {
    return this.depths[name] === this.depth ? this.meanings[name] : undefined;
  }

  set(name: Spelling, meaning: Meaning): void {
    if (name >= this.depths.length) {
      const grown = new Int32Array(name + 256);
      grown.set(this.depths);
      this.depths = grown;
    }
    this.hiddenNames.push(name);
    this.hiddenMeanings.push(this.meanings[name]);
    this.hiddenDepths.push(this.depths[name]);
    this.meanings[name] = meaning;
    this.depths[name] = this.depth;
  }

  enter(): void {
    this.scopeStarts.push(this.hiddenNames.length);
  }

  leave(): void {
    const start = this.scopeStarts.pop() ?? 0;
    while (this.hiddenNames.length > start) {
      const name = this.hiddenNames.pop() ?? 0;
      this.meanings[name] = this.hiddenMeanings.pop();
      this.depths[name] = this.hiddenDepths.pop() ?? 0;
    }
  }

  /** What the innermost scope defines. */
  localEntries(): [Spelling, Meaning][] {
    return this.hiddenNames.slice(this.scopeStarts.at(-1)).map((name) => [name, this.meanings[name] as Meaning]);
  }

  /** Every name that has been defined in an open scope, outermost first. */
  visibleNames(): readonly Spelling[] {
    return this.hiddenNames;
  }
}
