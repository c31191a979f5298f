import { type FrameDescription, type FrameSlot, type IrFunction, isScalar, sizeOf, Type } from '@callframe/ir';
import { layout } from '../machine-model.ts';
import type { EmittedCode } from '../routine/emit.ts';
import type { Routine } from '../routine/routine.ts';
import { widthOf } from '../routine/steps.ts';
import type { ShadowFrame } from '../select/statements.ts';

const TYPES = { I: Type.I32, J: Type.I64, F: Type.F32, D: Type.F64 };

/** The results of compiling one function, from which its frame is described. */
export interface CompiledFunction {
  readonly fn: IrFunction;
  readonly routine: Routine;
  readonly frame: ShadowFrame | undefined;
  readonly emitted: EmittedCode;
}

/** The locals, the operand stack and the shadow frame. `offsets` are the instructions' places in the class file. */
export function describeFrame(
  { fn, routine, frame, emitted }: CompiledFunction,
  symbol: string,
  maxStack: number,
  offsets: readonly number[],
): FrameDescription {
  const { locals, positions, code } = emitted;
  const slots = locals.list.map(({ slot, variable }): FrameSlot => {
    const isArgument = routine.parameters.includes(variable);
    return {
      role: isArgument ? 'argument' : variable.declared ? 'local' : 'spill',
      place: { kind: 'indexed', area: 'locals', index: slot },
      size: widthOf(variable.kind),
      name: variable.declared?.name,
      type: variable.declared?.type ?? TYPES[variable.kind],
    };
  });
  for (let index = 0; index < maxStack; index++) {
    slots.push({ role: 'operand', place: { kind: 'indexed', area: 'operands', index }, size: 1 });
  }
  const base = frame && locals.slots.get(frame.base);
  for (const [{ type, name }, offset] of frame && base !== undefined ? frame.offsets : []) {
    const place = { kind: 'memory', base: `local${base}`, offset } as const;
    slots.push({ role: 'local', place, size: sizeOf(layout, type), name, type: isScalar(type) ? type : undefined });
  }
  // The prologue ends by storing the shadow frame's address.
  const prologue = code.instructions.findIndex((each) => each.form === 'local' && each.slot === base) + 1;
  return {
    function: fn.name,
    symbol,
    slots,
    bodyOffset: offsets[prologue],
    lines: positions.map(({ index, position }) => ({ offset: offsets[index], position })),
  };
}
