/** The module of one translation unit: which functions and objects go into it, and under what names. */

import { type Image, type IrFunction, type Linkage, Module } from '@callframe/ir';
import { Entity, type FunctionDefinition, type Initializer, type StringData } from '../check/tree.ts';
import { LIMITS } from '../source/limits.ts';
import type { Position } from '../source/source-map.ts';
import type { Unit } from '../source/unit.ts';
import type { TargetTypes } from '../types/target-types.ts';
import { alignmentOf, type CType, isConst, isVolatile, sizeOf } from '../types/types.ts';
import { DataTypes } from './data-types.ts';
import { Declarations } from './debugging.ts';
import { lowerFunction } from './functions.ts';
import { extentOf, ImageWriter } from './images.ts';

export interface LowerOptions {
  /** Whether signed arithmetic wraps, instead of being undefined on overflow. */
  readonly wrapsSigned: boolean;
  /** Whether several files may each say `int x;`. */
  readonly mergesTentative: boolean;
  /** Whether to describe declarations for a debugger. */
  readonly debug: boolean;
}

/** The System V ABI lets other files assume this alignment of an array that is at least as large. */
const ARRAY_ALIGNMENT = 16;

export class ModuleWriter {
  readonly unit: Unit;
  readonly types: TargetTypes;
  readonly dataTypes: DataTypes;
  readonly options: LowerOptions;
  readonly module: Module;
  readonly declarations: Declarations | undefined;
  /** The functions that are named other than to call them. */
  readonly escaped = new Set<Entity>();
  /** It grows while it is walked, as what is used brings in more. */
  private readonly used = new Map<Entity, string>();
  private readonly strings = new Map<StringData, string>();
  private readonly suffixes = new Map<string, number>();
  private readonly lowered = new Map<Entity, IrFunction>();
  /** Inline functions, most of which headers define in vain, wait here until they are used. */
  private readonly postponed = new Map<Entity, FunctionDefinition>();

  constructor(unit: Unit, types: TargetTypes, options: LowerOptions, name: string) {
    this.unit = unit;
    this.types = types;
    this.dataTypes = new DataTypes(types);
    this.options = options;
    this.declarations = options.debug ? new Declarations(unit) : undefined;
    this.module = new Module(name, types.layout);
  }

  addFunction(definition: FunctionDefinition): void {
    const { entity } = definition;
    const mayWait = entity.traits.isInline && (entity.linkage === 'internal' || entity.isOnlyForInlining);
    this.postponed.delete(entity);
    if (mayWait) this.postponed.set(entity, definition);
    else this.defineFunction(definition);
  }

  /** `statics` are all the unit's functions and objects of static storage. */
  finish(statics: readonly Entity[]): Module {
    for (const entity of statics) {
      const { state, traits, linkage } = entity;
      const runsUnasked = traits.used || (traits.constructorPriority ?? traits.destructorPriority) !== undefined;
      if (traits.alias !== undefined && !traits.isWeakReference) {
        this.symbolOf(entity);
        const target = statics.find(
          (other) => (other.assemblyName ?? other.name) === traits.alias && other.linkage !== 'none',
        );
        if (target) this.symbolOf(target);
      } else if (state === 'defined' && (runsUnasked || (linkage === 'external' && !entity.isOnlyForInlining))) {
        this.symbolOf(entity);
      }
    }
    const imports: [Entity, string][] = [];
    for (const [entity, name] of this.used) if (!this.define(entity, name)) imports.push([entity, name]);
    for (const [entity, fn] of this.lowered) this.describeFunction(entity, fn);
    for (const [entity, name] of imports) this.import(entity, name);
    return this.module;
  }

  /** The name of a function, static object or string literal in the module, which will define or import it. */
  symbolOf(base: Entity | StringData): string {
    if (!(base instanceof Entity)) return this.strings.get(base) ?? this.defineString(base);
    let name = this.used.get(base);
    if (name === undefined) {
      const { traits, assemblyName, linkage } = base;
      const own = linkage === 'none' ? undefined : base.name;
      name =
        (traits.isWeakReference ? traits.alias : undefined) ??
        assemblyName ??
        own ??
        this.localName(base.name ?? 'unnamed');
      this.used.set(base, name);
    }
    return name;
  }

  /** Defines read-only memory for an automatic object to be copied from. */
  template(type: CType, initializer: Initializer, position: Position): string {
    return this.defineConstant('initializer', type, this.imageOf(initializer, position));
  }

  /** Reports an object that is too large for the IR to address. */
  checkSize({ type, position, name }: Entity): void {
    if (sizeOf(type) <= LIMITS.objectSize) return;
    const message = `${name ? `'${name}'` : 'this object'} is too large: its size can be at most ${LIMITS.objectSize}`;
    this.unit.reporter.error(position, 'too-large', message);
  }

  /** No identifier has a dot in it. */
  private localName(stem: string): string {
    const suffix = (this.suffixes.get(stem) ?? 0) + 1;
    this.suffixes.set(stem, suffix);
    return `${stem}.${suffix}`;
  }

  private isFree(name: string, { position }: Entity): boolean {
    if (this.module.symbols.has(name))
      this.unit.reporter.error(position, 'redefinition', `the symbol '${name}' is defined twice`);
    return !this.module.symbols.has(name);
  }

  private defineFunction(definition: FunctionDefinition): void {
    const { entity } = definition;
    const name = this.symbolOf(entity);
    if (this.isFree(name, entity)) this.lowered.set(entity, this.module.define(lowerFunction(this, definition, name)));
  }

  /** Returns false if the unit has no definition. */
  private define(entity: Entity, name: string): boolean {
    if (entity.state !== 'defined' || entity.traits.alias !== undefined) return false;
    if (entity.type.kind !== 'function') {
      this.defineObject(entity, name);
      return true;
    }
    // The body of GNU C's `extern inline` often ends by calling the real function under the same name.
    if (entity.isOnlyForInlining && entity.traits.hasGnuInline && entity.traits.inline !== 'always') return false;
    const definition = this.postponed.get(entity);
    if (definition) this.defineFunction(definition);
    return true;
  }

  /** Declarations after the definition may still add to what is known. */
  private describeFunction(entity: Entity, fn: IrFunction): void {
    const { inline, isInline, naked, used, constructorPriority, destructorPriority } = entity.traits;
    Object.assign(fn.attributes, {
      inline: inline ?? (isInline ? 'hint' : undefined),
      naked,
      used,
      constructorPriority,
      destructorPriority,
    });
    fn.exportName = entity.traits.exportName;
    // An inline definition is this file's own copy, unless its address must equal the one that other files see.
    fn.linkage = entity.isOnlyForInlining ? (this.escaped.has(entity) ? 'weak' : 'internal') : linkageOf(entity);
  }

  private import(entity: Entity, name: string): void {
    const { type, traits, position } = entity;
    const { module } = this;
    if (traits.alias === undefined || traits.isWeakReference) {
      const signature = type.kind === 'function' ? this.dataTypes.signature(type) : undefined;
      const { importModule, importName } = traits;
      if (signature && (importModule ?? importName) !== undefined)
        module.importFromHost(name, signature, { module: importModule ?? 'env', name: importName ?? name });
      else module.import(name, signature, traits.isWeak ? 'weak' : 'external');
      return;
    }
    const target = module.symbols.get(traits.alias);
    if (!target || target.kind === 'import') {
      this.unit.reporter.error(
        position,
        'invalid-attribute',
        `'${name}' is an alias of '${traits.alias}', which this file does not define`,
      );
    } else if (this.isFree(name, entity)) {
      module.define({
        kind: 'alias',
        name,
        linkage: linkageOf(entity),
        target: target.kind === 'alias' ? target.target : target.name,
      });
    }
  }

  private defineObject(entity: Entity, name: string): void {
    const { type, initializer, position } = entity;
    if (!this.isFree(name, entity)) return;
    this.checkSize(entity);
    const image = initializer && this.imageOf(initializer, position);
    const extent = initializer ? extentOf(initializer, this.types.layout.unitBits) : 0;
    const isPromised = type.kind === 'array' && entity.linkage === 'external' && sizeOf(type) >= ARRAY_ALIGNMENT;
    const promised = isPromised && this.types.layout.maxAlignment >= ARRAY_ALIGNMENT ? ARRAY_ALIGNMENT : 1;
    const isMerged = !initializer && this.options.mergesTentative && entity.linkage === 'external';
    this.module.define({
      kind: 'global',
      name,
      linkage: isMerged ? 'weak' : linkageOf(entity),
      // A flexible array member's initialiser makes the object larger than its type.
      type: extent > sizeOf(type) ? this.dataTypes.units(extent) : this.dataTypes.of(type),
      alignment: Math.max(entity.alignment, alignmentOf(type), promised),
      readOnly: isConst(type) && !isVolatile(type),
      used: entity.traits.used,
      initializer: image,
      origin: this.unit.sources.locate(position),
      source: this.declarations?.of(entity),
    });
  }

  private imageWriter(extent: number): ImageWriter {
    return new ImageWriter(extent, this.types.layout.unitBits, this.types.size.size);
  }

  private imageOf(initializer: Initializer, position: Position): Image | undefined {
    const extent = extentOf(initializer, this.types.layout.unitBits);
    if (extent > LIMITS.initializedSize) {
      this.unit.reporter.fatal(position, 'limit', `an initializer can reach at most ${LIMITS.initializedSize} bytes`);
    }
    const writer = this.imageWriter(extent);
    writer.initializer(initializer, (base) => {
      if (base instanceof Entity) this.escaped.add(base);
      return this.symbolOf(base);
    });
    return writer.finish();
  }

  private defineString(text: StringData): string {
    const size = sizeOf(text.type);
    const writer = this.imageWriter(size);
    writer.string(0, text, size);
    const name = this.defineConstant('string', text.type, writer.finish());
    this.strings.set(text, name);
    return name;
  }

  private defineConstant(stem: string, of: CType, initializer: Image | undefined): string {
    const name = this.localName(stem);
    return this.module.define({
      kind: 'global',
      name,
      linkage: 'internal',
      type: this.dataTypes.of(of),
      readOnly: true,
      initializer,
    }).name;
  }
}

function linkageOf({ linkage, traits }: Entity): Linkage {
  return linkage !== 'external' ? 'internal' : traits.isWeak ? 'weak' : 'external';
}
