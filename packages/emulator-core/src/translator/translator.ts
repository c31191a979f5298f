import { encodeModule } from '@callframe/isa-wasm';
import { GuestFault } from '../memory/guest-fault.ts';
import { Table } from '../memory/layout.ts';
import type { CodeCache } from '../processor/code-cache.ts';
import type { Extent, Processor } from '../processor/processor.ts';
import type { Symbols } from '../processor/symbols.ts';
import { Flow, type Operation } from '../tree/operation.ts';
import { planChecks } from './checks.ts';
import { type CodeSource, discover } from './discover.ts';
import { analyseLiveness, propagateFlagKinds } from './liveness.ts';
import { BlockKind, type Region } from './region.ts';
import { type Linker, writeRegion, writeRoutine } from './region-writer.ts';
import { type Callbacks, type RegionFunction, Runtime } from './runtime.ts';
import { functionImport, memoryImport, regionType, serviceTypes } from './services.ts';
import { structureRegion } from './structure.ts';

/** A place at which translated code can start. */
export interface Entry {
  readonly run: RegionFunction;
  readonly route: number;
  readonly slot: number;
}

/** A hot function is compiled together with its nearly hot callees, until the module has this many instructions. */
const batchSize = 3000;
/** How many bytes from its root a region may reach: within a function, and where no symbol gives its bounds. */
const farthestReach = 1 << 20;
const reachWithoutSymbol = 1 << 16;

/** Turns hot guest code into WebAssembly functions, and keeps them until what they assumed stops being true. */
export class Translator {
  /** Changes whenever all translations are dropped. */
  generation = 0;
  /** Whether a helper is running under translated code, which must then not be dropped. */
  inHelper = false;
  /** Addresses that translated code must leave to the interpreter. */
  breakpoints: ReadonlySet<number> = new Set();
  /** Picks out further operations to leave to the interpreter. */
  excludes: ((operation: Operation) => boolean) | undefined;
  private readonly cpu: Processor;
  private readonly code: CodeCache;
  private readonly symbols: Symbols;
  private readonly threshold: number;
  private readonly resume: Callbacks['resume'];
  private runtime: Runtime | undefined;
  private readonly entries = new Map<number, Entry>();
  private readonly functionStarts = new Set<number>();
  private readonly assumedPages = new Set<number>();
  private helpers: (() => void)[] = [];
  private switchTablesEnd: number = Table.Switches;

  constructor(cpu: Processor, code: CodeCache, symbols: Symbols, threshold: number, resume: Callbacks['resume']) {
    this.cpu = cpu;
    this.code = code;
    this.symbols = symbols;
    this.threshold = threshold;
    this.resume = resume;
  }

  /**
   * Counts an arrival at an operation and gives its translation, which is made now if the count has reached the
   * threshold.
   */
  arriveAt(operation: Operation): Entry | undefined {
    const { address } = operation;
    let entry = operation.translated ? this.entries.get(address) : undefined;
    if (!entry && operation.heat++ >= this.threshold && this.operationAt(address)) {
      // Translate the function from its start if possible. If that makes no entry here, a later arrival starts here.
      const start = this.symbols.containing(address)?.address ?? address;
      if (!this.entries.has(start) && address - start < farthestReach && this.operationAt(start)) this.translate(start);
      else this.translate(address);
      operation.heat = 0;
      entry = this.entries.get(address);
    }
    if (entry) this.runtime?.publish(address, entry.slot, entry.route);
    return entry;
  }

  accessRevoked(page: number): void {
    if (this.assumedPages.has(page)) this.flush();
  }

  flush(): void {
    if (this.entries.size === 0) return;
    this.generation++;
    this.entries.clear();
    this.assumedPages.clear();
    this.helpers = [];
    this.switchTablesEnd = Table.Switches;
    this.runtime?.clear();
    this.code.cool();
  }

  private operationAt(address: number): Operation | undefined {
    const operation = this.code.at(address);
    return operation && !operation.interpreted && !this.breakpoints.has(address) && !this.excludes?.(operation)
      ? operation
      : undefined;
  }

  private translate(start: number): void {
    const used: Operation[] = [];
    const source: CodeSource = {
      cpu: this.cpu,
      operationAt: (address) => {
        const operation = this.operationAt(address);
        if (operation) used.push(operation);
        return operation;
      },
      isBoundary: (address) => this.entries.has(address) || this.functionStarts.has(address),
    };
    const roots = new Set([start]);
    const regions: Region[] = [];
    const callees = new Set<number>();
    for (const root of roots) {
      const region = structureRegion(discover(root, this.extentAround(root), source));
      regions.push(region);
      for (const callee of this.calleesOf(region)) {
        callees.add(callee);
        const warm = (this.operationAt(callee)?.heat ?? -1) >= this.threshold / 16;
        if (warm && used.length < batchSize && !this.entries.has(callee)) roots.add(callee);
      }
    }
    // Decoding can drop earlier translations, so nothing is linked or marked until it is over.
    for (const operation of used) operation.translated = true;
    this.compile(regions, callees);
  }

  private extentAround(root: number): Extent {
    const symbol = this.symbols.containing(root);
    if (!symbol) return { start: root - reachWithoutSymbol, end: root + reachWithoutSymbol };
    const start = Math.max(symbol.address, root - farthestReach);
    return { start, end: Math.min(symbol.address + symbol.size, root + farthestReach) };
  }

  /** The addresses that a region calls or leaves to. */
  private calleesOf({ blocks }: Region): number[] {
    return blocks.flatMap(({ kind, address, steps }) => {
      if (kind === BlockKind.Leave) return address;
      const last = steps.at(-1)?.operation;
      const callee = last?.flow === Flow.Call ? last.directTarget : undefined;
      if (callee !== undefined) this.functionStarts.add(callee);
      return callee ?? [];
    });
  }

  private compile(regions: readonly Region[], callees: ReadonlySet<number>): void {
    this.runtime ??= new Runtime(this.cpu, {
      resume: this.resume,
      helper: (number) => this.runHelper(number),
    });
    const imported = [...this.runtime.services];
    const indices = new Map<number, number>();
    for (const callee of callees) {
      const entry = this.entries.get(callee);
      if (entry?.route === 0) indices.set(callee, imported.push(entry.run) - 1);
    }
    for (const [index, { root }] of regions.entries()) indices.set(root.address, imported.length + index);
    const called: number[] = [];
    const linker: Linker = {
      functionAt: (address) => indices.get(address),
      numberHelper: (run) => this.helpers.push(run) - 1,
      holds: (condition) => this.cpu.evaluate(condition) !== 0,
      routineIndex: (number) => {
        if (!called.includes(number)) called.push(number);
        return imported.length + regions.length + called.indexOf(number);
      },
      storeSwitchTable: (table) => this.storeSwitchTable(table),
    };
    const functions = regions.map((region) => {
      planChecks(region, this.cpu.architecture.stackPointer, (address, size, write) =>
        this.assume(address, size, write),
      );
      propagateFlagKinds(region);
      analyseLiveness(region);
      return writeRegion(region, this.cpu.architecture, linker);
    });
    // The loop also visits the routines that these call.
    for (const number of called) functions.push(writeRoutine(number, this.cpu.architecture, linker));
    const bytes = encodeModule({
      imports: [memoryImport, ...imported.map((_, index) => functionImport(serviceTypes[index] ?? regionType, index))],
      functions,
      exports: regions.map(({ root }, index) => ({
        name: root.address.toString(16),
        kind: 'function',
        index: imported.length + index,
      })),
    });
    const imports = Object.fromEntries([...imported.entries(), ['memory', this.cpu.memory.wasmMemory]]);
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), { imports });
    for (const region of regions)
      this.register(region, exports[region.root.address.toString(16)] as RegionFunction, this.runtime);
  }

  private register({ blocks }: Region, run: RegionFunction, runtime: Runtime): void {
    const slot = runtime.add(run);
    for (const block of blocks) {
      if (!block.isEntry) continue;
      for (const { address } of block.kind === BlockKind.Switch ? block.cases : [block]) {
        this.entries.set(address, { run, slot, route: block.route });
        runtime.publish(address, slot, block.route);
      }
    }
  }

  private assume(address: number, size: number, write: boolean): boolean {
    if (!this.cpu.memory.admits(address, size, write)) return false;
    this.assumedPages.add(address >>> 12).add((address + size - 1) >>> 12);
    return true;
  }

  private storeSwitchTable(table: Uint16Array): number | undefined {
    const offset = this.switchTablesEnd;
    if (offset + table.byteLength > Table.End) return undefined;
    this.cpu.memory.bytes.set(new Uint8Array(table.buffer), offset);
    this.switchTablesEnd += table.byteLength;
    return offset;
  }

  private runHelper(number: number): number {
    this.inHelper = true;
    try {
      this.helpers[number]();
      return 0;
    } catch (thrown) {
      if (thrown instanceof GuestFault) return 1;
      throw thrown;
    } finally {
      this.inHelper = false;
    }
  }
}
