import { compileError, type SourceRange } from '@callframe/ir/diagnostics';
import type { Instruction, Operand } from '../instructions/instruction.ts';
import { register, registerView } from '../instructions/register.ts';
import { formatInstruction } from '../printing/format-instruction.ts';
import { type Form, formsOf } from '../table/forms.ts';

/** For each mnemonic and each view of a first operand that is a register, the forms that take such an operand. */
const candidates = new Map<string, (readonly Form[] | undefined)[]>();

/** The forms that are worth trying. */
export function formsFor(mnemonic: string, first: Operand | undefined): readonly Form[] {
  if (typeof first !== 'number') return formsOf(mnemonic);
  let byView = candidates.get(mnemonic);
  if (!byView) {
    byView = [];
    candidates.set(mnemonic, byView);
  }
  const view = registerView(first);
  byView[view] ??= formsOf(mnemonic).filter(({ fields }) => fields[0]?.encode(register(view, 0), []) !== undefined);
  return byView[view];
}

/** The encoding of operands in a form, if they fit it. A field that waits for an address is left zero. */
export function encodeForm({ bits, fields }: Form, operands: readonly Operand[]): number | undefined {
  if (operands.length > fields.length) return undefined;
  let word = bits;
  for (let index = 0; index < fields.length; index++) {
    const part = fields[index].encode(index < operands.length ? operands[index] : undefined, operands);
    if (part === undefined) return undefined;
    word |= part;
  }
  return word;
}

/** An instruction's 32 bits, unsigned, or nothing if it has no encoding. */
export function encode({ mnemonic, operands }: Instruction): number | undefined {
  for (const form of formsFor(mnemonic, operands[0])) {
    const word = encodeForm(form, operands);
    if (word !== undefined) return word >>> 0;
  }
  return undefined;
}

/** Whether there is such an instruction: for instance, whether a constant or an offset is in range. */
export function canEncode(mnemonic: string, ...operands: Operand[]): boolean {
  return encode({ mnemonic, operands }) !== undefined;
}

/** The error for an instruction that has no encoding. It names the operand at which the closest form fails. */
export function noEncoding(instruction: Instruction, origin: SourceRange | undefined): Error {
  const { mnemonic, operands } = instruction;
  const forms = formsOf(mnemonic);
  if (forms.length === 0) return compileError('unknown-instruction', `there is no instruction '${mnemonic}'`, origin);
  const fitting = ({ fields }: Form): number => {
    const misfit = fields.findIndex((field, index) => field.encode(operands[index], operands) === undefined);
    return misfit < 0 ? fields.length : misfit;
  };
  const most = Math.max(...forms.map(fitting));
  const reason =
    most < operands.length ? `operand ${most + 1} is of the wrong kind or out of range` : 'an operand is missing';
  return compileError('invalid-operands', `'${formatInstruction(instruction)}' cannot be encoded: ${reason}`, origin);
}
