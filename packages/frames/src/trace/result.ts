import { bitsOf, type FrameSlot, isScalar, type Place, type Signature, type SourceType, Type } from '@callframe/ir';
import type { ActiveFrame } from '@callframe/machine';
import { registersIn, registersOf } from '../infer/convention.ts';
import type { FunctionTable } from '../program.ts';
import { isUnoptimised, signatureOf } from '../stack/debugged.ts';
import { placeInRegister } from '../stack/inferred.ts';
import { inSequence, type Piece, placeVariable } from '../stack/layout.ts';
import { valueOfCell } from '../values/cells.ts';
import { formatValue } from '../values/scalars.ts';
import { SourceValue } from '../values/source.ts';
import { bare } from '../values/types.ts';
import { LONGEST_TEXT, type Value, type ValueView, viewValue } from '../values/value.ts';

/** What a call gives back. `text` is the value, and `place` completes a sentence on it: `in eax`. */
export type Outcome =
  | {
      readonly kind: 'value' | 'inferred' | 'stored';
      readonly text: string;
      readonly place: string;
      readonly value?: ValueView;
    }
  /** `dummy` is a word that only the machine requires. `unused` means that no caller was seen to take anything. */
  | { readonly kind: 'none' | 'dummy' | 'unused' | 'unknown' };

/** What the source says of a function's result. */
interface Declared {
  readonly signature?: Signature;
  readonly resultType?: SourceType;
}

/** Reads the result of a call that is about to return. `address` is the one that it was given for an aggregate result. */
export function outcomeOf(
  functions: FunctionTable,
  [entry, caller]: readonly ActiveFrame[],
  address: number | undefined,
): Outcome {
  const { machine, program } = functions;
  const { calls, stack } = machine;
  const declared = declarationOf(functions, entry, caller);
  const { signature, resultType } = declared;
  if (address !== undefined && resultType)
    return found('stored', new SourceValue(functions, 'result', resultType, { address }), '');
  if (address !== undefined) return { kind: 'stored', text: '', place: '' };
  if (signature && !signature.result) return { kind: calls?.kind === 'operand-stack' ? 'dummy' : 'none' };
  const described = functions.describe(entry.function)?.result;

  if (calls?.kind === 'managed') {
    const top = machine.frames(1)[0].cells?.[calls.operandArea].findLast(({ type }) => type !== undefined);
    if (!top || !machine.instructionAt(machine.programCounter)?.pops) return { kind: 'none' };
    const value = resultType
      ? new SourceValue(functions, 'result', resultType, { bits: top.value })
      : valueOfCell(top, 'result');
    return found('value', value, 'on top of its stack');
  }
  if (calls?.kind === 'operand-stack' && stack) {
    const pieces = described ?? [
      { place: { kind: 'memory', base: stack.pointer, offset: -stack.wordSize }, size: stack.wordSize },
    ];
    const rest = pieces
      .slice(1)
      .flatMap(({ place }) => (place.kind === 'indexed' ? `${place.area}[${place.index}]` : []));
    return fromPieces(
      functions,
      declared,
      pieces,
      `on top of its stack${rest.length > 0 ? `, with its upper part in ${rest.join(', ')}` : ''}`,
    );
  }
  if (!calls) return { kind: 'unknown' };

  const owner = functions.observed.shapes.get(entry.address)?.owner;
  const pieces = described ?? (signature && program.backend.locate(signature).result?.pieces);
  const names = registersIn(pieces);
  // An optimiser may drop a result that nobody uses, and DWARF does not say so.
  const isDoubtful =
    !described && program.debug && functions.debuggedAt(entry) && !isUnoptimised(program.debug, entry.address);
  if (pieces?.length === 0) return { kind: 'none' };
  if (pieces && (!isDoubtful || names.some((name) => owner?.results.has(name))))
    return fromPieces(functions, declared, pieces, `in ${names.join(' and ')}`);
  const used = registersOf(program.backend)
    .results.find(([first]) => owner?.results.has(first))
    ?.filter((name) => owner?.results.has(name));
  if (!used) return { kind: owner ? 'unused' : 'unknown' };
  const texts = used
    .flatMap((name) => placeInRegister(functions, { role: 'local' }, name))
    .map(
      ({ variable, bits = 0n, size }) =>
        variable?.text(LONGEST_TEXT) ?? formatValue(bits, undefined, size, program.backend.layout.unitBits),
    );
  return { kind: 'inferred', text: texts.join(' and '), place: `in ${used.join(' and ')}` };
}

export function declarationOf(functions: FunctionTable, entry: ActiveFrame, caller: ActiveFrame | undefined): Declared {
  const description = functions.describe(entry.function);
  if (description?.slots.length) return description;
  const resultOf = (type: SourceType | undefined): SourceType | undefined =>
    type?.kind === 'function' ? type.result : undefined;
  const fn = functions.debuggedAt(entry);
  if (fn) return { signature: signatureOf(fn, functions), resultType: resultOf(fn.type) };
  const site = caller && functions.siteOf(caller, entry);
  return { signature: site?.signature, resultType: resultOf(bare(site?.type)) };
}

function found(kind: 'value' | 'stored', value: Value, place: string): Outcome {
  const view = viewValue(value, '');
  return { kind, text: view.text, place, value: view };
}

function fromPieces(
  functions: FunctionTable,
  { signature, resultType }: Declared,
  places: readonly Omit<FrameSlot, 'role'>[],
  where: string,
): Outcome {
  const { machine, program } = functions;
  const { unitBits } = program.backend.layout;
  const registers = new Map(machine.registers().map((register) => [register.name, register]));
  const pieceAt = (place: Place, size: number): Piece => {
    if (place.kind === 'register') return { bits: registers.get(registersIn([{ place }])[0])?.value, size };
    return {
      address: place.kind === 'indexed' ? place.index : Number(registers.get(place.base)?.value) + place.offset,
      size,
    };
  };
  const pieces = places.map(({ place, size }) => pieceAt(place, size));
  const declared = signature?.result?.type;
  const type =
    declared === undefined
      ? (places[0].type ?? (machine.calls?.kind === 'processor' ? undefined : Type.I16))
      : isScalar(declared)
        ? declared
        : undefined;
  const shown = (variable: Parameters<typeof placeVariable>[1], own: readonly Piece[]): Outcome => {
    const [slot] = placeVariable(
      functions,
      { name: 'result', ...variable },
      inSequence(own, machine.stack?.wordSize ?? 1),
    );
    if (slot.variable) return found('value', slot.variable, where);
    return {
      kind: 'value',
      text: own.map(({ bits = 0n, size }) => formatValue(bits, undefined, size, unitBits)).join(' and '),
      place: where,
    };
  };
  if (signature?.furtherResults?.length) return shown({ role: 'local' }, pieces);
  // A register as wide as an `f80` holds any float in that format.
  if (pieces.length === 1 && registers.get(registersIn(places)[0])?.bits === bitsOf(Type.F80))
    return shown({ role: 'local', type: Type.F80 }, [{ ...pieces[0], size: bitsOf(Type.F80) / unitBits }]);
  return shown(
    { role: 'local', type: resultType && type === Type.Ptr ? undefined : type, sourceType: resultType },
    pieces,
  );
}
