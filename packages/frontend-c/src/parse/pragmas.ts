import type { Mark } from '../preprocess/preprocessor.ts';
import type { Unit } from '../source/unit.ts';

/** `#pragma weak name` or `#pragma weak name = target`. */
export interface WeakPragma {
  readonly name: string;
  readonly target: string | undefined;
  readonly position: number;
}

/** The pragmas that change the meaning of a program. All others are ignored, as C11 6.10.6 allows. */
export class Pragmas {
  private readonly unit: Unit;
  private readonly marks: readonly Mark[];
  private nextMark = 0;
  private packing = 0;
  private readonly saved: { packing: number; label: string | undefined }[] = [];

  constructor(unit: Unit, marks: readonly Mark[]) {
    this.unit = unit;
    this.marks = marks.filter(({ kind }) => kind === 'pragma');
    const order = this.marks.find(({ text }) => /^scalar_storage_order big/.test(text));
    if (order) unit.reporter.error(order.position, 'unsupported', '#pragma scalar_storage_order is not supported');
  }

  get weakNames(): WeakPragma[] {
    return this.marks.flatMap(({ text, position }) => {
      const match = /^weak (\w+)(?: ?= ?(\w+))?$/.exec(text);
      return match ? [{ name: match[1], target: match[2], position }] : [];
    });
  }

  /** The greatest alignment that `#pragma pack` allows at a token, or 0. Tokens must be asked about in order. */
  packingAt(index: number): number {
    while (this.marks[this.nextMark]?.index <= index) {
      const mark = this.marks[this.nextMark++];
      if (/^pack\b/.test(mark.text)) this.pack(mark);
    }
    return this.packing;
  }

  private pack({ text, position }: Mark): void {
    const match = /^pack\((?:(push|pop)(?:,([A-Za-z_]\w*))?,?)?(0|1|2|4|8|16)?\)$/.exec(text.replaceAll(' ', ''));
    if (!match) {
      this.unit.reporter.warning(position, 'pragma', 'this #pragma pack is malformed, and is ignored');
      return;
    }
    const [, action, label, amount] = match;
    if (action === 'push') this.saved.push({ packing: this.packing, label });
    if (action === 'pop') {
      const labeled = label === undefined ? -1 : this.saved.findLastIndex((entry) => entry.label === label);
      this.packing = this.saved.splice(labeled)[0]?.packing ?? this.packing;
    }
    if (amount !== undefined || action === undefined) this.packing = Number(amount ?? 0);
  }
}
