/** The module of one translation unit: which functions and objects go into it, and under what names. */

import type { CallDiagnostic } from '@callframe/ir';
import { type Image, type InlineAssembly, type IrFunction, Module, type SourceRange } from '@callframe/ir';
import type { Expression } from '../check/tree.ts';
import { Entity, type FunctionDefinition, type Initializer, type StringData } from '../check/tree.ts';
import { LIMITS } from '../source/limits.ts';
import { mapPrefix } from '../source/options.ts';
import type { Position } from '../source/source-map.ts';
import type { Unit } from '../source/unit.ts';
import type { TargetTypes } from '../types/target-types.ts';
import type { FunctionType } from '../types/types.ts';
import { alignmentOf, type CType, isConst, isVolatile, sizeOf } from '../types/types.ts';
import { DataTypes } from './data-types.ts';
import { Declarations } from './debugging.ts';
import type { FunctionWriter } from './function-writer.ts';
import { lowerFunction } from './functions.ts';
import { extentOf, ImageWriter } from './images.ts';
import { linkageOf, symbolAttributes } from './symbols.ts';
import { specialize } from './wrappers.ts';

export class ModuleWriter {
  readonly unit: Unit;
  readonly types: TargetTypes;
  readonly dataTypes: DataTypes;
  readonly module: Module;
  readonly declarations: Declarations | undefined;
  /** The functions that are named other than to call them. */
  readonly escaped = new Set<Entity>();
  readonly callDiagnostics: CallDiagnostic[] = [];
  /** The entities that the module needs, with their symbols. `finish` adds to this map as it walks it. */
  private readonly used = new Map<Entity, string>();
  private readonly assemblies = new Map<string, InlineAssembly>();
  private readonly strings = new Map<StringData, string>();
  private readonly suffixes = new Map<string, number>();
  private readonly lowered = new Map<Entity, IrFunction>();
  /** Headers define many inline functions that a file never calls, so these are lowered only once they are used. */
  private readonly postponed = new Map<Entity, FunctionDefinition>();
  /** The functions of which each call gets a copy. */
  private readonly wrappers = new Map<Entity, FunctionDefinition>();

  constructor(unit: Unit, types: TargetTypes, name: string, debug: boolean) {
    this.unit = unit;
    this.types = types;
    this.dataTypes = new DataTypes(types);
    this.declarations = debug ? new Declarations((position) => this.positionOf(position)) : undefined;
    this.module = new Module(mapPrefix(unit.options.debugPrefixes, name), types.layout);
  }

  /** A position as the module records it, after `-fdebug-prefix-map`. */
  positionOf(position: Position): SourceRange {
    const { sources, options } = this.unit;
    const range = sources.locate(position);
    return options.debugPrefixes.length === 0
      ? range
      : { ...range, file: mapPrefix(options.debugPrefixes, range.file) };
  }

  /** Notes a call of a function with the attribute `error` or `warning`. As in gcc, one in a system header counts too. */
  noteComplaint(callee: Entity, position: Position): void {
    const { complaint } = callee.traits;
    if (!complaint) return;
    const { reporter } = this.unit;
    const severity = complaint.isError ? 'error' : reporter.warnings.severity('attribute-warning', position);
    if (!severity) return;
    const code = complaint.isError ? 'attribute-error' : 'attribute-warning';
    const diagnostic = reporter.describe(severity, position, code, `'${callee.name}' is called: ${complaint.text}`);
    this.callDiagnostics.push({ callee: this.symbolOf(callee), position: this.positionOf(position), diagnostic });
  }

  addFunction(definition: FunctionDefinition): void {
    const { entity } = definition;
    const mayWait = entity.traits.isInline && (entity.linkage === 'internal' || entity.isOnlyForInlining);
    this.postponed.delete(entity);
    this.wrappers.delete(entity);
    // The body of GNU C's `extern inline` often calls the real function, so it must not be defined under that name.
    const standsIn = entity.isOnlyForInlining && entity.traits.hasGnuInline && entity.traits.inline === 'always';
    if (standsIn || (mayWait && definition.inspectsCaller)) this.wrappers.set(entity, definition);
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

  /** If the callee is a wrapper (see `wrappers.ts`), defines its copy for one call. */
  wrapperFor(
    writer: FunctionWriter,
    callee: Entity,
    args: readonly Expression[],
  ): { name: string; type: FunctionType } | undefined {
    const wrapper = this.wrappers.get(callee);
    if (!wrapper || args.length < wrapper.parameters.length) return undefined;
    const { definition, caller } = specialize(writer, wrapper, args);
    // A wrapper's call of itself is an ordinary call.
    this.wrappers.delete(callee);
    const fn = this.module.define(lowerFunction(this, definition, this.localName(callee.name ?? 'wrapper'), caller));
    this.wrappers.set(callee, wrapper);
    fn.linkage = 'internal';
    fn.attributes.inline = 'always';
    return { name: fn.name, type: definition.type };
  }

  /** One object for all assembly of the same text and constraints, since the optimiser compares them by identity. */
  sharedAssembly(assembly: InlineAssembly): InlineAssembly {
    const key = JSON.stringify(assembly);
    if (!this.assemblies.has(key)) this.assemblies.set(key, assembly);
    return this.assemblies.get(key) ?? assembly;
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

  /** A symbol such as `count.1`, which cannot clash with a C identifier. */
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
    if (entity.isOnlyForInlining && entity.traits.hasGnuInline) return false;
    const definition = this.postponed.get(entity);
    if (definition) this.defineFunction(definition);
    return true;
  }

  /** Sets linkage and attributes. This waits for the end of the file, since later declarations may add to them. */
  private describeFunction(entity: Entity, fn: IrFunction): void {
    const { inline, isInline, naked, used, constructorPriority, destructorPriority } = entity.traits;
    Object.assign(fn.attributes, {
      alignment: entity.alignment || undefined,
      inline: inline ?? (!this.unit.options.inlines ? 'never' : isInline ? 'hint' : undefined),
      naked,
      used,
      constructorPriority,
      destructorPriority,
    });
    fn.exportName = entity.traits.exportName;
    // An inline definition is this file's own copy, unless its address must equal the one that other files see.
    fn.linkage = entity.isOnlyForInlining ? (this.escaped.has(entity) ? 'weak' : 'internal') : linkageOf(entity);
    Object.assign(fn, symbolAttributes(this.unit.options, entity, fn.linkage, true));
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
      const symbol = module.symbols.get(name);
      if (symbol?.kind !== 'import') return;
      Object.assign(symbol, symbolAttributes(this.unit.options, entity, symbol.linkage, false));
      if (signature && !symbol.from) symbol.unchecked = true;
      if (signature) symbol.source = this.declarations?.of(entity);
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
        ...symbolAttributes(this.unit.options, entity, linkageOf(entity), true),
      });
    }
  }

  private defineObject(entity: Entity, name: string): void {
    const { type, initializer, position } = entity;
    if (!this.isFree(name, entity)) return;
    this.checkSize(entity);
    const image = initializer && this.imageOf(initializer, position);
    const extent = initializer ? extentOf(initializer, this.types.layout.unitBits) : 0;
    const isMerged =
      !initializer && (entity.traits.isCommon ?? this.unit.options.mergesTentative) && entity.linkage === 'external';
    this.module.define({
      kind: 'global',
      name,
      linkage: isMerged ? 'weak' : linkageOf(entity),
      // A flexible array member's initialiser makes the object larger than its type.
      type: extent > sizeOf(type) ? this.dataTypes.units(extent) : this.dataTypes.of(type),
      alignment: Math.max(entity.alignment, alignmentOf(type)),
      readOnly: isConst(type) && !isVolatile(type),
      used: entity.traits.used,
      initializer: image,
      origin: this.positionOf(position),
      source: this.declarations?.of(entity),
      ...symbolAttributes(this.unit.options, entity, linkageOf(entity), true),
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
