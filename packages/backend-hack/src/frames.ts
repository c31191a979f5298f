import {
  type FrameDescription,
  type FrameSlot,
  type GlobalDescription,
  isScalar,
  type Module,
  type Place,
  type SourceDeclaration,
  signatureOf,
  Type,
} from '@callframe/ir';
import { Address, type VmCommand, type VmFile } from '@callframe/isa-hack';
import type { Allocation } from './allocate/allocate.ts';
import type { PlacedFunction } from './assembly/image.ts';
import { RESULT_WORDS } from './lower/runtime.ts';
import { FRAME_SIZE, SAVED_POINTERS } from './translate/standard-frames.ts';
import { type Expression, type Home, splitOffset } from './trees/expressions.ts';

const FRAME_POINTER = 'frame';

/** A function's name in the IR, and its frame. */
export interface NamedFrame extends Pick<FrameDescription, 'slots' | 'result' | 'signature' | 'resultType'> {
  readonly name: string;
}

function placeOf({ pointer, offset }: Home): Place {
  if (pointer === undefined) return { kind: 'indexed', area: 'RAM', index: offset };
  return { kind: 'memory', base: pointer === Address.lcl ? 'LCL' : 'ARG', offset };
}

/** The five words that `call` saves. */
function savedWords(): FrameSlot[] {
  const at = (index: number): Place => placeOf({ pointer: Address.lcl, offset: index - FRAME_SIZE });
  const pointers = SAVED_POINTERS.map(
    (name, index): FrameSlot => ({ role: 'saved-register', name, place: at(index + 1), size: 1 }),
  );
  return [{ role: 'return-address', place: at(0), size: 1 }, ...pointers];
}

/** The frame of a function of which only the VM code is known. */
export function standardSlots(
  { locals, variables, made }: VmCommand & { kind: 'function' },
  passed: number,
): FrameSlot[] {
  const words = (
    role: 'argument' | 'local',
    length: number,
    declared: readonly SourceDeclaration[] = [],
  ): FrameSlot[] =>
    Array.from({ length }, (_, offset) => {
      const place = placeOf({ pointer: role === 'local' ? Address.lcl : Address.arg, offset });
      const { name = `${role} ${offset}`, type: sourceType } = declared[offset] ?? {};
      return { role, name, place, size: 1, type: Type.I16, sourceType };
    });
  const inThis = { role: 'local', place: { kind: 'register', register: 'THIS' }, size: 1, type: Type.I16 } as const;
  return [
    ...words('argument', variables?.arguments.length ?? passed, variables?.arguments),
    ...savedWords(),
    ...words('local', locals, variables?.locals),
    ...(made ? [{ ...inThis, name: made.name, sourceType: made.type }] : []),
  ];
}

/** What a function of VM code takes and gives, if the source that it was compiled from is known. */
export function declaredTypes({
  source,
}: VmCommand & { kind: 'function' }): Pick<NamedFrame, 'signature' | 'resultType'> {
  if (source?.type?.kind !== 'function') return {};
  const { parameters, result } = source.type;
  return {
    signature: signatureOf(
      parameters.map(() => Type.I16),
      result ? Type.I16 : Type.Void,
    ),
    resultType: result,
  };
}

/** The statics that VM code uses, under the source's names where those are known. */
export function describeStatics({ className, commands, statics }: VmFile): GlobalDescription[] {
  const used = commands.flatMap((each) => ('segment' in each && each.segment === 'static' ? [each] : []));
  const ranges = new Map(used.map(({ index, range }) => [index, range]));
  return [...ranges]
    .sort(([a], [b]) => a - b)
    .map(([index, range]) => {
      const symbol = `${className}.${index}`;
      const { name = symbol, type, position = range } = statics?.[index] ?? {};
      return { name, symbol, type, position };
    });
}

/**
 * The frame of a function compiled from IR. An object on the software stack lies at an offset from the slot `frame`.
 */
export function compiledSlots(module: Module, allocation: Allocation): FrameSlot[] {
  const { procedure, returnAddress, locals } = allocation;
  const slots = argumentSlots(module, allocation);
  if (returnAddress) slots.push({ role: 'return-address', place: placeOf(returnAddress.home), size: 1 });
  else slots.push(...savedWords());
  const described = new Set<number>();
  const describeWords = (slot: Omit<FrameSlot, 'place'>, home: Home): void => {
    for (let word = 0; word < slot.size && home.pointer === Address.lcl; word++) described.add(home.offset + word);
    slots.push({ ...slot, place: placeOf(home) });
  };
  const placeOfObject = (address: Expression): Place => {
    const [base, offset] = splitOffset(address);
    if (base.kind !== 'variable') return placeOf({ offset: base.kind === 'constant' ? base.value : 0 });
    const isNew = !slots.some(({ role, name }) => role === 'spill' && name === FRAME_POINTER);
    if (isNew) describeWords({ role: 'spill', name: FRAME_POINTER, size: 1 }, base.home);
    return { kind: 'memory', base: FRAME_POINTER, offset };
  };
  for (const { name, type, size, place } of procedure.sourceVariables) {
    if ('address' in place) {
      const where = placeOfObject(place.address);
      slots.push({ role: name === undefined ? 'spill' : 'local', name, type, size, place: where });
    } else if (procedure.pinned.has(place.words[0]) && !procedure.parameters.includes(place.words[0])) {
      describeWords({ role: 'local', name, type, size }, place.words[0].home);
    }
  }
  for (let offset = 0; offset < locals; offset++) {
    if (!described.has(offset)) describeWords({ role: 'spill', size: 1 }, { pointer: Address.lcl, offset });
  }
  return slots;
}

/** A result of several words leaves only its lowest on the stack. */
export function compiledResult(module: Module, name: string): FrameDescription['result'] {
  const { result } = module.signatureOf(name) ?? {};
  const upper = RESULT_WORDS.slice(0, result ? module.partsOf(result.type).length - 1 : 0);
  if (upper.length === 0) return undefined;
  const top: Place = { kind: 'memory', base: 'SP', offset: -1 };
  return [top, ...upper.map(({ home }) => placeOf(home))].map((place) => ({ place, size: 1 }));
}

/** The words of an argument make one slot where they lie side by side. */
function argumentSlots(module: Module, { procedure }: Allocation): FrameSlot[] {
  const homes = procedure.parameters.map(({ home }) => home);
  const word = (home: Home, name?: string): FrameSlot => ({ role: 'argument', name, place: placeOf(home), size: 1 });
  const slots = (module.signatureOf(procedure.name)?.parameters ?? []).flatMap(({ name, type }): FrameSlot[] => {
    const own = homes.splice(0, module.partsOf(type).length);
    if (own.length === 0 || own.some(({ offset }, index) => offset !== own[0].offset + index)) {
      return own.map((home, index) => word(home, name && `${name}.${index}`));
    }
    return [{ ...word(own[0], name), size: own.length, type: isScalar(type) ? type : undefined }];
  });
  return [...slots, ...homes.map((home) => word(home))];
}

export function describeFrame(
  { name, ...frame }: NamedFrame,
  { name: symbol, bodyOffset, lines }: Omit<PlacedFunction, 'address' | 'size'>,
): FrameDescription {
  return {
    ...frame,
    function: name,
    symbol,
    bodyOffset,
    lines: lines.map(({ offset, range }) => ({ offset, position: range })),
  };
}
