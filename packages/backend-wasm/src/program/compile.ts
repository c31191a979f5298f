import type { Import } from '@callframe/ir';
import {
  type Artifact,
  type CompileOptions,
  compileError,
  contentOf,
  type IrFunction,
  legalize,
  type Module,
  ROOT_FRAMES,
  signatureOf,
} from '@callframe/ir';
import { type DataSegment, type Export, encodeModule } from '@callframe/isa-wasm';
import { compileFunction } from '../function/compile.ts';
import type { ModuleInterface } from '../library/interface.ts';
import { describeFunction, INTERFACE_SECTION } from '../library/interface.ts';
import { printTypings } from '../library/typings.ts';
import { capabilities, layout } from '../machine-model.ts';
import { FIRST_FUNCTION, PAGE, Register, STACK_POINTER_EXPORT, WASI_MODULE, WASI_PREFIX } from './memory-map.ts';
import { defineInitialize, defineStart } from './startup.ts';
import { Symbols } from './symbols.ts';

/** Across a longer run of zeros, the data goes on in a new segment. */
const LONGEST_GAP = 256;
const RESERVED = ['memory', STACK_POINTER_EXPORT, '_start', '_initialize'];

export function compile(module: Module, options: CompileOptions = {}): Artifact {
  const { entry = 'main', initializer } = options;
  const exported = exportsOf(module);
  const isLibrary = options.isLibrary || (!module.symbols.has(entry) && exported.size > 0);
  const shadowed = module.functions.find(
    ({ name, linkage, exportName }) => name === 'memory' && linkage === 'external' && !exportName,
  );
  if (isLibrary && shadowed)
    throw compileError(
      'duplicate-symbol',
      "a library exports its memory as 'memory'; give the function another export name",
      shadowed.origin,
    );
  const started = new Map<string, string>();
  if (initializer) started.set('_initialize', defineInitialize(module, initializer));
  else if (!isLibrary) started.set('_start', defineStart(module, entry));
  legalize(module, { layout, capabilities });

  const symbols = new Symbols(module);
  for (const [name, own] of exported) if (own === initializer) exported.delete(name);
  const rootFrames = module.symbols.has(ROOT_FRAMES) ? symbols.addressOf(ROOT_FRAMES) : undefined;
  const described = { ...interfaceOf(module, exported, symbols.imports), rootFrames };
  if (options.emit === 'dts') {
    return {
      kind: 'dts',
      files: [{ name: 'program.d.ts', bytes: new TextEncoder().encode(printTypings(described)) }],
      frames: [],
    };
  }
  const { functionNames } = symbols;
  const compiled = module.functions.map((fn) => compileFunction(fn, symbols));
  const imports = symbols.imports.map(({ name, from, signature = signatureOf([]) }) => ({
    kind: 'function' as const,
    ...(from ?? { module: WASI_MODULE, name: name.slice(WASI_PREFIX.length) }),
    type: symbols.typeOf(signature),
  }));
  const exports: Export[] = [
    { name: 'memory', kind: 'memory', index: 0 },
    { name: STACK_POINTER_EXPORT, kind: 'global', index: Register.StackPointer },
    ...[...exported, ...started].map(
      ([name, own]): Export => ({ name, kind: 'function', index: symbols.addressOf(own) - FIRST_FUNCTION }),
    ),
  ];
  const tags = compiled.some(({ jumpsLong }) => jumpsLong) ? [symbols.typeOf(signatureOf([]))] : [];
  const addresses: number[] = [];
  const bytes = encodeModule(
    {
      types: symbols.types,
      imports,
      functions: compiled.map(({ body }) => body),
      table: { minimum: FIRST_FUNCTION + functionNames.length },
      elements: { first: FIRST_FUNCTION, functions: [...functionNames.keys()] },
      memory: { minimum: Math.ceil(symbols.dataEnd / PAGE) },
      tags,
      globals: [symbols.stackTop, 0, 0],
      exports,
      data: dataOf(module, symbols),
      names: functionNames,
      custom: { [INTERFACE_SECTION]: new TextEncoder().encode(JSON.stringify(described)) },
    },
    addresses,
  );
  return {
    kind: 'exe',
    files: [{ name: 'program.wasm', bytes }],
    frames: compiled.map(({ frame }) => frame),
    symbols: compiled.map(({ frame, body }, index) => ({
      name: frame.symbol,
      address: addresses[index],
      size: body.size,
    })),
  };
}

/** By exported name, the function's name in the module. */
function exportsOf(module: Module): Map<string, string> {
  const exported = new Map<string, string>();
  for (const { name, linkage, visibility, exportName, origin } of module.functions) {
    if (exportName === undefined && (linkage === 'internal' || visibility === 'hidden' || RESERVED.includes(name)))
      continue;
    const outer = exportName ?? name;
    if (exported.has(outer) || RESERVED.includes(outer))
      throw compileError('duplicate-symbol', `the module already exports '${outer}'`, origin);
    exported.set(outer, name);
  }
  return exported;
}

function interfaceOf(
  module: Module,
  exported: ReadonlyMap<string, string>,
  imports: readonly Import[],
): ModuleInterface {
  return {
    exports: [...exported].map(([outer, name]) => {
      const { signature, source } = module.symbols.get(name) as IrFunction;
      return describeFunction(outer, signature, source);
    }),
    imports: imports.flatMap(({ from, signature, source }) =>
      from && signature ? [{ module: from.module, ...describeFunction(from.name, signature, source) }] : [],
    ),
  };
}

function dataOf(module: Module, symbols: Symbols): DataSegment[] {
  const segments: { address: number; bytes: number[] }[] = [];
  for (const global of module.globals) {
    const start = symbols.addressOf(global.name);
    for (const [offset, byte] of contentOf(layout, global, (name) => symbols.addressOf(name)).entries()) {
      if (byte === 0) continue;
      const last = segments.at(-1);
      const index = start + offset - (last?.address ?? 0);
      if (last && index < last.bytes.length + LONGEST_GAP) last.bytes[index] = byte;
      else segments.push({ address: start + offset, bytes: [byte] });
    }
  }
  return segments.map(({ address, bytes }) => ({ address, bytes: Uint8Array.from(bytes) }));
}
