import { ByteWriter } from './byte-writer.ts';
import type { FunctionBody, FunctionType } from './function-body.ts';
import { instructions } from './instructions.ts';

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
  readonly kind: Import['kind'];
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
  readonly functions: readonly FunctionBody[];
  readonly table?: Limits;
  readonly memory?: Limits;
  readonly exports?: readonly Export[];
  readonly data?: readonly DataSegment[];
}

enum Section {
  Type = 1,
  Import,
  Function,
  Table,
  Memory,
  Export = 7,
  Code = 10,
  Data,
}

const header = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const kindCodes = { function: 0, table: 1, memory: 2 };
const functionTypeCode = 0x60;
const functionReferenceCode = 0x70;
const endCode = 0x0b;

/** The module in the binary format. */
export function encodeModule(module: Module): Uint8Array<ArrayBuffer> {
  const { imports = [], functions, table, memory, exports = [], data = [] } = module;
  const importedTypes = imports.flatMap((entry) => (entry.kind === 'function' ? [entry.type] : []));
  const types = [...new Set([...(module.types ?? []), ...importedTypes, ...functions.map((body) => body.type)])];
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
  section(Section.Export, exports, (writer, { name, kind, index }) => {
    writer.sized(names.encode(name));
    writer.byte(kindCodes[kind]);
    writer.unsigned(index);
  });
  section(Section.Code, functions, (writer, body) => writer.sized(body.encode()));
  section(Section.Data, data, (writer, { address, bytes }) => {
    writer.bytes([0, instructions['i32.const'].opcode]);
    writer.signed(address);
    writer.byte(endCode);
    writer.sized(bytes);
  });
  return output.finish();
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
