// The many ways to write one instruction, reduced to the table's.

import { immediate } from '@callframe/object';
import { isMemory, type Mode, type Operand, type Syntax } from '../instructions/instruction.ts';
import { isStringOperation, Mnemonic } from '../instructions/mnemonic.ts';
import { Register, registerSize } from '../instructions/register.ts';
import { type Form, sizeSuffix } from '../table/form.ts';
import { formsByPrefix } from '../table/forms.ts';

const CONDITION_SYNONYMS: Readonly<Record<string, string>> = {
  c: 'b',
  nae: 'b',
  nb: 'ae',
  nc: 'ae',
  z: 'e',
  nz: 'ne',
  na: 'be',
  nbe: 'a',
  pe: 'p',
  po: 'np',
  nge: 'l',
  nl: 'ge',
  ng: 'le',
  nle: 'g',
};
const CONDITIONAL = /^(j|set|cmov)(nae|nbe|nge|nle|nb|nc|nz|na|pe|po|nl|ng|c|z)([bwlq]?)$/;
/** The predicates of `cmpps` and its kin, by number. SSE has the first eight. */
const COMPARISONS =
  `eq_oq lt_os le_os unord_q neq_uq nlt_us nle_us ord_q eq_uq nge_us ngt_us false_oq neq_oq ge_os gt_os true_uq
  eq_os lt_oq le_oq unord_s neq_us nlt_uq nle_uq ord_s eq_us nge_uq ngt_uq false_os neq_os ge_oq gt_oq true_us`.split(
    /\s+/,
  );

const SYNONYMS: readonly (readonly [RegExp, string])[] = [
  [/^sal([bwlq]?)$/, 'shl$1'],
  [/^(fild|fistp|fisttp)q$/, '$1ll'],
  [/^(fu?com)pi$/, '$1ip'],
  [/^(loopn?)z$/, '$1e'],
  [/^(push|pop)([af])d$/, '$1$2l'],
  [/^retn$/, 'ret'],
  [/^xlat$/, 'xlatb'],
  [/^wait$/, 'fwait'],
  [/^ud2a$/, 'ud2'],
];

/** The forms that a name can mean: first those printed with that name, then those that it fits with a suffix added or left out. */
type Meanings = readonly [exact: Form[], loose: Form[]];

/** Meanings by name, for each pair of first letters. A source uses few pairs, so each is indexed when first met. */
type Index = Map<string, Map<string, Meanings>>;

const indexes: Record<Syntax, Record<Mode, Index>> = {
  att: { 32: new Map(), 64: new Map() },
  intel: { 32: new Map(), 64: new Map() },
};

function indexNames(prefix: string, mode: Mode, syntax: Syntax): Map<string, Meanings> {
  const index = new Map<string, Meanings>();
  const add = (name: string, tier: 0 | 1, form: Form): void => {
    const meanings = index.get(name) ?? [[], []];
    meanings[tier].push(form);
    index.set(name, meanings);
  };
  for (const form of formsByPrefix(prefix, mode)) {
    const base = Mnemonic[form.mnemonic].toLowerCase();
    // Written out, movabs must keep its long encoding.
    const isLongMove = form.mnemonic === Mnemonic.Mov && form.intelName === 'movabs';
    if (!isLongMove) add(syntax === 'att' ? form.attName : form.intelName, 0, form);
    add(isLongMove ? base : form.intelName, 1, form);
    if (isStringOperation(form.mnemonic)) add(base, 1, form);
    // The suffix of crc32 is the size of its source.
    if (form.mnemonic === Mnemonic.Crc32) continue;
    if (syntax === 'att' || form.operands.length === 0) add(base + sizeSuffix(form.operandSize), 1, form);
    if (syntax === 'att' && /^mov[sz][bw].$/.test(form.attName)) add(form.attName.slice(0, -1), 1, form);
  }
  return index;
}

function lookUp(name: string, mode: Mode, syntax: Syntax): Meanings | undefined {
  const index = indexes[syntax][mode];
  const prefix = name.slice(0, 2);
  if (!index.has(prefix)) index.set(prefix, indexNames(prefix, mode, syntax));
  return index.get(prefix)?.get(name);
}

/** What a lower-case name can mean; nothing if it is no instruction. */
export function meaningsOf(name: string, mode: Mode, syntax: Syntax): Meanings | undefined {
  const known = lookUp(name, mode, syntax);
  if (known) return known;
  const conditional = CONDITIONAL.exec(name);
  const usual = conditional
    ? conditional[1] + CONDITION_SYNONYMS[conditional[2]] + conditional[3]
    : SYNONYMS.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), name);
  return lookUp(usual, mode, syntax);
}

/** Spells out what the name of an instruction implies: `cmpltsd` is `cmpsd` with a 1, and `fstcw` first waits. */
export function expandName(name: string): { name: string; waits?: boolean; last?: Operand } {
  if (/^f(stcw|stsw|stenv|save|clex|init)w?$/.test(name)) return { name: `fn${name.slice(1)}`, waits: true };
  const halves = /^(v?pclmul)([lh])q([lh])qdq$/.exec(name);
  if (halves)
    return { name: `${halves[1]}qdq`, last: immediate((halves[2] === 'h' ? 1 : 0) + (halves[3] === 'h' ? 16 : 0)) };
  const comparison = /^(v?cmp)(\w+)([sp][sd])$/.exec(name);
  if (!comparison) return { name };
  // A predicate without its ending is the first of that name.
  const [, stem, written, type] = comparison;
  const predicate = COMPARISONS.findIndex((full) => full === written || full.startsWith(`${written}_`));
  const isKnown = predicate >= 0 && (predicate < 8 || stem === 'vcmp');
  return isKnown ? { name: stem + type, last: immediate(predicate) } : { name };
}

function withSizeOf(register: Register, operand: Operand): Operand {
  return isMemory(operand) && operand.size === 0 ? { ...operand, size: registerSize(register) } : operand;
}

/** Adds the operands that may go without saying. They are in Intel order. */
export function withImpliedOperands(mnemonic: Mnemonic, operands: readonly Operand[]): readonly Operand[] {
  const [first, second] = operands;
  const count = operands.length;
  const within = (from: Mnemonic, to: Mnemonic): boolean => mnemonic >= from && mnemonic <= to;
  if (within(Mnemonic.Rol, Mnemonic.Sar)) return count === 1 ? [first, immediate(1)] : operands;
  if (within(Mnemonic.Shld, Mnemonic.Shrd)) return count === 2 ? [first, second, Register.Cl] : operands;
  if (mnemonic === Mnemonic.Imul)
    return count === 2 && typeof second === 'object' && second.kind === 'immediate' ? [first, first, second] : operands;
  // Debuggers print the accumulator too, as in `idiv eax, ecx`.
  if ([Mnemonic.Div, Mnemonic.Idiv, Mnemonic.Mul].includes(mnemonic))
    return count === 2 && [Register.Al, Register.Ax, Register.Eax, Register.Rax].includes(first as Register)
      ? [withSizeOf(first as Register, second)]
      : operands;
  if (within(Mnemonic.Blendvps, Mnemonic.Pblendvb))
    return operands[2] === Register.Xmm0 && count === 3 ? [first, second] : operands;
  if (mnemonic === Mnemonic.Fnstsw) return count === 0 ? [Register.Ax] : operands;
  if (!within(Mnemonic.Fld, Mnemonic.Fcmovnu) || typeof first === 'object') return operands;

  const other = first ?? Register.St1;
  if (within(Mnemonic.Faddp, Mnemonic.Fdivrp)) return count < 2 ? [other, Register.St0] : operands;
  if (within(Mnemonic.Fcomi, Mnemonic.Fucomip)) return count < 2 ? [Register.St0, other] : operands;
  if (within(Mnemonic.Fadd, Mnemonic.Fdivr) || within(Mnemonic.Fcmovb, Mnemonic.Fcmovnu))
    return count === 1 ? [Register.St0, first] : operands;
  if (![Mnemonic.Fxch, Mnemonic.Fcom, Mnemonic.Fcomp, Mnemonic.Fucom, Mnemonic.Fucomp].includes(mnemonic))
    return operands;
  return count === 0 ? [Register.St1] : count === 2 && first === Register.St0 ? [second] : operands;
}
