import {
  type DecodedInstruction,
  type Instruction,
  type Memory,
  type Mode,
  type Operand,
  Prefix,
  type Syntax,
} from '../instructions/instruction.ts';
import { isStringOperation, Mnemonic } from '../instructions/mnemonic.ts';
import { Register, registerName } from '../instructions/register.ts';
import { chooseForm, isBareAddress } from '../table/choose.ts';
import { Field, type OperandPattern } from '../table/form.ts';
import { formatValue } from './names.ts';

const PREFIX_NAMES = ['', 'lock ', 'rep ', 'repne ', 'notrack '];

/** Intel's names for the sizes of memory operands, by their bytes. */
export const SIZE_NAMES: Readonly<Record<number, string>> = {
  1: 'byte',
  2: 'word',
  4: 'dword',
  8: 'qword',
  10: 'tbyte',
  16: 'xmmword',
  32: 'ymmword',
};

/** An instruction as GNU as reads it. */
export function formatInstruction(
  instruction: Instruction | DecodedInstruction,
  mode: Mode,
  syntax: Syntax = 'intel',
): string {
  const { mnemonic, operands } = instruction;
  const form = chooseForm(mnemonic, mode, operands[0], operands[1], operands[2], operands[3]);
  const isBranch = mnemonic === Mnemonic.Jmp || mnemonic === Mnemonic.Call;
  const texts = operands.map((operand, position) => {
    const pattern = form.operands[position];
    if (pattern.field === Field.Relative && typeof operand === 'object' && operand.kind === 'immediate') {
      return operand.fixup
        ? formatValue(operand.value, operand.fixup)
        : `0x${BigInt.asUintN(mode, BigInt(operand.value)).toString(16)}`;
    }
    // `notrack` is the ds prefix by another name.
    const isUntracked = instruction.prefix === Prefix.NoTrack && typeof operand === 'object';
    const shown = isUntracked ? { ...operand, segment: Register.None } : operand;
    return syntax === 'intel' ? intelOperand(shown, pattern) : (isBranch ? '*' : '') + formatAttOperand(shown);
  });
  if (syntax === 'att' && mnemonic !== Mnemonic.Enter && mnemonic !== Mnemonic.Bound) texts.reverse();
  const name = formatPrefixes(instruction, mode) + (syntax === 'intel' ? form.intelName : form.attName);
  return texts.length === 0 ? name : `${name} ${texts.join(', ')}`;
}

function formatPrefixes(instruction: Instruction | DecodedInstruction, mode: Mode): string {
  const { mnemonic, prefix } = instruction;
  let text = PREFIX_NAMES[prefix];
  const hasHiddenAddress =
    isStringOperation(mnemonic) ||
    mnemonic === Mnemonic.Xlatb ||
    mnemonic === Mnemonic.Maskmovdqu ||
    mnemonic === Mnemonic.Vmaskmovdqu;
  if ('segment' in instruction && hasHiddenAddress) {
    if (instruction.segment !== Register.None) text += `${registerName(instruction.segment)} `;
    if (instruction.addressSize * 8 !== mode) text += 'addr32 ';
  }
  return text;
}

function intelOperand(operand: Operand, pattern: OperandPattern): string {
  if (typeof operand === 'number') return registerName(operand);
  if (operand.kind === 'immediate') return (operand.fixup ? 'offset ' : '') + formatValue(operand.value, operand.fixup);
  const size = SIZE_NAMES[pattern.size];
  const segment = operand.segment === Register.None ? '' : `${registerName(operand.segment)}:`;
  return `${size ? `${size} ptr ` : ''}${segment}[${intelAddress(operand)}]`;
}

function intelAddress({ base, index, scale, displacement, fixup }: Memory): string {
  const terms: string[] = [];
  if (base !== Register.None) terms.push(registerName(base));
  if (index !== Register.None)
    terms.push(registerName(index) + (scale === 1 && base !== Register.None ? '' : `*${scale}`));
  if (fixup || displacement !== 0 || terms.length === 0) terms.push(formatValue(displacement, fixup));
  return terms.reduce((text, term) => (term[0] === '-' ? text + term : `${text}+${term}`));
}

function attRegister(register: Register): string {
  return register === Register.None ? '' : `%${registerName(register)}`;
}

/** An operand in AT&T syntax, as inline assembly has it filled in. */
export function formatAttOperand(operand: Operand): string {
  if (typeof operand === 'number') return attRegister(operand);
  if (operand.kind === 'immediate') return `$${formatValue(operand.value, operand.fixup)}`;
  const { base, index, scale, displacement, fixup } = operand;
  const segment = operand.segment === Register.None ? '' : `${attRegister(operand.segment)}:`;
  if (isBareAddress(operand)) return segment + formatValue(displacement, fixup);
  const offset = fixup || displacement !== 0 ? formatValue(displacement, fixup) : '';
  return `${segment}${offset}(${attRegister(base)}${index === Register.None ? '' : `,${attRegister(index)},${scale}`})`;
}
