import type { Mode } from '../instructions/instruction.ts';
import { Mnemonic } from '../instructions/mnemonic.ts';
import { type Form, parseRow } from './form.ts';
import { tableText } from './rows.ts';

// A small program uses few mnemonics, so a row is parsed only when its mnemonic is first asked for.
let rowsByName: Map<string, string[]> | undefined;
const parsed32: (readonly Form[] | undefined)[] = [];
const parsed64: (readonly Form[] | undefined)[] = [];

function groupRows(): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const row of tableText().split('\n')) {
    if (row === '') continue;
    const name = row.slice(0, row.indexOf(' '));
    const group = groups.get(name);
    if (group) group.push(row);
    else groups.set(name, [row]);
  }
  return groups;
}

/** The encodings of a mnemonic, best first. */
export function formsOf(mnemonic: Mnemonic, mode: Mode): readonly Form[] {
  return (mode === 64 ? parsed64 : parsed32)[mnemonic] ?? parseForms(mnemonic, mode);
}

function parseForms(mnemonic: Mnemonic, mode: Mode): readonly Form[] {
  rowsByName ??= groupRows();
  const rows = rowsByName.get(Mnemonic[mnemonic].toLowerCase()) ?? [];
  const forms = rows.flatMap((row) => parseRow(row, mnemonic, mode));
  (mode === 64 ? parsed64 : parsed32)[mnemonic] = forms;
  return forms;
}

export function allForms(mode: Mode): Form[] {
  return Object.values(Mnemonic).flatMap((mnemonic) => (typeof mnemonic === 'number' ? formsOf(mnemonic, mode) : []));
}

/** For the first two letters of each name in either syntax, the mnemonics that have such a name. */
let mnemonicsByPrefix: Map<string, Set<Mnemonic>> | undefined;

function groupMnemonics(): Map<string, Set<Mnemonic>> {
  rowsByName ??= groupRows();
  const groups = new Map<string, Set<Mnemonic>>();
  for (const [name, rows] of rowsByName) {
    const mnemonic = Mnemonic[(name[0].toUpperCase() + name.slice(1)) as keyof typeof Mnemonic];
    for (const prefix of `=${name} ${rows}`.match(/(?<==)\w\w/g) ?? [])
      groups.set(prefix, (groups.get(prefix) ?? new Set()).add(mnemonic));
  }
  return groups;
}

/** The forms of every mnemonic with a name that starts with two given letters, in the order of `allForms`. */
export function formsByPrefix(prefix: string, mode: Mode): Form[] {
  mnemonicsByPrefix ??= groupMnemonics();
  const mnemonics = [...(mnemonicsByPrefix.get(prefix) ?? [])].sort((a, b) => a - b);
  return mnemonics.flatMap((mnemonic) => formsOf(mnemonic, mode));
}
