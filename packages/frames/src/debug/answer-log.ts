/** A place in an `AnswerLog`: an entry, and how many of its repeats have been given. */
export interface LogPosition {
  readonly index: number;
  readonly given: number;
}

/** What the world has told a guest, in order. Repeats share an entry, since a guest may poll a key millions of times. */
export class AnswerLog {
  private readonly entries: { readonly answer: unknown; count: number }[] = [];
  private index = -1;
  private given = 0;

  get size(): number {
    return this.entries.length;
  }

  get position(): LogPosition {
    return { index: this.index, given: this.given };
  }

  set position({ index, given }: LogPosition) {
    [this.index, this.given] = [index, given];
  }

  /** Whether the next answer is already in the log. */
  get isRepeating(): boolean {
    return this.index < this.entries.length - 1 || this.given < (this.entries[this.index]?.count ?? 0);
  }

  /** Gives the next recorded answer, or else asks and records. `undefined` is no answer yet. */
  next<Answer>(ask: () => Answer): Answer {
    const { entries } = this;
    if (!this.isRepeating) {
      const answer = ask();
      if (answer === undefined) return answer;
      if (entries[this.index]?.answer === answer) entries[this.index].count++;
      else entries.push({ answer, count: 1 });
    }
    if (this.given === (entries[this.index]?.count ?? 0)) [this.index, this.given] = [this.index + 1, 0];
    this.given++;
    return entries[this.index].answer as Answer;
  }
}
