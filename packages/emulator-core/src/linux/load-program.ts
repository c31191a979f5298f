import { type ElfProcessor, type Executable, readExecutable } from '@callframe/elf';
import { isCompileError } from '@callframe/ir/diagnostics';
import { type DataSymbol, LoadError } from '@callframe/machine';
import { Access, type AddressSpace } from '../memory/address-space.ts';
import { hexadecimal } from '../memory/guest-fault.ts';
import { lowestAddress, mappingsEnd, offsetOf, roundDownToPage, roundUpToPage } from '../memory/layout.ts';
import type { FunctionSymbol } from '../processor/symbols.ts';
import { stubsOf } from './dynamic.ts';

/** Where a position-independent program goes. */
const usualBase = 0x40_0000;
/** Where the heap starts if there is no program for it to follow. */
const emptyHeapStart = 0x3000_0000;

/** A program in memory. */
export interface Program {
  readonly entry: number;
  readonly headers: Executable['programHeaders'];
  readonly heapStart: number;
  /** What has been added to the addresses in its file. */
  readonly bias: number;
}

type ProcessorIdentity = Pick<ElfProcessor, 'name' | 'machineNumber' | 'wordSize'>;

/**
 * Reads an ELF file, or throws a `LoadError` if it is not a program for the wanted processor. The message names
 * the program's own processor if that is among `relatives`.
 */
export function readProgram(
  bytes: Uint8Array,
  wanted: ProcessorIdentity,
  relatives: readonly ProcessorIdentity[] = [],
): Executable {
  let executable: Executable;
  try {
    executable = readExecutable(bytes);
  } catch (thrown) {
    throw isCompileError(thrown) ? new LoadError(thrown.diagnostics[0].message) : thrown;
  }
  const found = [wanted, ...relatives].find(
    ({ machineNumber, wordSize }) => machineNumber === executable.machineNumber && wordSize === executable.wordSize,
  );
  if (found !== wanted)
    throw new LoadError(`the program is for ${found?.name ?? 'another processor'}, not ${wanted.name}`);
  return executable;
}

export function loadProgram(executable: Executable, memory: AddressSpace, wantedBase: number = usualBase): Program {
  const base = executable.positionIndependent ? wantedBase : 0;
  let heapStart = 0;
  for (const { address, size, bytes, readable, writable, executable: runs } of executable.segments) {
    const [start, end] = [roundDownToPage(base + address), roundUpToPage(base + address + size)];
    if (start < lowestAddress || end > mappingsEnd) {
      const room = `${hexadecimal(lowestAddress)} to ${hexadecimal(mappingsEnd)}`;
      throw new LoadError(`a segment at ${hexadecimal(base + address)} does not fit in the addresses from ${room}`);
    }
    if (!memory.protect(start, end - start, Access.Read))
      throw new LoadError('the program is larger than the memory limit');
    memory.bytes.set(bytes, offsetOf(base + address));
    memory.protect(
      start,
      end - start,
      (readable ? Access.Read : 0) | (writable ? Access.Write : 0) | (runs ? Access.Execute : 0),
    );
    memory.markBacked(start, roundUpToPage(base + address + bytes.length) - start);
    heapStart = Math.max(heapStart, end);
  }
  if (executable.executableStack ?? executable.wordSize === 4) memory.stackAccess |= Access.Execute;
  const { entry, programHeaders } = executable;
  return {
    entry: base + entry,
    headers: { ...programHeaders, address: base + programHeaders.address },
    heapStart: heapStart || emptyHeapStart,
    bias: base,
  };
}

/**
 * The functions, where the alias with the fewest leading underscores comes first. A label of hand-written code that lies in no
 * function counts as one, up to the next or to the end of its section.
 */
export function functionsOf(file: Executable, base: number): FunctionSymbol[] {
  const { symbols, segments, sections } = file;
  const code = segments.filter(({ executable }) => executable);
  const underscores = (name: string): number => name.search(/[^_]|$/);
  const sorted = [...symbols, ...stubsOf(file)]
    .filter(({ type }) => type === 'function' || type === 'none' || type === 'indirect-function')
    .sort(
      (first, second) =>
        first.address - second.address ||
        second.size - first.size ||
        underscores(first.name) - underscores(second.name),
    );
  const functions: FunctionSymbol[] = [];
  let covered = 0;
  let next = 0;
  for (const { name, address, size, type } of sorted) {
    while (sorted[next]?.address <= address) next++;
    const segment = code.find((each) => holds(each, address));
    if (!segment || (size === 0 && address < covered)) continue;
    const holder = (size === 0 && sections.findLast((each) => each.address > 0 && holds(each, address))) || segment;
    const end = Math.min(sorted[next]?.address ?? Number.POSITIVE_INFINITY, holder.address + holder.size);
    functions.push({
      name,
      address: base + address,
      size: size || end - address,
      ...(size === 0 && { isLabel: true }),
      ...(type === 'indirect-function' && { isIndirect: true }),
    });
    covered = Math.max(covered, address + size);
  }
  return functions;
}

/** The variables, and the labels of hand-written data. */
export function variablesOf({ symbols, segments }: Executable, base: number): DataSymbol[] {
  const isData = (at: number): boolean => segments.some((each) => !each.executable && holds(each, at));
  return symbols
    .filter(({ type, address }) => type === 'object' || (type === 'none' && isData(address)))
    .map(({ name, address, size }) => ({ name, address: base + address, size }));
}

function holds({ address, size }: { readonly address: number; readonly size: number }, wanted: number): boolean {
  return wanted >= address && wanted < address + size;
}
