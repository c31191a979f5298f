import type { Mode } from '../instructions/instruction.ts';
import { isAvx, Mnemonic, namedMnemonic } from '../instructions/mnemonic.ts';
import { avxRows, deriveAvxRows } from './avx-rows.ts';
import { type Form, parseRow } from './form.ts';
import { tableText } from './rows.ts';

// A small program uses few mnemonics, so a row is parsed only when its mnemonic is first asked for. Many use no AVX.
let rowsByName: Map<string, string[]> | undefined;
let avxRowsByName: Map<string, string[]> | undefined;
const parsed32: (readonly Form[] | undefined)[] = [];
const parsed64: (readonly Form[] | undefined)[] = [];

function groupRows(text: string): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const row of text.split('\n')) {
    if (row === '') continue;
    const name = row.slice(0, row.indexOf(' '));
    const group = groups.get(name);
    if (group) group.push(row);
    else groups.set(name, [row]);
  }
  return groups;
}

function rowsOf(mnemonic: Mnemonic): string[] {
  const name = Mnemonic[mnemonic].toLowerCase();
  rowsByName ??= groupRows(tableText());
  if (!isAvx(mnemonic)) return rowsByName.get(name) ?? [];
  avxRowsByName ??= groupRows(avxRows());
  return [...(rowsByName.get(name.slice(1)) ?? []).flatMap(deriveAvxRows), ...(avxRowsByName.get(name) ?? [])];
}

/** The encodings of a mnemonic, best first. */
export function formsOf(mnemonic: Mnemonic, mode: Mode): readonly Form[] {
  return (mode === 64 ? parsed64 : parsed32)[mnemonic] ?? parseForms(mnemonic, mode);
}

function parseForms(mnemonic: Mnemonic, mode: Mode): readonly Form[] {
  const forms = rowsOf(mnemonic).flatMap((row) => parseRow(row, mnemonic, mode));
  (mode === 64 ? parsed64 : parsed32)[mnemonic] = forms;
  return forms;
}

/** The forms of the mnemonics that pass a test. */
export function formsWhere(test: (mnemonic: Mnemonic) => boolean, mode: Mode): Form[] {
  return Object.values(Mnemonic).flatMap((mnemonic) =>
    typeof mnemonic === 'number' && test(mnemonic) ? formsOf(mnemonic, mode) : [],
  );
}

/** For the first two letters of each name in either syntax, the mnemonics that have such a name. AVX is left out. */
let mnemonicsByPrefix: Map<string, Set<Mnemonic>> | undefined;

function groupMnemonics(): Map<string, Set<Mnemonic>> {
  rowsByName ??= groupRows(tableText());
  const groups = new Map<string, Set<Mnemonic>>();
  for (const [name, rows] of rowsByName) {
    const mnemonic = namedMnemonic(name) as Mnemonic;
    for (const prefix of `=${name} ${rows}`.match(/(?<==)\w\w/g) ?? [])
      groups.set(prefix, (groups.get(prefix) ?? new Set()).add(mnemonic));
  }
  return groups;
}

/** The forms of every mnemonic with a name that starts with two given letters, in the order of the mnemonics. */
export function formsByPrefix(prefix: string, mode: Mode): Form[] {
  if (prefix[0] === 'v') return formsWhere((mnemonic) => isAvx(mnemonic) && Mnemonic[mnemonic][1] === prefix[1], mode);
  mnemonicsByPrefix ??= groupMnemonics();
  const mnemonics = [...(mnemonicsByPrefix.get(prefix) ?? [])].sort((a, b) => a - b);
  return mnemonics.flatMap((mnemonic) => formsOf(mnemonic, mode));
}
