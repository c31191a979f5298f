// Instructions in their shortest forms. Those without operands are shared objects, which saves memory in a large program.
import { type Constant, type Instruction, isWideConstant } from './instruction.ts';
import { type Mnemonic, OPCODES_BY_CODE } from './opcodes.ts';

const PLAIN = new Map<Mnemonic, Instruction>();
const IMPLIED_LOCALS = new Map<Mnemonic, Instruction[]>();
for (const { mnemonic, encoding, general } of OPCODES_BY_CODE) {
  if (encoding === 'none') PLAIN.set(mnemonic, { form: 'plain', mnemonic });
  if (encoding !== 'implied-local') continue;
  const earlier = IMPLIED_LOCALS.get(general) ?? [];
  IMPLIED_LOCALS.set(general, [...earlier, { form: 'local', mnemonic, slot: earlier.length }]);
}

const SMALL_INTEGERS = ['iconst_m1', 'iconst_0', 'iconst_1', 'iconst_2', 'iconst_3', 'iconst_4', 'iconst_5'] as const;

/** An instruction that has no operands. */
export function plainInstruction(mnemonic: Mnemonic): Instruction {
  const instruction = PLAIN.get(mnemonic);
  if (!instruction) throw new TypeError(`${mnemonic} is not an instruction without operands`);
  return instruction;
}

/** A load or store: `localInstruction('iload', 1)` gives `iload_1`. */
export function localInstruction(mnemonic: Mnemonic, slot: number): Instruction {
  return IMPLIED_LOCALS.get(mnemonic)?.[slot] ?? { form: 'local', mnemonic, slot };
}

/** The instruction that pushes a constant. */
export function constantInstruction(constant: Constant): Instruction {
  if (constant.kind === 'int') {
    const { value } = constant;
    if (value >= -1 && value <= 5) return plainInstruction(SMALL_INTEGERS[value + 1]);
    if (value === (value << 24) >> 24) return { form: 'number', mnemonic: 'bipush', value };
    if (value === (value << 16) >> 16) return { form: 'number', mnemonic: 'sipush', value };
  }
  const implied = impliedConstant(constant);
  if (implied) return plainInstruction(implied);
  return { form: 'constant', mnemonic: isWideConstant(constant) ? 'ldc2_w' : 'ldc', constant };
}

function impliedConstant(constant: Constant): Mnemonic | undefined {
  if (constant.kind === 'long' && (constant.value === 0n || constant.value === 1n)) {
    return constant.value ? 'lconst_1' : 'lconst_0';
  }
  if (constant.kind !== 'float' && constant.kind !== 'double') return undefined;
  const choices: Mnemonic[] =
    constant.kind === 'float' ? ['fconst_0', 'fconst_1', 'fconst_2'] : ['dconst_0', 'dconst_1'];
  return choices.find((_, value) => Object.is(value, constant.value));
}
