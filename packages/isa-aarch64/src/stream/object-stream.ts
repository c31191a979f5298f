import type { ElfProcessor } from '@callframe/elf';
import {
  type Assembly,
  addressOf,
  BinaryStream,
  formatValue,
  type Immediate,
  immediate,
  type Label,
  type RelocationKind,
  type SectionAttributes,
  signedValue,
} from '@callframe/object';
import { AARCH64 } from '../abi/processor.ts';
import { DESCRIPTOR_CALL } from '../abi/relocations.ts';
import { encodeForm, formsFor, noEncoding } from '../encoding/encode.ts';
import type { Instruction, Operand } from '../instructions/instruction.ts';
import { registerView, viewBytes } from '../instructions/register.ts';
import type { CodeStream } from './code-stream.ts';

/** The literals that wait to be written in a section. Equal ones share a key, and so a place. */
interface Pool {
  readonly section: string;
  readonly attributes: SectionAttributes | undefined;
  readonly literals: Map<string, { readonly label: Label; readonly size: number; readonly value: Immediate }>;
}

/** Encodes an AArch64 program into the sections, symbols and relocations of an object. */
export class ObjectStream extends BinaryStream<ElfProcessor> implements CodeStream {
  private readonly pools = new Map<string, Pool>();
  private attributes: SectionAttributes | undefined;

  constructor() {
    super(AARCH64);
  }

  emit(mnemonic: string, ...operands: Operand[]): void {
    this.encode(mnemonic, operands);
  }

  instruction({ mnemonic, operands }: Instruction): void {
    this.encode(mnemonic, operands);
  }

  literalPool(): void {
    const pool = this.pools.get(this.poolKey());
    this.pools.delete(this.poolKey());
    const literals = [...(pool?.literals.values() ?? [])].sort((a, b) => a.size - b.size);
    for (const { label, size, value } of literals) {
      this.align(size, size, 0);
      this.label(label);
      this.data(Math.min(size, 8), value);
      if (size > 8) this.data(8, immediate(value.value < 0 ? -1 : 0));
    }
  }

  descriptorCall(symbol: Label): void {
    const code = this.code();
    code.fixup(code.length, DESCRIPTOR_CALL, { symbol, modifier: 'tlsdesc' }, 0);
  }

  override section(name: string, attributes?: SectionAttributes): void {
    super.section(name, attributes);
    this.attributes = attributes;
  }

  override finish(): Assembly<ElfProcessor> {
    for (const { section, attributes } of [...this.pools.values()]) {
      this.section(section, attributes);
      this.literalPool();
    }
    return super.finish();
  }

  private encode(mnemonic: string, operands: readonly Operand[]): void {
    for (const form of formsFor(mnemonic, operands[0])) {
      const word = encodeForm(form, operands);
      if (word === undefined) continue;
      const code = this.code(4);
      for (let index = 0; index < operands.length; index++) {
        const operand = operands[index];
        const { relocations } = form.fields[index];
        if (!relocations || typeof operand !== 'object' || !('fixup' in operand) || !operand.fixup) continue;
        const kind = relocations.get(operand.fixup.modifier ?? '') as RelocationKind;
        code.fixup(code.length, kind, operand.fixup, signedValue(operand.value));
      }
      code.uint32(word);
      return;
    }
    const [target, source] = operands;
    if (typeof target !== 'number' || typeof source !== 'object' || source.kind !== 'literal')
      throw noEncoding({ mnemonic, operands }, this.origin);
    const size = mnemonic === 'ldrsw' ? 4 : viewBytes(registerView(target));
    this.encode(mnemonic, [target, addressOf(this.literal(size, source.value)), ...operands.slice(2)]);
  }

  private poolKey(): string {
    return [this.currentSection, this.attributes?.group, this.attributes?.unique].join('\0');
  }

  /** The label at which a value will be in this section's next pool. */
  private literal(size: number, value: Immediate): Label {
    const { currentSection: section, attributes } = this;
    const pool = this.pools.get(this.poolKey()) ?? { section, attributes, literals: new Map() };
    this.pools.set(this.poolKey(), pool);
    const key = `${size} ${formatValue(value.value, value.fixup)}`;
    const literal = pool.literals.get(key) ?? { label: this.newLabel(), size, value };
    pool.literals.set(key, literal);
    return literal.label;
  }
}
