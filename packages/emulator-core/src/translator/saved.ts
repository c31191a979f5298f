import { Access, type AddressSpace } from '../memory/address-space.ts';
import { offsetOf, pageSize } from '../memory/layout.ts';
import { regionType } from './services.ts';
import type { Relocatable, Translation } from './translation.ts';

/*
 * Translations that are kept between runs. They are stored with a copy of each page of code that they were made from,
 * and are used only while the guest's pages hold exactly those bytes. The bytes of a store are
 *
 *   the length of the index in four bytes, the index as JSON, the data that the index points into
 */

/** The start and the end of some data. */
type Span = readonly [number, number];

interface StoredFunction extends Pick<Relocatable, 'type' | 'gaps'> {
  readonly code: Span;
  readonly hints: Span;
  readonly switchTables: readonly Span[];
  /** Indexes in `Index.routines`. */
  readonly routines: readonly number[];
}

interface Index {
  /** Each comes after those that it calls. */
  readonly routines: readonly StoredFunction[];
  readonly translations: readonly (StoredFunction & Omit<Translation, keyof Relocatable>)[];
  readonly pages: readonly (readonly [page: number, content: Span])[];
}

function contentOf(memory: AddressSpace, page: number): Uint8Array {
  return memory.bytes.subarray(offsetOf(page * pageSize), offsetOf(page * pageSize) + pageSize);
}

export function holdsFixedCode(memory: AddressSpace, page: number): boolean {
  return (memory.accessAt(page * pageSize) & (Access.Write | Access.Execute)) === Access.Execute;
}

/** The translations must be valid for the memory as it is. Those of code that can be written are left out. */
export function encodeTranslations(all: readonly Translation[], memory: AddressSpace): Uint8Array {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const place = (bytes: Uint8Array): Span => {
    chunks.push(bytes);
    size += bytes.length;
    return [size - bytes.length, size];
  };
  const routines: StoredFunction[] = [];
  const numbers = new Map<Relocatable, number>();
  const store = (part: Relocatable): StoredFunction => ({
    type: part.type,
    gaps: part.gaps,
    code: place(part.code),
    hints: place(part.hints),
    switchTables: part.switchTables.map(place),
    routines: part.routines.map((routine) => {
      const number = numbers.get(routine) ?? routines.push(store(routine)) - 1;
      numbers.set(routine, number);
      return number;
    }),
  });
  const kept = all.filter(({ codePages }) => codePages.every((page) => holdsFixedCode(memory, page)));
  const pages = [...new Set(kept.flatMap(({ codePages }) => codePages))];
  const index: Index = {
    translations: kept.map((translation) => ({ ...translation, ...store(translation) })),
    routines,
    pages: pages.map((page) => [page, place(contentOf(memory, page))]),
  };
  const text = new TextEncoder().encode(JSON.stringify(index));
  const bytes = new Uint8Array(4 + text.length + size);
  new DataView(bytes.buffer).setUint32(0, text.length, true);
  let offset = 4;
  for (const chunk of [text, ...chunks]) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

/** What an earlier run has left. */
export class SavedTranslations {
  /** By the address of each entry. */
  private readonly byEntry = new Map<number, Translation>();
  private readonly translations: readonly Translation[];
  private readonly pages: ReadonlyMap<number, Uint8Array>;

  constructor(
    bytes: Uint8Array,
    private readonly memory: AddressSpace,
  ) {
    const start = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
    const index: Index = JSON.parse(new TextDecoder().decode(bytes.subarray(4, start)));
    const data = ([from, to]: Span): Uint8Array =>
      new Uint8Array(bytes.buffer, bytes.byteOffset + start + from, to - from);
    const routines: Relocatable[] = [];
    const load = (stored: StoredFunction): Relocatable => ({
      type: stored.type,
      gaps: stored.gaps,
      code: data(stored.code),
      hints: data(stored.hints),
      switchTables: stored.switchTables.map(data),
      routines: stored.routines.map((number) => routines[number]),
    });
    for (const stored of index.routines) routines.push(load(stored));
    this.translations = index.translations.map((stored) => ({ ...stored, ...load(stored), type: regionType }));
    this.pages = new Map(index.pages.map(([page, content]) => [page, data(content)]));
    for (const translation of this.translations)
      for (const [address] of translation.entries) this.byEntry.set(address, translation);
  }

  /** If one that starts at an address is valid now, gives all that are. If it is not, it is not asked about again. */
  validWith(address: number): Translation[] {
    const wanted = this.byEntry.get(address);
    if (!wanted) return [];
    const { memory } = this;
    const verdicts = new Map<number, boolean>();
    const isUnchanged = (page: number): boolean => {
      const verdict = verdicts.get(page) ?? this.isUnchanged(page);
      verdicts.set(page, verdict);
      return verdict;
    };
    const isValid = ({ codePages, readPages, writtenPages }: Translation): boolean =>
      codePages.every(isUnchanged) &&
      readPages.every((page) => memory.admits(page * pageSize, pageSize, false)) &&
      writtenPages.every((page) => memory.admits(page * pageSize, pageSize, true));
    if (isValid(wanted)) return this.translations.filter(isValid);
    for (const [entry] of wanted.entries) this.byEntry.delete(entry);
    return [];
  }

  private isUnchanged(page: number): boolean {
    const stored = this.pages.get(page);
    if (!stored || !holdsFixedCode(this.memory, page)) return false;
    const [expected, actual] = [stored.slice(), contentOf(this.memory, page).slice()].map(
      ({ buffer }) => new Int32Array(buffer),
    );
    for (let index = 0; index < actual.length; index++) if (actual[index] !== expected[index]) return false;
    return true;
  }
}
