import { type CompileError, compileError } from '@callframe/ir/diagnostics';
import { fitsBytes, type Immediate, signedValue } from '@callframe/object';
import type { Memory, Mode, Operand } from '../instructions/instruction.ts';
import { Mnemonic } from '../instructions/mnemonic.ts';
import { isVectorRegister, Register, registerClass, registerName } from '../instructions/register.ts';
import { Accepts, Field, type Form, memoryKind, type OperandPattern } from './form.ts';
import { formsOf } from './forms.ts';

type Slot = Operand | undefined;

function kindOf(operand: Slot): number {
  if (operand === undefined) return Accepts.Nothing;
  if (typeof operand === 'number') return operand === Register.None ? 0 : 1 << registerClass(operand);
  if (operand.kind !== 'memory') return Accepts.Immediate;
  if (!isVectorRegister(operand.index)) return memoryKind(operand.size);
  return operand.index < Register.Ymm0 ? Accepts.XmmIndexed : Accepts.YmmIndexed;
}

function immediateFits({ field, size }: OperandPattern, operandSize: number, operand: Immediate): boolean {
  if (field === Field.Implied) return operand.fixup === undefined && signedValue(operand.value) === 1;
  if (field === Field.Relative) return true;
  const isExtended = field === Field.Signed && size < operandSize;
  if (operand.fixup !== undefined && isExtended && size === 1) return false;
  const value = signedValue(operand.value);
  if (!isExtended) return fitsBytes(value, size);
  if (!fitsBytes(value, operandSize)) return false;
  const signed = operandSize === 8 ? value : operandSize === 4 ? value | 0 : (value << 16) >> 16;
  return signed === (size === 1 ? (signed << 24) >> 24 : signed | 0);
}

function operandFits(form: Form, position: number, operand: Slot, mode: Mode): boolean {
  if (operand === undefined) return true;
  const pattern = form.operands[position];
  if (typeof operand === 'number') {
    // Opcode 90 is a true no-op, whereas `xchg eax, eax` clears the top half of rax.
    if (form.opcode === 0x90 && pattern.field === Field.Opcode) return mode === 32 || operand !== Register.Eax;
    return pattern.fixed === Register.None || pattern.fixed === operand;
  }
  if (operand.kind === 'immediate') return immediateFits(pattern, form.operandSize, operand);
  return pattern.field !== Field.Address || (isBareAddress(operand) && operand.fixup?.modifier !== 'got');
}

export function isBareAddress(operand: Memory): boolean {
  return operand.base === Register.None && operand.index === Register.None;
}

/** Whether an operand is a bare address that needs all 64 bits. */
function isFar(operand: Slot): boolean {
  return (
    typeof operand === 'object' &&
    operand.kind === 'memory' &&
    isBareAddress(operand) &&
    operand.displacement !== (operand.displacement | 0)
  );
}

function valuesFit(form: Form, mode: Mode, first: Slot, second: Slot, third: Slot, fourth: Slot): boolean {
  return (
    operandFits(form, 0, first, mode) &&
    operandFits(form, 1, second, mode) &&
    operandFits(form, 2, third, mode) &&
    operandFits(form, 3, fourth, mode)
  );
}

/** Whether a form can encode these operands. */
export function formFits(form: Form, mode: Mode, first: Slot, second: Slot, third: Slot, fourth: Slot): boolean {
  return (
    (form.acceptsFirst & kindOf(first)) !== 0 &&
    (form.acceptsSecond & kindOf(second)) !== 0 &&
    (form.acceptsThird & kindOf(third)) !== 0 &&
    (form.acceptsFourth & kindOf(fourth)) !== 0 &&
    valuesFit(form, mode, first, second, third, fourth)
  );
}

/** The sizes that forms could give the memory operand at `position`. If there is one, the source need not state it. */
export function memorySizes(forms: readonly Form[], position: number): number[] {
  // An instruction such as `push` defaults to the machine's width, so its 16-bit form is not a candidate.
  const usual = forms.filter((form) => !(form.isNative && form.operandSize === 2));
  return [...new Set((usual.length > 0 ? usual : forms).map((form) => form.operands[position].size))].sort(
    (a, b) => a - b,
  );
}

/** The two-byte VEX prefix can name registers 8 to 15 in ModRM.reg, but not in ModRM.rm. */
function isShorterReversed(destination: Slot, source: Slot): boolean {
  return typeof source === 'number' && typeof destination === 'number' && (source & ~destination & 8) !== 0;
}

/** The best encoding of an instruction. */
export function chooseForm(mnemonic: Mnemonic, mode: Mode, first: Slot, second: Slot, third: Slot, fourth: Slot): Form {
  const forms = formsOf(mnemonic, mode);
  const firstKind = kindOf(first);
  const secondKind = kindOf(second);
  const thirdKind = kindOf(third);
  const fourthKind = kindOf(fourth);
  for (let index = 0; index < forms.length; index++) {
    const form = forms[index];
    if ((form.acceptsFirst & firstKind) === 0 || (form.acceptsSecond & secondKind) === 0) continue;
    if ((form.acceptsThird & thirdKind) === 0 || (form.acceptsFourth & fourthKind) === 0) continue;
    if (form.isReversible && isShorterReversed(first, third ?? second)) continue;
    if (form.isPicky && !valuesFit(form, mode, first, second, third, fourth)) continue;
    if (mnemonic === Mnemonic.Mov && mode === 64 && form.hasModRm && (isFar(first) || isFar(second))) continue;
    if (mnemonic !== Mnemonic.Lea && ((firstKind | secondKind | thirdKind) & Accepts.AnyMemory) === Accepts.AnyMemory) {
      const fitting = forms.filter((other) => formFits(other, mode, first, second, third, fourth));
      if (memorySizes(fitting, [firstKind, secondKind, thirdKind].indexOf(Accepts.AnyMemory)).length > 1) {
        throw compileError('unclear-operand-size', `the memory operand of '${form.intelName}' needs a size`);
      }
    }
    return form;
  }
  throw noFormError(Mnemonic[mnemonic].toLowerCase(), mode, [first, second, third, fourth]);
}

export function noFormError(name: string, mode: Mode, operands: readonly Slot[]): CompileError {
  const described = operands.filter((operand) => operand !== undefined).map(describeOperand);
  const taken = described.length > 0 ? described.join(', ') : 'no operands';
  return compileError('invalid-operands', `no form of '${name}' takes ${taken} in ${mode}-bit code`);
}

function describeOperand(operand: Operand): string {
  if (typeof operand === 'number') return registerName(operand);
  if (operand.kind === 'memory') return operand.size === 0 ? 'memory' : `${operand.size * 8}-bit memory`;
  return operand.fixup ? 'an address' : `the constant ${operand.value}`;
}
