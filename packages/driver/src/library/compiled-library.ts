/*
 * A program uses a small part of its library, so the library is compiled on demand. Every unit goes through its front
 * end once, which gives the index of the names that it defines. A unit is optimised and made into an object, a member,
 * only when a linker asks for one of those names. The index and each member are entries of their own in the cache.
 * A published target also ships every entry, so that its users compile none.
 */
import { bind, compileError, linkModules, type Module, type NamedFile, type Signature } from '@callframe/ir';
import { improve } from '../generate.ts';
import { makeObject, outputsOf } from '../objects.ts';
import type { BuildOptions } from '../options.ts';
import type { Library, Target } from '../target.ts';
import { frontendOptions, hasEnding, textFile, translate } from '../translate.ts';
import { frontendsKey, type LibrarySources, libraryKey } from './key.ts';
import { PackedLibrary } from './packed-library.ts';

/** For each public name, the first source file (unit) that defines it, or null if the library only uses the name. */
type Index = Map<string, string | null>;

/** The parts of one target's library that this process has compiled or loaded. */
interface Store {
  /** The library as it was shipped. It has every entry, so the sources then need no `files`. */
  readonly packed?: PackedLibrary;
  readonly sources: LibrarySources;
  /** The hash that names the library. It is computed only if there is a cache to look in. */
  key?: string;
  index?: Index;
  /** The modules that were made for the index and have not become members yet, by unit. */
  readonly modules: Map<string, Module>;
  readonly members: Map<string, NamedFile>;
  /**
   * The signatures of the library's functions, by unit and name. They are made on demand, to check a program's imports.
   */
  readonly signatures: Map<string, Map<string, Signature>>;
}

const stores = new WeakMap<Target, WeakMap<Library, Store>>();

/** The target's precompiled library, if it was made from this library by this version of the target. */
async function findPacked(library: Library, target: Target): Promise<PackedLibrary | undefined> {
  const { key, bytes } = (await target.precompiled?.()) ?? {};
  if (!bytes) return undefined;
  const packed = new PackedLibrary(bytes);
  const fits = key
    ? key === (await libraryKey(library, await library.loadSources(), target))
    : library === target.library && packed.contents.version === target.version;
  return fits ? packed : undefined;
}

async function createStore(library: Library, target: Target): Promise<Store> {
  const packed = await findPacked(library, target);
  const sources = packed ? { units: packed.contents.units, files: {} } : await library.loadSources();
  return { packed, sources, modules: new Map(), members: new Map(), signatures: new Map() };
}

/** A library as one build sees it. Its definitions are weak, so that a program's own take their place. */
export class CompiledLibrary {
  private readonly index: Index;

  private constructor(
    readonly description: Library,
    private readonly store: Store,
    private readonly options: BuildOptions,
    /** What the keys of the library's entries in the cache start with, if it is cached. */
    private readonly prefix: string | undefined,
  ) {
    store.index ??= this.cachedMap('index', () => this.makeIndex());
    this.index = store.index;
  }

  static async open(library: Library, options: BuildOptions): Promise<CompiledLibrary> {
    const { target, cache } = options;
    const known = stores.get(target) ?? new WeakMap<Library, Store>();
    stores.set(target, known);
    const store = known.get(library) ?? (await createStore(library, target));
    known.set(library, store);
    const isCached = cache !== undefined && target.version !== undefined && !store.packed;
    if (isCached) store.key ??= await libraryKey(library, store.sources, target);
    const prefix = isCached ? `${store.key}-${await frontendsKey(store.sources, options.frontends)}/` : undefined;
    return new CompiledLibrary(library, store, options, prefix);
  }

  /** Whether the library defines or uses a name. */
  mentions(name: string): boolean {
    return this.index.has(name);
  }

  memberDefining(name: string): NamedFile | undefined {
    const unit = this.index.get(name);
    return unit ? this.member(unit) : undefined;
  }

  /** The signature of a function that the library defines. */
  signatureOf(name: string): Signature | undefined {
    const unit = this.index.get(name);
    if (!unit) return undefined;
    const signatures: Map<string, Signature> =
      this.store.signatures.get(unit) ?? this.cachedMap(`signatures-${unit}`, () => this.signaturesIn(unit));
    this.store.signatures.set(unit, signatures);
    return signatures.get(name);
  }

  /** Makes every entry that a build can ask for. */
  compileAll(): void {
    for (const name of this.index.keys()) this.signatureOf(name);
    this.allMembers();
  }

  allMembers(): NamedFile[] {
    return this.store.sources.units.map((unit) => this.member(unit));
  }

  private member(unit: string): NamedFile {
    const member = this.store.members.get(unit) ?? {
      name: unit.replace(/^.*\/|\.\w+$/g, '') + outputsOf(this.options.target.backend).obj,
      bytes: this.cached(`member-${unit}`, () => this.compile(unit)),
    };
    this.store.members.set(unit, member);
    return member;
  }

  private cached(entry: string, make: () => Uint8Array): Uint8Array {
    if (this.store.packed) return this.store.packed.entry(entry);
    const cache = this.prefix === undefined ? undefined : this.options.cache;
    const key = this.prefix + entry;
    const stored = cache?.get(key);
    if (stored) return stored;
    const made = make();
    cache?.set(key, made);
    return made;
  }

  private cachedMap<Value>(entry: string, make: () => Map<string, Value>): Map<string, Value> {
    const bytes = this.cached(entry, () => new TextEncoder().encode(JSON.stringify([...make()])));
    return new Map(JSON.parse(new TextDecoder().decode(bytes)));
  }

  private signaturesIn(unit: string): Map<string, Signature> {
    const module = this.store.modules.get(unit) ?? this.translate(unit);
    const signatures = new Map<string, Signature>();
    for (const { name, kind, linkage } of module.symbols.values()) {
      const signature = kind === 'import' || linkage === 'internal' ? undefined : module.signatureOf(name);
      if (signature) signatures.set(name, signature);
    }
    return signatures;
  }

  private makeIndex(): Index {
    const { units } = this.store.sources;
    const { target, onProgress } = this.options;
    const index: Index = new Map();
    for (const [position, unit] of units.entries()) {
      onProgress?.(`reading the library for ${target.backend.name}, once (${position + 1}/${units.length})`);
      const module = this.translate(unit);
      this.store.modules.set(unit, module);
      for (const { name, kind, linkage } of module.symbols.values())
        if (linkage !== 'internal' && !index.get(name)) index.set(name, kind === 'import' ? null : unit);
    }
    return index;
  }

  private translate(unit: string): Module {
    const { target, frontends } = this.options;
    const { files } = this.store.sources;
    const source = { name: unit, bytes: new TextEncoder().encode(files[unit]) };
    if (!frontends.some(({ extensions }) => hasEnding(source, extensions)))
      throw compileError('no-frontend', `the library of ${target.backend.name} needs a front end for ${unit}`);
    const options = frontendOptions({
      target: { ...target, library: this.description },
      readFile: (path) => textFile(files, decodeURIComponent(new URL(path, 'file:///').pathname.slice(1))),
    });
    const { modules } = translate([source], frontends, options);
    return modules.length === 1 ? modules[0] : linkModules(modules);
  }

  private compile(unit: string): Uint8Array {
    const { target, onProgress } = this.options;
    onProgress?.(`compiling the library's ${unit} for ${target.backend.name}, once`);
    const module = this.store.modules.get(unit) ?? this.translate(unit);
    this.store.modules.delete(unit);
    bind(module, target.backend.layout);
    // Weak functions cannot be inlined, so they become weak only afterwards.
    improve(module, { target });
    for (const symbol of module.symbols.values())
      if (symbol.kind !== 'import' && symbol.linkage === 'external') symbol.linkage = 'weak';
    return makeObject(module, { target }, false).files[0].bytes;
  }
}
