import type { Instruction, Operand } from '../instructions/instruction.ts';
import { allEntries, type Form, formsOfEntry } from '../table/forms.ts';
import { encode } from './encode.ts';

/** No size or field takes bits 26 to 28, so they say which entries to expand. */
const GROUP_MASK = 0x1c00_0000;
/** The forms are then sorted by these bits, as far as they fix them. */
const BUCKET_MASK = 0xffe0_0000 | 0;

const buckets = new Map<number, readonly Form[]>();
const groups = new Map<number, readonly Form[]>();

function formsNear(word: number): readonly Form[] {
  let bucket = buckets.get(word & BUCKET_MASK);
  if (bucket) return bucket;
  let group = groups.get(word & GROUP_MASK);
  if (!group) {
    const entries = allEntries().filter(({ bits }) => ((bits ^ word) & GROUP_MASK) === 0);
    group = entries.flatMap(formsOfEntry).filter(({ role }) => role !== 'also');
    groups.set(word & GROUP_MASK, group);
  }
  bucket = group.filter(({ bits, mask }) => ((bits ^ word) & mask & BUCKET_MASK) === 0);
  buckets.set(word & BUCKET_MASK, bucket);
  return bucket;
}

/** A word as an instruction of a form, if it is one. */
export function decodeForm({ mnemonic, bits, mask, fields }: Form, word: number): Instruction | undefined {
  if ((word & mask) !== bits) return undefined;
  const operands: Operand[] = [];
  for (const field of fields) {
    const operand = field.decode(word, operands);
    if (operand === undefined) return undefined;
    if (operand !== null) operands.push(operand);
  }
  return { mnemonic, operands };
}

/**
 * The instruction that 32 bits encode, or nothing if they encode none. It is never an alias. The target of a branch,
 * or of `adr`, is its distance from the instruction.
 */
export function decode(word: number): Instruction | undefined {
  for (const form of formsNear(word)) {
    const instruction = form.role === 'instruction' ? decodeForm(form, word) : undefined;
    if (instruction) return instruction;
  }
  return undefined;
}

/** Like `decode`, but gives the alias that people write, such as `mov` or `cmp`, where one has the very same bits. */
export function decodeAlias(word: number): Instruction | undefined {
  for (const form of formsNear(word)) {
    const alias = form.role === 'alias' ? decodeForm(form, word) : undefined;
    if (alias && encode(alias) === word >>> 0) return alias;
  }
  return decode(word);
}
