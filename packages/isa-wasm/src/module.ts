import { ByteWriter } from './byte-writer.ts';
import type { FunctionType, ModuleFunction } from './function-body.ts';
import { instructions, ValueType } from './instructions.ts';

/** The size of a memory in 64 KiB pages, or of a table in functions. */
export interface Limits {
  readonly minimum: number;
  readonly maximum?: number;
}

/** Something that a module needs. Imports are numbered before the module's own definitions of the same kind. */
export type Import = { readonly module: string; readonly name: string } & (
  | { readonly kind: 'function'; readonly type: FunctionType }
  | { readonly kind: 'table' | 'memory'; readonly limits: Limits }
);

/** Something that a module offers. */
export interface Export {
  readonly name: string;
  readonly kind: Import['kind'] | 'global';
  readonly index: number;
}

/** Bytes that instantiation copies into memory. */
export interface DataSegment {
  readonly address: number;
  readonly bytes: Uint8Array;
}

/** A WebAssembly module. */
export interface Module {
  /** The types that indirect calls name by index. Those of imports and functions follow by themselves. */
  readonly types?: readonly FunctionType[];
  readonly imports?: readonly Import[];
  readonly functions: readonly ModuleFunction[];
  readonly table?: Limits;
  /** The functions that the table starts with, from its index `first` on. */
  readonly elements?: { readonly first: number; readonly functions: readonly number[] };
  readonly memory?: Limits;
  /** What each kind of exception carries, as parameters. */
  readonly tags?: readonly FunctionType[];
  /** The first values of mutable `i32` globals. */
  readonly globals?: readonly number[];
  readonly exports?: readonly Export[];
  readonly data?: readonly DataSegment[];
  /** The names of the imported and defined functions, which engines show in stack traces. */
  readonly names?: readonly string[];
  /** The content of further custom sections, by name. Engines pass them on to JavaScript. */
  readonly custom?: Readonly<Record<string, Uint8Array>>;
}

enum Section {
  Custom,
  Type,
  Import,
  Function,
  Table,
  Memory,
  Global,
  Export,
  Element = 9,
  Code,
  Data,
  Tag = 13,
}

const header = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const kindCodes = { function: 0, table: 1, memory: 2, global: 3 };
const functionNamesCode = 1;
const functionTypeCode = 0x60;
const functionReferenceCode = 0x70;
const endCode = 0x0b;

/** The module in the binary format. `addresses` is given the offset in it of each function's first instruction. */
export function encodeModule(module: Module, addresses: number[] = []): Uint8Array<ArrayBuffer> {
  const { imports = [], functions, table, elements, memory, tags = [], globals = [], exports = [], data = [] } = module;
  const importedTypes = imports.flatMap((entry) => (entry.kind === 'function' ? [entry.type] : []));
  const types = [
    ...new Set([...(module.types ?? []), ...importedTypes, ...tags, ...functions.map((body) => body.type)]),
  ];
  const names = new TextEncoder();
  const output = new ByteWriter();
  output.bytes(header);

  function section<Item>(id: Section, items: readonly Item[], write: (writer: ByteWriter, item: Item) => void): void {
    if (items.length === 0) return;
    const writer = new ByteWriter();
    writer.vector(items, (item) => write(writer, item));
    output.byte(id);
    output.sized(writer.finish());
  }

  section(Section.Type, types, (writer, { parameters, results }) => {
    writer.byte(functionTypeCode);
    writer.vector(parameters, (type) => writer.byte(type));
    writer.vector(results, (type) => writer.byte(type));
  });
  section(Section.Import, imports, (writer, entry) => {
    writer.sized(names.encode(entry.module));
    writer.sized(names.encode(entry.name));
    writer.byte(kindCodes[entry.kind]);
    if (entry.kind === 'function') writer.unsigned(types.indexOf(entry.type));
    else (entry.kind === 'table' ? writeTable : writeLimits)(writer, entry.limits);
  });
  section(Section.Function, functions, (writer, body) => writer.unsigned(types.indexOf(body.type)));
  section(Section.Table, table ? [table] : [], writeTable);
  section(Section.Memory, memory ? [memory] : [], writeLimits);
  section(Section.Tag, tags, (writer, type) => {
    writer.byte(0);
    writer.unsigned(types.indexOf(type));
  });
  section(Section.Global, globals, (writer, value) => {
    writer.bytes([ValueType.I32, 1]);
    writeConstant(writer, value);
  });
  section(Section.Export, exports, (writer, { name, kind, index }) => {
    writer.sized(names.encode(name));
    writer.byte(kindCodes[kind]);
    writer.unsigned(index);
  });
  section(Section.Element, elements ? [elements] : [], (writer, { first, functions }) => {
    writer.byte(0);
    writeConstant(writer, first);
    writer.vector(functions, (index) => writer.unsigned(index));
  });
  const hints = hintSection(functions, importedTypes.length);
  if (hints) {
    output.byte(Section.Custom);
    output.sized(hints);
  }
  const ends: number[] = [];
  section(Section.Code, functions, (writer, body) => {
    writer.sized(body.encode());
    ends.push(writer.finish().length);
  });
  const codeStart = output.finish().length - (ends.at(-1) ?? 0);
  for (const [index, body] of functions.entries()) addresses.push(codeStart + ends[index] - 1 - body.size);
  section(Section.Data, data, (writer, { address, bytes }) => {
    writer.byte(0);
    writeConstant(writer, address);
    writer.sized(bytes);
  });
  for (const [name, content] of Object.entries(module.custom ?? {})) {
    const writer = new ByteWriter();
    writer.sized(names.encode(name));
    writer.bytes(content);
    output.byte(Section.Custom);
    output.sized(writer.finish());
  }
  if (module.names) {
    output.byte(Section.Custom);
    output.sized(nameSection(module.names));
  }
  return output.finish();
}

/** The section of the branch hinting proposal, which must come before the code. */
function hintSection(functions: readonly ModuleFunction[], firstIndex: number): Uint8Array | undefined {
  const hinted = functions
    .map((body, index) => ({ hints: body.encodeHints(), index }))
    .filter(({ hints }) => hints.length > 0);
  if (hinted.length === 0) return undefined;
  const section = new ByteWriter();
  section.sized(new TextEncoder().encode('metadata.code.branch_hint'));
  section.vector(hinted, ({ hints, index }) => {
    section.unsigned(firstIndex + index);
    section.bytes(hints);
  });
  return section.finish();
}

function nameSection(names: readonly string[]): Uint8Array {
  const [section, entries, text] = [new ByteWriter(), new ByteWriter(), new TextEncoder()];
  entries.vector([...names.entries()], ([index, name]) => {
    entries.unsigned(index);
    entries.sized(text.encode(name));
  });
  section.sized(text.encode('name'));
  section.byte(functionNamesCode);
  section.sized(entries.finish());
  return section.finish();
}

function writeConstant(writer: ByteWriter, value: number): void {
  writer.byte(instructions['i32.const'].opcode);
  writer.signed(value);
  writer.byte(endCode);
}

function writeTable(writer: ByteWriter, limits: Limits): void {
  writer.byte(functionReferenceCode);
  writeLimits(writer, limits);
}

function writeLimits(writer: ByteWriter, { minimum, maximum }: Limits): void {
  writer.byte(maximum === undefined ? 0 : 1);
  writer.unsigned(minimum);
  if (maximum !== undefined) writer.unsigned(maximum);
}
