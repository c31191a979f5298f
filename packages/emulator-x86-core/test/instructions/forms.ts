import { decode, Mnemonic, Register, RegisterClass, registerClass } from '@callframe/isa-x86';

/** What depends on the kernel or on the make of the processor, and those that save the whole state. */
export const untested = [
  ...'Movabs Int Syscall Sysenter Cpuid Rdtsc Rdtscp Xgetbv'.split(' '),
  ...['Fxsave', 'Fxrstor', 'Xsave', 'Xrstor'].flatMap((name) => [name, `${name}64`]),
];

export const isMemory = (operand) => operand?.kind === 'memory';

function isTestable({ mnemonic, operands }) {
  const isSegment = (operand) => typeof operand === 'number' && registerClass(operand) === RegisterClass.Segment;
  return !untested.includes(Mnemonic[mnemonic]) && !operands.some(isSegment);
}

function keyOf(opcode, { mnemonic, prefix, operandSize, operands }) {
  const shapes = operands.map((operand) => (operand.kind ? operand.kind + operand.size : operand >> 4));
  return [
    opcode & ~7,
    opcode & 0x100 || opcode < 0x40 || opcode >= 0x60 ? opcode : 0,
    mnemonic,
    prefix,
    operandSize,
    ...shapes,
  ].join();
}

const escapes = [[], [0x0f], [0x0f, 0x38], [0x0f, 0x3a]];
const notOpcodes = [0x0f, 0x26, 0x2e, 0x36, 0x3e, 0x64, 0x65, 0x66, 0x67, 0xc4, 0xc5, 0xf0, 0xf2, 0xf3, 0x138, 0x13a];

/** The ways to begin an opcode: with some prefixes, or with a VEX prefix whose last three bits are `vex`. */
function prefixChoices(opcode) {
  const isString = opcode >= 0xa4 && opcode <= 0xaf;
  // Other instructions ignore a repeat prefix, or will give it a meaning on a later processor.
  const repeats = opcode > 0xff || isString || opcode === 0x90 ? [[0xf2], [0xf3], [0x66, 0xf3], [0x66, 0xf2]] : [];
  const legacy = [[], [0x66], ...repeats, [0xf0], ...(opcode === 0xe3 ? [[0x67]] : [])].map((prefixes) => ({
    prefixes,
  }));
  return opcode > 0xff ? [...legacy, ...Array.from({ length: 8 }, (_, vex) => ({ prefixes: [], vex }))] : legacy;
}

/** The bytes up to the opcode. `extensions` are REX's three low bits, and `source` is VEX's extra register. */
function headOf({ prefixes, vex }, wide, opcode, extensions, source = 0) {
  if (vex !== undefined)
    return [0xc4, ((~extensions & 7) << 5) | (opcode >> 8), (wide << 7) | ((~source & 15) << 3) | vex, opcode & 0xff];
  const rex = wide || extensions !== undefined ? [(wide ? 0x48 : 0x40) | extensions] : [];
  return [...prefixes, ...rex, ...escapes[opcode >> 8], opcode & 0xff];
}

/** Every form that the decoder knows, each as a list of beginnings: prefixes, opcode and the byte after. */
export function everyForm(mode) {
  const forms = new Map();
  const bytes = new Uint8Array(16);
  for (let opcode = 0; opcode < 0x400; opcode++) {
    if (notOpcodes.includes(opcode) || (mode === 64 && opcode >> 4 === 4)) continue;
    const isGroup = (opcode >= 0xd8 && opcode <= 0xdf) || [0x11e, 0x1ae].includes(opcode);
    const hasDigits = opcode < 0x200 || opcode === 0x2f3;
    const isGather = opcode >> 2 === 0x290 >> 2;
    for (const choice of prefixChoices(opcode)) {
      for (const wide of mode === 64 || choice.vex !== undefined ? [false, true] : [false]) {
        const head = headOf(choice, wide, opcode);
        for (let shape = 0; shape < (isGroup ? 72 : 16); shape += hasDigits ? 1 : 8) {
          const next = shape < 8 ? shape << 3 : 0xc0 + (isGroup ? shape - 8 : (shape - 8) * 9);
          // A gather needs three different registers.
          bytes.fill(0).set([...head, ...(isGather ? [next | 0x0c, 0x10] : [next])]);
          const decoded = decode(bytes, 0, mode);
          if (!decoded || !isTestable(decoded)) continue;
          const key = keyOf(opcode, decoded);
          const form = forms.get(key) ?? { key, name: Mnemonic[decoded.mnemonic], choice, wide, starts: [] };
          forms.set(key, form);
          if (form.choice === choice && form.wide === wide) form.starts.push({ opcode, next: bytes[head.length] });
        }
      }
    }
  }
  return [...forms.values()];
}

/** An instruction of a form, with random registers, addressing and constants. */
export function instanceOf({ key, choice, wide, starts }, mode, address, random) {
  const byte = () => (random.below(2) ? random.below(256) : random.pick([0, 0, 1, 7, 8, 31, 0x7f, 0x80, 0xff, 0xff]));
  for (;;) {
    const { opcode, next } = random.pick(starts);
    const extensions = mode === 64 && (wide || random.below(2)) ? random.below(8) : undefined;
    const extra = random.pick([[], [], [], [], [], [0x65], mode === 64 ? [0x67] : []]);
    const head = [...extra, ...headOf(choice, wide, opcode, extensions, random.below(4) && random.below(mode / 4))];
    const modRm = random.pick([next, (next & 0x38) | ((next < 0xc0 ? random.below(3) : 3) << 6) | random.below(8)]);
    const bytes = Uint8Array.from([...head, random.below(4) ? modRm : byte(), ...Array.from({ length: 10 }, byte)]);
    const decoded = decode(bytes, 0, mode, address);
    if (!decoded || keyOf(opcode, decoded) !== key) continue;
    // With REX.B, `pause` is still that to Intel's processors, but an exchange with r8 to AMD's.
    if (opcode === 0x90 && choice.prefixes.includes(0xf3) && extensions & 1) continue;
    const memory = decoded.operands.find(isMemory);
    if (memory && memory.base !== Register.None && memory.base === memory.index) continue;
    const isAbsolute = opcode >= 0xa0 && opcode <= 0xa3;
    const displacementAt = head.length + (isAbsolute ? 0 : (bytes[head.length] & 7) === 4 ? 2 : 1);
    return { bytes: bytes.slice(0, decoded.length), decoded, opcodeEnd: head.length, displacementAt, isAbsolute };
  }
}
