// Gives each function a method. Gives an address to each global, and to each function whose address is taken.
import {
  alignUp,
  compileError,
  forEachReference,
  type Global,
  type IrFunction,
  type Module,
  type ModuleSymbol,
  Op,
  placeObjects,
  requireDefinitions,
  sizeOf,
  type Value,
} from '@callframe/ir';
import { parseMethodType } from '@callframe/isa-jvm';
import { methodDescriptorOf } from '../convention.ts';
import type { JavaImports } from '../imports/imports.ts';
import { layout } from '../machine-model.ts';
import type { MethodReference } from '../routine/routine.ts';
import { ADDRESS_LIMIT, FIRST_ADDRESS, STACK_ALIGNMENT, STACK_SIZE } from '../runtime/memory.ts';
import type { Runtime } from '../runtime/runtime.ts';

/** A function that can be called through a pointer. */
export interface Callee {
  readonly address: number;
  readonly method: MethodReference;
}

export class Symbols {
  /** By descriptor. Those of one descriptor have consecutive addresses. */
  readonly callees = new Map<string, Callee[]>();
  /** By the descriptor of the call, the method that makes it through a pointer. */
  readonly dispatchers = new Map<string, MethodReference>();
  /** The first address beyond the globals. */
  readonly dataEnd: number;
  private readonly methods = new Map<string, MethodReference>();
  private readonly addresses = new Map<string, number>();
  private readonly methodNames = new Set<string>();

  constructor(
    private readonly module: Module,
    readonly runtime: Runtime,
    private readonly imports: JavaImports,
  ) {
    const visibleFirst = module.functions.sort(
      (a, b) => Number(a.linkage === 'internal') - Number(b.linkage === 'internal'),
    );
    for (const { name, signature } of visibleFirst) {
      const descriptor = methodDescriptorOf(signature);
      this.methods.set(name, this.newMethod(methodName(name, descriptor), descriptor));
    }
    this.dataEnd = this.placeGlobals(module.globals);
    this.numberCallees(this.resolveReferences());
  }

  /** A new method called `stem`, with a numeric suffix if that name is taken. */
  newMethod(stem: string, descriptor: string): MethodReference {
    let name = stem;
    for (let suffix = 1; this.methodNames.has(name); suffix++) name = `${stem}$${suffix}`;
    this.methodNames.add(name);
    return { owner: this.runtime.className, name, descriptor };
  }

  /** Gives the name back, unless no method can have it or another function's method does. */
  checkExportName(fn: IrFunction, name: string): string {
    const own = this.methodOf(fn.name);
    const isTaken = this.module.functions.some(
      (other) => other !== fn && (other.exportName === name || (other.name === name && other.linkage !== 'internal')),
    );
    if (!isTaken && own && methodName(name, own.descriptor) === name) return name;
    const reason = isTaken ? 'another function has that name' : 'a Java method cannot have that name here';
    throw compileError('bad-export', `'${fn.name}' cannot be exported as '${name}': ${reason}`, fn.origin);
  }

  methodOf(name: string): MethodReference | undefined {
    return this.methods.get(this.module.resolve(name));
  }

  /** Null for a weak import that nothing defines. */
  addressOf(name: string): number {
    return this.addresses.get(this.module.resolve(name)) ?? 0;
  }

  /** The method that makes indirect calls of this descriptor. It takes the call's arguments and then the pointer. */
  dispatcherFor(descriptor: string): MethodReference {
    const { parameters, result } = parseMethodType(descriptor);
    const dispatcher =
      this.dispatchers.get(descriptor) ??
      this.newMethod(`$call${parameters.join('')}_${result}`, `(${parameters.join('')}I)${result}`);
    this.dispatchers.set(descriptor, dispatcher);
    return dispatcher;
  }

  /** Initialised globals come first, so that their data is contiguous. Gives the end address. */
  private placeGlobals(globals: readonly Global[]): number {
    const sorted = globals.toSorted((a, b) => Number(!a.initializer) - Number(!b.initializer));
    const { offsets, end } = placeObjects(layout, sorted, FIRST_ADDRESS);
    for (const [global, address] of offsets) {
      this.addresses.set(global.name, address);
      if (address + sizeOf(layout, global.type) + 2 * STACK_SIZE > ADDRESS_LIMIT) {
        const message = `'${global.name}' does not fit: on the JVM all of a program's memory is one array of under 2 GiB`;
        throw compileError('data-too-large', message, global.origin);
      }
    }
    return alignUp(end, STACK_ALIGNMENT);
  }

  /** Finds the imports in Java, refuses other undefined names, and gives the functions that need an address. */
  private resolveReferences(): Set<string> {
    const pointedTo = new Set<string>();
    for (const symbol of this.module.symbols.values()) {
      if (symbol.kind === 'alias') continue;
      forEachReference(symbol, (reference, user) => {
        const name = this.module.resolve(reference);
        const target = this.module.symbols.get(name);
        if (target?.kind === 'import' && !this.methods.has(name)) {
          const usedAt = symbol.kind === 'function' && user ? symbol.position(user) : undefined;
          const origin = 'origin' in symbol ? symbol.origin : undefined;
          const supplied = this.imports.resolve(name, this.newMethod.bind(this), usedAt ?? origin);
          if (supplied) this.methods.set(name, supplied);
        }
        if (this.methods.has(name) && !this.isDirectCall(symbol, user, reference)) pointedTo.add(name);
      });
    }
    requireDefinitions(this.module, (name) => this.methods.has(name));
    return pointedTo;
  }

  private isDirectCall(fn: ModuleSymbol, user: Value | undefined, name: string): boolean {
    if (fn.kind !== 'function' || !user || fn.op(user) !== Op.Call) return false;
    if (fn.operands(user).lastIndexOf(fn.symbol(name)) !== 0) return false;
    return methodDescriptorOf(fn.detail<Op.Call>(user)) === this.methodOf(name)?.descriptor;
  }

  private numberCallees(names: ReadonlySet<string>): void {
    const named = [...this.methods].filter(([name]) => names.has(name));
    named.sort(([, a], [, b]) => Number(a.descriptor > b.descriptor) - Number(a.descriptor < b.descriptor));
    for (const [index, [name, method]] of named.entries()) {
      const group = this.callees.get(method.descriptor) ?? [];
      group.push({ address: ADDRESS_LIMIT + index, method });
      this.callees.set(method.descriptor, group);
      this.addresses.set(name, ADDRESS_LIMIT + index);
    }
  }
}

/** The runtime has `run()V` and the names that start with `$`, and the JVM forbids a few characters. */
function methodName(name: string, descriptor: string): string {
  const legal = name.replace(/[.;[/<>()]/g, '$');
  if (legal === 'run' && descriptor === '()V') return 'run$';
  return legal === '' || legal[0] === '$' ? `_${legal}` : legal;
}
