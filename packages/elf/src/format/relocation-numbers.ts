import { compileError } from '@callframe/ir/diagnostics';
import { type RelocationKind, relocationKind } from '@callframe/object';
import type { ElfProcessor } from '../processor.ts';

/** Translates between a processor's kinds of relocation and their numbers in a file. */
export class RelocationNumbers {
  private static readonly known = new WeakMap<ElfProcessor, RelocationNumbers>();
  private readonly kinds: Map<number, RelocationKind>;
  private readonly numbers: Map<RelocationKind, number>;

  static of(processor: ElfProcessor): RelocationNumbers {
    const numbers = RelocationNumbers.known.get(processor) ?? new RelocationNumbers(processor);
    RelocationNumbers.known.set(processor, numbers);
    return numbers;
  }

  private constructor({ relocations }: ElfProcessor) {
    this.kinds = new Map(relocations);
    this.numbers = new Map([...relocations].map(([number, kind]) => [kind, number]));
  }

  /** A number that the description lacks gets a kind with an empty field, so that it is written back as it was. */
  kindOf(number: number): RelocationKind {
    let kind = this.kinds.get(number);
    if (!kind) {
      kind = relocationKind(`type ${number}`, 0, { operand: 'unsupported' });
      this.kinds.set(number, kind);
      this.numbers.set(kind, number);
    }
    return kind;
  }

  numberOf(kind: RelocationKind): number {
    const number = this.numbers.get(kind);
    if (number === undefined) throw compileError('invalid-relocation', `the relocation ${kind.name} has no ELF number`);
    return number;
  }
}
