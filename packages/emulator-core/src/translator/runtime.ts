import { encodeModule, FunctionBody, instructions } from '@callframe/isa-wasm';
import type { AddressSpace } from '../memory/address-space.ts';
import { State, Table } from '../memory/layout.ts';
import type { Architecture, Processor } from '../processor/processor.ts';
import { type Expression, I64, loadRaw } from '../tree/expression.ts';
import { allFlags, explicitKind, flagKind, flagLeft, flagRight, queryFlags } from '../tree/flags.ts';
import {
  add,
  and,
  convert,
  multiply,
  notEqual,
  shiftLeft,
  shiftRight,
  shiftRightSigned,
  subtract,
} from '../tree/integers.ts';
import { debtBits, storedFuel } from './fuel.ts';
import { functionImport, memoryImport, regionType, Service, serviceTypes } from './services.ts';
import { RelocatableBody } from './translation.ts';
import { privateLocal, TreeWriter } from './tree-writer.ts';

/*
 * The one module that holds the table of translated functions and imports JavaScript. V8 copies an imported table
 * into each instance and compiles a wrapper for each import from JavaScript, so translated modules do neither: they
 * import this module's functions.
 */

export type RegionFunction = (address: number, route: number, depth: number) => number;

/** What translated code calls back for. */
export interface Callbacks {
  resume(address: number, expected: number, depth: number): number;
  helper(address: number, statement: number): number;
}

const hashMultiplier = 0x9e3779b1;

/** The fields of an entry in `Table.Dispatch`. */
enum Field {
  Address = 0,
  Route = 4,
  Slot = 8,
}

const compiledRuntimes = new WeakMap<Architecture, WebAssembly.Module>();

export class Runtime {
  /** By `Service`. */
  readonly services: readonly RegionFunction[];
  private readonly memory: AddressSpace;
  private readonly table: WebAssembly.Table;
  private slots = 0;

  constructor({ memory, architecture }: Processor, { resume, helper }: Callbacks) {
    const compiled = compiledRuntimes.get(architecture) ?? new WebAssembly.Module(encodeRuntime(architecture));
    compiledRuntimes.set(architecture, compiled);
    const imports = { memory: memory.wasmMemory, 0: resume, 1: helper };
    const { exports } = new WebAssembly.Instance(compiled, { imports });
    this.services = serviceTypes.map((_, index) => exports[index] as RegionFunction);
    this.table = exports.table as WebAssembly.Table;
    this.memory = memory;
    this.clear();
  }

  /** Puts a function in the table and gives its slot. */
  add(region: RegionFunction): number {
    if (this.slots === this.table.length) this.table.grow(this.slots);
    this.table.set(this.slots, region);
    return this.slots++;
  }

  /** Tells the dispatcher of an entry, in place of any other with the same hash. */
  publish(address: number, slot: number, route: number): void {
    const entry = Table.Dispatch + (Math.imul(address, hashMultiplier) >>> 16) * 16;
    const { view } = this.memory;
    view.setUint32(entry + Field.Address, address, true);
    view.setUint32(entry + Field.Route, route, true);
    view.setUint32(entry + Field.Slot, slot, true);
  }

  clear(): void {
    if (this.slots > 0) this.memory.bytes.fill(0, Table.Dispatch, Table.Switches);
    this.slots = 0;
    // Address 0 hashes to the first entry and would match it while empty. So that entry holds 1, which hashes elsewhere.
    this.memory.view.setUint32(Table.Dispatch + Field.Address, 1, true);
  }
}

function encodeRuntime(architecture: Architecture): Uint8Array<ArrayBuffer> {
  const imported = [Service.Resume, Service.Helper];
  const functions = [
    writeDispatch(architecture),
    writeFlags(architecture),
    writeCondition(architecture),
    writeExit(architecture),
    ...imported.map(writeForwarder),
  ];
  const exported = (service: number): number => (service < imported.length ? Service.Count + service : service);
  return encodeModule({
    types: [regionType],
    imports: [memoryImport, ...imported.map((service) => functionImport(serviceTypes[service], service))],
    functions,
    table: { minimum: 256 },
    exports: [
      { name: 'table', kind: 'table', index: 0 },
      ...serviceTypes.map((_, service) => ({
        name: String(service),
        kind: 'function' as const,
        index: exported(service),
      })),
    ],
  });
}

function writeForwarder(service: Service): FunctionBody {
  const body = new FunctionBody(serviceTypes[service]);
  for (const index of body.type.parameters.keys()) body.emit(instructions['local.get'], index);
  body.emit(instructions.call, service);
  return body;
}

function writeDispatch(architecture: Architecture): FunctionBody {
  const [address, entry, depth] = [0, 1, 2].map(privateLocal);
  const writer = new TreeWriter(new RelocatableBody(regionType), architecture, [address, entry, depth]);
  const { body } = writer;
  const field = (offset: Field): Expression => loadRaw('i32.load', Table.Dispatch + offset, entry);
  writer.assign(entry, shiftLeft(shiftRight(multiply(address, hashMultiplier), 16), 4), true, false);
  writer.expression(notEqual(field(Field.Address), address));
  body.if();
  writer.expression(address);
  body.emit(instructions.return);
  body.end();
  for (const argument of [address, field(Field.Route), depth, field(Field.Slot)]) writer.expression(argument);
  body.emit(instructions.return_call_indirect);
  return body;
}

function writeExit(architecture: Architecture): FunctionBody {
  const [code, root] = [0, 1].map(privateLocal);
  const writer = new TreeWriter(new RelocatableBody(serviceTypes[Service.Exit]), architecture, [code, root]);
  writer.save(subtract(storedFuel, and(code, 2 ** debtBits - 1)), State.Fuel);
  writer.expression(add(root, shiftRightSigned(code, debtBits)));
  return writer.body;
}

/** Returns the answer that `selector` picks. */
function writeChoice(writer: TreeWriter, selector: Expression, answers: readonly Expression[]): FunctionBody {
  const { body } = writer;
  const labels = answers.map(() => body.block()).reverse();
  writer.expression(selector);
  body.branchTable(labels, labels[0]);
  for (const answer of answers) {
    body.end();
    writer.expression(answer);
    body.emit(instructions.return);
  }
  return body;
}

function writeFlags(architecture: Architecture): FunctionBody {
  const writer = new TreeWriter(new RelocatableBody(serviceTypes[Service.Flags]), architecture, [
    flagKind,
    flagLeft,
    flagRight,
  ]);
  return writeChoice(
    writer,
    flagKind,
    Array.from({ length: architecture.flags.kindCount }, (_, kind) => architecture.flags.answer(kind, allFlags)),
  );
}

function writeCondition(architecture: Architecture): FunctionBody {
  const condition = privateLocal(0);
  const parameters = [flagKind, flagLeft, flagRight, condition];
  const writer = new TreeWriter(new RelocatableBody(serviceTypes[Service.Condition]), architecture, parameters);
  writer.assign(flagRight, convert(queryFlags(allFlags), I64), true, false);
  return writeChoice(
    writer,
    condition,
    Array.from({ length: 16 }, (_, query) => architecture.flags.answer(explicitKind, query)),
  );
}
