import type { TranslationCache } from '@callframe/machine';
import { Access } from '../memory/address-space.ts';
import { GuestFault } from '../memory/guest-fault.ts';
import { pageSize, Table } from '../memory/layout.ts';
import type { CodeCache } from '../processor/code-cache.ts';
import type { Extent, Processor } from '../processor/processor.ts';
import type { Symbols } from '../processor/symbols.ts';
import { Effect, Flow, type Operation } from '../tree/operation.ts';
import { planChecks } from './checks.ts';
import { type CodeSource, discover } from './discover.ts';
import { placeFuelTests } from './fuel.ts';
import { link } from './link.ts';
import { analyseLiveness, propagateFlagKinds } from './liveness.ts';
import { BlockKind, type Region } from './region.ts';
import { writeRegion } from './region-writer.ts';
import { type Callbacks, type RegionFunction, Runtime } from './runtime.ts';
import { encodeTranslations, holdsFixedCode, SavedTranslations } from './saved.ts';
import { structureRegion } from './structure.ts';
import type { Translation } from './translation.ts';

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
/** In instructions. Translating fewer takes less time than saving them. */
const effortWorthSaving = 2000;
/** Saved translations are linked again as libraries arrive and after each flush, but only so often. */
const mostRestorations = 16;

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
  private translations: Translation[] = [];
  /** What translated code does to each page without a check. */
  private readonly assumedAccess = new Map<number, Access>();
  /** The code pages of restored translations, whose operations may never have been decoded. */
  private readonly restoredPages = new Set<number>();
  private switchBytesReserved = 0;
  private switchTablesEnd: number = Table.Switches;
  private cache: TranslationCache | undefined;
  private saved: SavedTranslations | undefined;
  private restorations = 0;
  /** How many instructions this run has translated. */
  private effort = 0;

  constructor(cpu: Processor, code: CodeCache, symbols: Symbols, threshold: number, resume: Callbacks['resume']) {
    this.cpu = cpu;
    this.code = code;
    this.symbols = symbols;
    this.threshold = threshold;
    this.resume = resume;
  }

  /** Sets where translations are kept between runs, or with nothing stops using those. */
  useCache(cache: TranslationCache | undefined): void {
    const bytes = cache?.read();
    this.cache = cache;
    this.saved = bytes && new SavedTranslations(bytes, this.cpu.memory);
  }

  save(): void {
    if (this.effort < effortWorthSaving || this.isWatched) return;
    this.cache?.write(encodeTranslations(this.translations, this.cpu.memory));
    this.effort = 0;
  }

  /**
   * Counts an arrival at an operation and gives its translation, which is made now if the count has reached the
   * threshold.
   */
  arriveAt(operation: Operation): Entry | undefined {
    const { address } = operation;
    if (this.saved && operation.heat === 0 && !this.entries.has(address)) this.restore(this.saved, address);
    let entry = operation.translated || this.restoredPages.size > 0 ? this.entries.get(address) : undefined;
    if (!entry && (operation.heat++ >= this.threshold || this.isWorthSaving(address)) && this.operationAt(address)) {
      // Translate the function from its start if possible. If that makes no entry here, a later arrival starts here.
      const start = this.symbols.containing(address)?.address ?? address;
      const isNew = !this.entries.has(start) && address - start < farthestReach && this.operationAt(start);
      this.translate(isNew ? start : address, operation.heat > this.threshold);
      operation.heat = 0;
      entry = this.entries.get(address);
    }
    if (entry) this.runtime?.publish(address, entry.slot, entry.route);
    return entry;
  }

  /** Whether any translation may have been made from these bytes. */
  covers(address: number, size: number, operations = this.code.overlapping(address, size)): boolean {
    for (let page = address >>> 12; this.restoredPages.size > 0 && page * pageSize < address + size; page++)
      if (this.restoredPages.has(page)) return true;
    return operations.some(({ translated }) => translated);
  }

  accessRevoked(page: number, access: Access): void {
    if ((this.assumedAccess.get(page) ?? Access.None) & access) this.flush();
  }

  flush(): void {
    if (this.entries.size === 0) return;
    this.generation++;
    this.entries.clear();
    this.translations = [];
    this.assumedAccess.clear();
    for (const page of this.restoredPages) this.code.countUse(page, -1);
    this.restoredPages.clear();
    this.switchBytesReserved = 0;
    this.switchTablesEnd = Table.Switches;
    this.runtime?.clear();
    this.code.cool();
  }

  /** Whether some instructions must be left to the interpreter, which an earlier run did not know. */
  private get isWatched(): boolean {
    return this.breakpoints.size > 0 || this.excludes !== undefined;
  }

  /** A program that has run before will run again, so even its cold code is translated, for the next time. */
  private isWorthSaving(address: number): boolean {
    return (
      this.saved !== undefined &&
      this.generation === 0 &&
      !this.isWatched &&
      holdsFixedCode(this.cpu.memory, address >>> 12)
    );
  }

  private restore(saved: SavedTranslations, address: number): void {
    if (this.isWatched || this.restorations === mostRestorations) return;
    const restored = saved
      .validWith(address)
      .filter(({ root }) => this.entries.get(root)?.route !== 0)
      .filter(({ switchTables }) => switchTables.every(({ length }) => this.reserveSwitchTable(length)));
    if (restored.length === 0) return;
    this.restorations++;
    for (const page of restored.flatMap(({ codePages }) => codePages)) {
      if (!this.restoredPages.has(page)) this.code.countUse(page, 1);
      this.restoredPages.add(page);
    }
    this.install(restored);
  }

  private operationAt(address: number): Operation | undefined {
    const operation = this.code.at(address);
    return operation && !operation.interpreted && !this.breakpoints.has(address) && !this.excludes?.(operation)
      ? operation
      : undefined;
  }

  private translate(start: number, isHot: boolean): void {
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
    const found: [Region, Operation[]][] = [];
    for (const root of roots) {
      const first = used.length;
      const region = structureRegion(discover(root, this.extentAround(root), source));
      found.push([region, used.slice(first)]);
      for (const callee of this.calleesOf(region)) {
        const warm = (this.operationAt(callee)?.heat ?? -1) >= this.threshold / 16;
        if (warm && used.length < batchSize && !this.entries.has(callee)) roots.add(callee);
      }
    }
    // Decoding can drop earlier translations, so nothing is linked or marked until it is over.
    for (const operation of used) operation.translated = true;
    this.effort += used.length;
    this.install(found.map(([region, operations]) => this.compile(region, operations, isHot)));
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

  private compile(region: Region, operations: readonly Operation[], isHot: boolean): Translation {
    const { cpu } = this;
    const [codePages, readPages, writtenPages] = [new Set<number>(), new Set<number>(), new Set<number>()];
    for (const { address, next } of operations) codePages.add(address >>> 12).add((next - 1) >>> 12);
    planChecks(region, cpu.architecture.stackPointer, (address, size, write) => {
      // Start-up code, which is cold, writes pages that it then protects. That would drop every translation.
      if ((write && !isHot) || !cpu.memory.admits(address, size, write)) return false;
      (write ? writtenPages : readPages).add(address >>> 12).add((address + size - 1) >>> 12);
      return true;
    });
    propagateFlagKinds(region);
    placeFuelTests(region);
    analyseLiveness(region);
    const body = writeRegion(region, cpu.architecture, {
      holds: (condition) => cpu.evaluate(condition) !== 0,
      reserveSwitchTable: (size) => this.reserveSwitchTable(size),
    });
    const entries = region.blocks
      .filter(({ isEntry }) => isEntry)
      .flatMap((block) =>
        (block.kind === BlockKind.Switch ? block.cases : [block]).map(({ address }) => [address, block.route] as const),
      );
    return {
      ...body,
      root: region.root.address,
      entries,
      codePages: [...codePages],
      readPages: [...readPages],
      writtenPages: [...writtenPages],
    };
  }

  private install(translations: readonly Translation[]): void {
    this.runtime ??= new Runtime(this.cpu, {
      resume: this.resume,
      helper: (address, statement) => this.runHelper(address >>> 0, statement),
    });
    const { runtime, assumedAccess } = this;
    const functions = link(translations, {
      memory: this.cpu.memory.wasmMemory,
      services: runtime.services,
      functionAt: (address) => (this.entries.get(address)?.route === 0 ? this.entries.get(address)?.run : undefined),
      storeSwitchTable: (table) => this.storeSwitchTable(table),
    });
    for (const [index, translation] of translations.entries()) {
      const run = functions[index];
      const slot = runtime.add(run);
      for (const [address, route] of translation.entries) {
        this.entries.set(address, { run, slot, route });
        runtime.publish(address, slot, route);
      }
      for (const page of translation.readPages) assumedAccess.set(page, assumedAccess.get(page) ?? Access.Read);
      for (const page of translation.writtenPages) assumedAccess.set(page, Access.Read | Access.Write);
      this.translations.push(translation);
    }
  }

  private reserveSwitchTable(size: number): boolean {
    const fits = this.switchBytesReserved + size <= Table.End - Table.Switches;
    if (fits) this.switchBytesReserved += size;
    return fits;
  }

  private storeSwitchTable(table: Uint8Array): number {
    this.cpu.memory.bytes.set(table, this.switchTablesEnd);
    this.switchTablesEnd += table.length;
    return this.switchTablesEnd - table.length;
  }

  private runHelper(address: number, index: number): number {
    this.inHelper = true;
    try {
      const { statements, helper } = this.code.at(address) as Operation;
      const statement = statements.at(index);
      if (statement?.effect === Effect.Correction) statement.run();
      else helper?.run();
      return 0;
    } catch (thrown) {
      if (thrown instanceof GuestFault) return 1;
      throw thrown;
    } finally {
      this.inHelper = false;
    }
  }
}
