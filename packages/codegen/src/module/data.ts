// Everything in a module that is not code.
import {
  alignmentOf,
  compileError,
  type Global,
  type Image,
  isScalar,
  type Module,
  Op,
  sizeOf,
  type Value,
} from '@callframe/ir';
import { addressOf, immediate, type Stream } from '@callframe/object';
import type { RegisterMachine } from '../machine.ts';
import { BINDINGS, hasAddresses, type Output } from './output.ts';

/** The priority of a constructor that states none. */
const LAST_PRIORITY = 65535;
const LARGEST_GLOBAL = 2 ** 31 - 1;
/** A variable of at least this size is aligned to it, so that wide moves never straddle two cache lines. */
const WIDE_MOVE = 16;

/** Read-only bits that code loads, such as a float. Its label follows from them, so equal constants are merged. */
export interface PooledConstant {
  readonly label: string;
  readonly bits: bigint;
  readonly size: number;
}

/** Writes each constant aligned to its size, which is a power of two. */
export function writeConstants(stream: Stream, constants: Iterable<PooledConstant>): void {
  let currentSize = 0;
  for (const { label, bits, size } of [...constants].sort((a, b) => a.size - b.size)) {
    if (size !== currentSize) {
      currentSize = size;
      stream.section(`.rodata.constants${size}`);
      stream.align(size);
    }
    stream.label(label);
    for (let offset = 0; offset < size; offset += 8)
      stream.data(Math.min(size, 8), immediate(BigInt.asUintN(64, bits >> BigInt(8 * offset))));
  }
}

function writeImage(stream: Stream, { units, relocations }: Image, size: number): void {
  const { wordSize } = stream.processor;
  let written = 0;
  const writeUpTo = (offset: number): void => {
    const known = Math.max(written, Math.min(offset, units.length));
    if (known > written) stream.bytes((units as Uint8Array).subarray(written, known));
    stream.zeros(offset - known);
    written = offset;
  };
  for (const { offset, symbol, addend } of relocations) {
    writeUpTo(offset);
    stream.data(wordSize, addressOf(symbol, addend));
    written += wordSize;
  }
  writeUpTo(size);
}

function alignmentOfGlobal({ layout, arrayAlignment = 1 }: RegisterMachine, global: Global, size: number): number {
  const { type, readOnly, linkage, origin, section } = global;
  const own = global.alignment ?? alignmentOf(layout, type);
  const isPrivateConstant = readOnly && linkage === 'internal';
  // A constant that the source does not declare is a literal, which is no variable.
  if (isScalar(type) || (isPrivateConstant && !origin)) return own;
  const required = type.kind === 'array' && size >= arrayAlignment ? arrayAlignment : 1;
  // Programs walk a section that they name as one array, so nothing there is padded for speed alone.
  const preferred = size >= WIDE_MOVE && !isPrivateConstant && section === undefined ? WIDE_MOVE : 1;
  return Math.max(own, required, preferred);
}

function writeGlobal(output: Output, global: Global): void {
  const { stream } = output;
  const { machine, threadLocals } = output.unit;
  const { name, type, readOnly, initializer } = global;
  const image = initializer?.kind === 'image' ? initializer : undefined;
  const size = Math.max(sizeOf(machine.layout, type), image?.units.length ?? 0);
  if (size > LARGEST_GLOBAL)
    throw compileError('global-too-large', `'${name}' takes ${size} bytes; the limit is 2 GiB`, global.origin);
  const isZero = !hasAddresses(global) && (image?.units.every((byte) => byte === 0) ?? true);
  const unknown = image?.relocations.find(({ symbol }) => threadLocals.has(symbol))?.symbol;
  if (unknown !== undefined) {
    const message = `'${name}' cannot start as the address of '${unknown}', which differs from thread to thread`;
    throw compileError('invalid-initializer', message, global.origin);
  }
  if (global.threadLocal) output.enterSection(isZero ? '.tbss' : '.tdata', global);
  else if (readOnly) output.enterSection(hasAddresses(global) ? '.data.rel.ro' : '.rodata', global);
  else output.enterSection(isZero ? '.bss' : '.data', global);
  stream.align(alignmentOfGlobal(machine, global, size));
  output.define(global, global.threadLocal ? 'thread-local' : 'object');
  if (image && !isZero) writeImage(stream, image, size);
  // An empty variable still gets an address of its own, unless it marks a place in a named section.
  else stream.zeros(global.section === undefined ? Math.max(size, 1) : size);
  stream.endSymbol(name, size);
}

/** Adds a function to the list of constructors or of destructors, if it has a priority there. */
function listFunction(stream: Stream, list: string, name: string, priority: number | undefined): void {
  if (priority === undefined) return;
  const { wordSize } = stream.processor;
  stream.section(priority >= LAST_PRIORITY ? list : `${list}.${String(priority).padStart(5, '0')}`);
  stream.align(wordSize);
  stream.data(wordSize, addressOf(name));
}

/** The symbols that the module's code and data refer to. */
function findReferences(module: Module): Set<string> {
  const references = new Set<string>();
  for (const { initializer } of module.globals)
    if (initializer?.kind === 'image') for (const { symbol } of initializer.relocations) references.add(symbol);
  for (const fn of module.functions) {
    const note = (operand: Value): void => {
      if (fn.op(operand) === Op.Symbol) references.add(fn.detail<Op.Symbol>(operand));
    };
    for (const block of fn.blocks) {
      for (let user = block.first; user; user = fn.next(user)) fn.operands(user).forEach(note);
      for (const edge of block.successors) edge.arguments.forEach(note);
    }
  }
  return references;
}

/** Writes the module's globals, aliases and lists of constructors, and declares its imports. */
export function writeData(output: Output): void {
  const { stream } = output;
  const { module } = output.unit;
  let references: ReadonlySet<string> | undefined;
  for (const symbol of module.symbols.values()) {
    const { name, linkage, visibility } = symbol;
    switch (symbol.kind) {
      case 'global':
        writeGlobal(output, symbol);
        break;
      case 'function':
        listFunction(stream, '.init_array', name, symbol.attributes.constructorPriority);
        listFunction(stream, '.fini_array', name, symbol.attributes.destructorPriority);
        break;
      case 'alias':
        if (linkage !== 'internal') stream.declare(name, { binding: BINDINGS[linkage], visibility });
        stream.alias(name, addressOf(symbol.target));
        break;
      case 'import':
        if (linkage === 'weak') stream.declare(name, { binding: 'weak' });
        if (!visibility && !symbol.threadLocal) break;
        // GNU ld refuses a hidden symbol that is not defined, even if nothing uses it.
        references ??= findReferences(module);
        if (!references.has(name)) break;
        stream.declare(name, {
          binding: BINDINGS[linkage],
          visibility,
          type: symbol.threadLocal ? 'thread-local' : undefined,
        });
    }
  }
}
