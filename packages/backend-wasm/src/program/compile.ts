import { type Artifact, type CompileOptions, contentOf, legalize, type Module, signatureOf } from '@callframe/ir';
import { type DataSegment, type Export, encodeModule } from '@callframe/isa-wasm';
import { compileFunction } from '../function/compile.ts';
import { capabilities, layout } from '../machine-model.ts';
import {
  FIRST_FUNCTION,
  PAGE,
  Register,
  STACK_POINTER_EXPORT,
  STACK_TOP,
  WASI_MODULE,
  WASI_PREFIX,
} from './memory-map.ts';
import { defineInitialize, defineStart } from './startup.ts';
import { Symbols } from './symbols.ts';

/** Across a longer run of zeros, the data goes on in a new segment. */
const LONGEST_GAP = 256;

export function compile(module: Module, options: CompileOptions = {}): Artifact {
  const { entry = 'main', initializer } = options;
  const exported = new Map(
    module.functions.filter(({ linkage }) => linkage !== 'internal').map(({ name }) => [name, name]),
  );
  for (const reserved of ['memory', STACK_POINTER_EXPORT]) exported.delete(reserved);
  if (initializer) exported.set('_initialize', defineInitialize(module, initializer));
  else if (!options.isLibrary) exported.set('_start', defineStart(module, entry));
  legalize(module, { layout, capabilities });

  const symbols = new Symbols(module);
  const { functionNames } = symbols;
  const compiled = module.functions.map((fn) => compileFunction(fn, symbols));
  const imports = symbols.imports.map(({ name, signature = signatureOf([]) }) => ({
    kind: 'function' as const,
    module: WASI_MODULE,
    name: name.slice(WASI_PREFIX.length),
    type: symbols.typeOf(signature),
  }));
  const exports: Export[] = [
    { name: 'memory', kind: 'memory', index: 0 },
    { name: STACK_POINTER_EXPORT, kind: 'global', index: Register.StackPointer },
    ...[...exported].map(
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
      globals: [STACK_TOP, 0, 0],
      exports,
      data: dataOf(module, symbols),
      names: functionNames,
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
