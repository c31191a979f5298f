import { encodeModule, type ModuleFunction } from '@callframe/isa-wasm';
import type { RegionFunction } from './runtime.ts';
import { functionImport, memoryImport, regionType, Service, serviceTypes } from './services.ts';
import { fillGap, Reference, type Relocatable, type Translation } from './translation.ts';

/** What a new module is joined to. */
export interface Surroundings {
  readonly memory: WebAssembly.Memory;
  readonly services: readonly RegionFunction[];
  /** The function of an earlier module that starts at an address, if one does. */
  functionAt(address: number): RegionFunction | undefined;
  /** Gives the table's offset in memory. */
  storeSwitchTable(table: Uint8Array): number;
}

/** Makes one module of some translations, and gives their functions. A call of unknown code goes to the dispatcher. */
export function link(translations: readonly Translation[], surroundings: Surroundings): RegionFunction[] {
  const imported = [...surroundings.services];
  const positions = new Map(translations.map(({ root }, position) => [root, position]));
  const outside = new Map<number, number>();
  for (const { gaps } of translations) {
    for (let index = 0; index < gaps.length; index += 3) {
      const target = gaps[index + 2];
      if (gaps[index + 1] !== Reference.Region || positions.has(target) || outside.has(target)) continue;
      const callee = surroundings.functionAt(target);
      outside.set(target, callee ? imported.push(callee) - 1 : Service.Dispatch);
    }
  }

  const parts: Relocatable[] = [...translations];
  function resolve({ routines, switchTables }: Relocatable, kind: Reference, target: number): number {
    if (kind === Reference.SwitchTable) return surroundings.storeSwitchTable(switchTables[target]);
    if (kind === Reference.Region) return outside.get(target) ?? imported.length + (positions.get(target) ?? 0);
    const known = parts.indexOf(routines[target], translations.length);
    return imported.length + (known < 0 ? parts.push(routines[target]) - 1 : known);
  }
  const functions: ModuleFunction[] = [];
  // The loop also visits the routines that it adds.
  for (const part of parts) {
    const { type, code, hints, gaps } = part;
    for (let index = 0; index < gaps.length; index += 3)
      fillGap(code, gaps[index], resolve(part, gaps[index + 1], gaps[index + 2]));
    functions.push({ type, size: code.length, encode: () => code, encodeHints: () => hints });
  }

  const bytes = encodeModule({
    imports: [memoryImport, ...imported.map((_, index) => functionImport(serviceTypes[index] ?? regionType, index))],
    functions,
    exports: translations.map((_, index) => ({
      name: String(index),
      kind: 'function',
      index: imported.length + index,
    })),
  });
  const imports = Object.fromEntries([...imported.entries(), ['memory', surroundings.memory]]);
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), { imports });
  return translations.map((_, index) => exports[index] as RegionFunction);
}
