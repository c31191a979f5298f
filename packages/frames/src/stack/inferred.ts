// The frame of a function that nothing describes, from what it was seen to do.
import { Type } from '@callframe/ir';
import { registersOf } from '../infer/convention.ts';
import { type ObservedCall, type Push, pushesOf, type Shape } from '../infer/observations.ts';
import type { FunctionTable } from '../program.ts';
import { startOf } from './anchors.ts';
import { argumentsAtSite } from './arguments.ts';
import {
  type FrameContext,
  type FrameLayout,
  type Gap,
  type PlacedSlot,
  placeVariable,
  type Variable,
} from './layout.ts';

export function observedCall({ functions: { observed }, frame, caller }: FrameContext): ObservedCall | undefined {
  const shape = observed.shapes.get(frame.address);
  return shape && observed.callFrom(caller?.address, shape.owner);
}

export function inferredLayout(context: FrameContext): FrameLayout {
  const { machine, functions, frame, stackPointer, isInnermost } = context;
  const shape = functions.observed.shapes.get(frame.address);
  const entry = startOf(frame) ?? stackPointer;
  const passed = argumentsAtSite(context) ?? inferredArguments(context, shape, entry);
  if (!shape) return { slots: passed, gapAt: () => ({ role: 'unknown' }) };

  const { locals, used, outgoing, isLeaf } = shape.owner;
  const { wordSize = 1 } = machine.stack ?? {};
  const { linkRegister, redZone = 0 } = machine.calls?.kind === 'processor' ? machine.calls : {};
  const onlyReserves = ({ isEarly, register = '', offset }: Push): boolean =>
    isEarly === true && !observedCall(context)?.registers.has(register) && !outgoing.has(offset);
  const pushes = [...pushesOf(shape)]
    .filter((push) => !onlyReserves(push))
    .map(({ offset, size, register, isSave }): PlacedSlot => {
      const place = { address: entry + offset, size };
      if (isSave)
        return register === linkRegister
          ? { ...place, role: 'return-address' }
          : { ...place, role: 'saved-register', name: register };
      return outgoing.has(offset)
        ? { ...place, role: 'outgoing', isInferred: true }
        : { ...place, role: 'spill', name: `pushed ${register ?? 'value'}` };
    });
  const usesRedZone = isInnermost && isLeaf && (shape.framePointer !== undefined || !shape.isEntering);
  const variables = [...locals]
    .filter(([offset]) => entry + offset >= stackPointer - (usesRedZone ? redZone : 0) && !outgoing.has(offset))
    .map(([offset, size]): PlacedSlot => ({ role: 'local', address: entry + offset, size, isInferred: true }));
  const gapAt = (address: number, size = 1): Gap => {
    if (outgoing.has(Math.floor((address - entry) / wordSize) * wordSize))
      return { role: 'outgoing', isInferred: true };
    const isUsed = [...new Array(size).keys()].some((unit) => used.has(address - entry + unit));
    return { role: isUsed ? 'local' : 'unused', isInferred: true };
  };
  const framePointer = shape.framePointer === undefined ? undefined : entry + shape.framePointer;
  return { slots: [...passed, ...pushes, ...variables], gapAt, framePointer };
}

function inferredArguments(context: FrameContext, shape: Shape | undefined, entry: number): PlacedSlot[] {
  const { functions, registers, isInnermost } = context;
  const call = observedCall(context);
  if (!call) return [];
  const order = [...registersOf(functions.program.backend).arguments, ...registers.keys()];
  const names = isInnermost && shape?.isEntering ? [...new Set(order)].filter((name) => call.registers.has(name)) : [];
  const onStack = [...call.stack].sort(([first], [second]) => first - second);
  return [
    ...names.flatMap((name) => placeInRegister(functions, { role: 'argument' }, name)),
    ...onStack.map(([offset, size]): PlacedSlot => ({ role: 'argument', address: entry + offset, size })),
  ].map((slot) => ({ ...slot, isInferred: true }));
}

/**
 * A value of which only the register is known. A `double` whose upper half is zero would be tiny, so such bits are read
 * as a `float`. Other bits that would make a tiny `double` are more likely a vector of integers, and get no type.
 */
export function placeInRegister(functions: FunctionTable, variable: Variable, name: string): PlacedSlot[] {
  const { backend } = functions.program;
  const { value = 0n, bits: width = 0 } =
    functions.machine.registers().find((register) => register.name === name) ?? {};
  const isSingle = BigInt.asUintN(64, value) >> 32n === 0n;
  const float = width === 80 ? Type.F80 : isSingle ? Type.F32 : Type.F64;
  const isTiny = float === Type.F64 && BigInt.asUintN(63, value) >> 52n === 0n && BigInt.asUintN(63, value) !== 0n;
  const type = registersOf(backend).floats.has(name) && !isTiny ? float : undefined;
  return placeVariable(functions, { ...variable, type }, [
    { place: name, bits: value, size: width / backend.layout.unitBits },
  ]);
}
