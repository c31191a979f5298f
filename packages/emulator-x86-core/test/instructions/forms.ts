import { decode, Mnemonic, Register, RegisterClass, registerClass } from '@callframe/isa-x86';

/** What depends on the kernel or on the make of the processor, and the two that the harness itself rests on. */
export const untested = 'Movabs Int Syscall Sysenter Cpuid Rdtsc Rdtscp Xgetbv Fxsave Fxrstor Fxsave64 Fxrstor64'.split(
  ' ',
);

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

/** Every form that the decoder knows, each as a list of beginnings: prefixes, opcode and the byte after. */
export function everyForm(mode) {
  const forms = new Map();
  const bytes = new Uint8Array(16);
  for (let opcode = 0; opcode < 0x200; opcode++) {
    if ([0x0f, 0x26, 0x2e, 0x36, 0x3e, 0x64, 0x65, 0x66, 0x67, 0xf0, 0xf2, 0xf3].includes(opcode)) continue;
    if (mode === 64 && opcode >> 4 === 4) continue;
    const isGroup = (opcode >= 0xd8 && opcode <= 0xdf) || [0x11e, 0x1ae].includes(opcode);
    const opcodeBytes = opcode > 0xff ? [0x0f, opcode & 0xff] : [opcode];
    const isString = opcode >= 0xa4 && opcode <= 0xaf;
    // Other instructions ignore a repeat prefix, or will give it a meaning on a later processor.
    const repeats = opcode > 0xff || isString || opcode === 0x90 ? [[0xf2], [0xf3], [0x66, 0xf3]] : [];
    for (const prefixes of [[], [0x66], ...repeats, [0xf0], ...(opcode === 0xe3 ? [[0x67]] : [])]) {
      for (const wide of mode === 64 ? [false, true] : [false]) {
        for (let shape = 0; shape < (isGroup ? 72 : 16); shape++) {
          const next = shape < 8 ? shape << 3 : 0xc0 + (isGroup ? shape - 8 : (shape - 8) * 9);
          bytes.fill(0).set([...prefixes, ...(wide ? [0x48] : []), ...opcodeBytes, next]);
          const decoded = decode(bytes, 0, mode);
          if (!decoded || !isTestable(decoded)) continue;
          const key = keyOf(opcode, decoded);
          const form = forms.get(key) ?? { key, prefixes, wide, starts: [] };
          forms.set(key, form);
          if (form.prefixes === prefixes && form.wide === wide) form.starts.push({ opcode, opcodeBytes, next });
        }
      }
    }
  }
  return [...forms.values()];
}

/** An instruction of a form, with random registers, addressing and constants. */
export function instanceOf({ key, prefixes, wide, starts }, mode, address, random) {
  const byte = () => (random.below(2) ? random.below(256) : random.pick([0, 0, 1, 7, 8, 31, 0x7f, 0x80, 0xff, 0xff]));
  for (;;) {
    const { opcode, opcodeBytes, next } = random.pick(starts);
    const rex = mode === 64 && (wide || random.below(2)) ? [(wide ? 0x48 : 0x40) + random.below(8)] : [];
    const extra = random.pick([[], [], [], [], [], [0x65], mode === 64 ? [0x67] : []]);
    const head = [...extra, ...prefixes, ...rex, ...opcodeBytes];
    const modRm = random.pick([next, (next & 0x38) | ((next < 0xc0 ? random.below(3) : 3) << 6) | random.below(8)]);
    const bytes = Uint8Array.from([...head, random.below(4) ? modRm : byte(), ...Array.from({ length: 10 }, byte)]);
    const decoded = decode(bytes, 0, mode, address);
    if (!decoded || keyOf(opcode, decoded) !== key) continue;
    // With REX.B, `pause` is still that to Intel's processors, but an exchange with r8 to AMD's.
    if (opcode === 0x90 && prefixes.includes(0xf3) && rex[0] & 1) continue;
    const memory = decoded.operands.find(isMemory);
    if (memory && memory.base !== Register.None && memory.base === memory.index) continue;
    const isAbsolute = opcode >= 0xa0 && opcode <= 0xa3;
    const displacementAt = head.length + (isAbsolute ? 0 : (bytes[head.length] & 7) === 4 ? 2 : 1);
    return { bytes: bytes.slice(0, decoded.length), decoded, opcodeEnd: head.length, displacementAt, isAbsolute };
  }
}
