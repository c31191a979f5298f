// Turns the rows of the table into forms. A compiler uses few mnemonics, so each is expanded when first needed.

import { addressFields } from './fields/addresses.ts';
import { constantFields } from './fields/constants.ts';
import type { Field, FieldMakers } from './fields/field.ts';
import { nameFields } from './fields/names.ts';
import { registerFields } from './fields/registers.ts';
import { scalarRows } from './rows.ts';
import { NO_SIZE, type Size, withSize } from './sizes.ts';
import { vectorRows } from './vector-rows.ts';

/** An instruction at one size: one mnemonic, with operands of fixed kinds. */
export interface Form {
  readonly mnemonic: string;
  /** An `alias` is how a disassembler shows some instructions. The assembler `also` reads a few other spellings. */
  readonly role: 'instruction' | 'alias' | 'also';
  /** The encoding with all fields zero, and the bits of it that no field occupies. */
  readonly bits: number;
  readonly mask: number;
  readonly fields: readonly Field[];
}

/** A mnemonic and its encoding, under a heading. */
export interface Entry {
  readonly mnemonic: string;
  readonly heading: string;
  readonly bits: number;
  /** Set if the entry has only the forms of 128 bits, or only the others. */
  readonly isFull: boolean | undefined;
  forms: readonly Form[] | undefined;
}

let entries: Entry[] | undefined;
let entriesByMnemonic: Map<string, Entry[]> | undefined;
let makers: FieldMakers | undefined;
const formsByMnemonic = new Map<string, readonly Form[]>();
const fields = new Map<string, Field>();

/** Every entry, in the table's order. */
export function allEntries(): readonly Entry[] {
  if (entries) return entries;
  entries = [];
  let heading = '';
  for (const line of `${scalarRows()}\n${vectorRows()}`.split('\n')) {
    if (line[0] !== ' ') {
      heading = line;
      continue;
    }
    const words = line.trim().split(/ +/);
    for (let index = 0; index < words.length; index += 2) {
      const bits = Number.parseInt(words[index + 1], 16) | 0;
      const hasHalves = words[index].endsWith('{2}');
      const mnemonic = hasHalves ? words[index].slice(0, -3) : words[index];
      entries.push({ mnemonic, heading, bits, isFull: hasHalves ? false : undefined, forms: undefined });
      if (hasHalves) entries.push({ mnemonic: `${mnemonic}2`, heading, bits, isFull: true, forms: undefined });
    }
  }
  return entries;
}

function fieldFor(spelling: string, size: Size): Field {
  const key = `${spelling} ${size.width} ${size.scale} ${size.isFull}`;
  const known = fields.get(key);
  if (known) return known;
  makers ??= [...registerFields(), ...addressFields(), ...constantFields(), ...nameFields()];
  for (const [pattern, make] of makers) {
    const match = pattern.exec(spelling);
    if (!match) continue;
    const made = make(size, ...match.slice(1));
    fields.set(key, made);
    return made;
  }
  throw new Error(`the instruction table has an unknown operand '${spelling}'`);
}

export function formsOfEntry(entry: Entry): readonly Form[] {
  if (entry.forms) return entry.forms;
  const { mnemonic, heading, isFull } = entry;
  const [, role = 'instruction', choices, operands] = /^(alias|also)? ?((?:\(.*?\) )*)(.*)$/.exec(heading) ?? [];
  let sizes = [NO_SIZE];
  for (const [, choice] of choices.matchAll(/\((.*?)\)/g)) {
    const [place, ...names] = choice.split(' ');
    sizes = sizes.flatMap((size) => names.map((name) => withSize(size, place, name)));
  }
  entry.forms = sizes
    .filter((size) => isFull === undefined || size.isFull === isFull)
    .map((size) => {
      const fields = operands ? operands.split(', ').map((spelling) => fieldFor(spelling, size)) : [];
      const mask = fields.reduce((rest, { mask }) => rest & ~mask, -1);
      return { mnemonic, role: role as Form['role'], bits: entry.bits | size.bits, mask, fields };
    });
  return entry.forms;
}

/** The forms of a mnemonic, in the order in which to try them. None if it is unknown. */
export function formsOf(mnemonic: string): readonly Form[] {
  let forms = formsByMnemonic.get(mnemonic);
  if (forms) return forms;
  if (!entriesByMnemonic) {
    entriesByMnemonic = new Map();
    for (const entry of allEntries())
      if (!entriesByMnemonic.get(entry.mnemonic)?.push(entry)) entriesByMnemonic.set(entry.mnemonic, [entry]);
  }
  forms = entriesByMnemonic.get(mnemonic)?.flatMap(formsOfEntry) ?? [];
  formsByMnemonic.set(mnemonic, forms);
  return forms;
}

/** Every form of the table. Tests draw instructions from it. */
export function allForms(): Form[] {
  return allEntries().flatMap(formsOfEntry);
}
