import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { addressOf, decode, Mnemonic, ObjectStream, Register } from '@callframe/isa-x86';
import { expect } from 'vitest';
import { execute, seededRandom } from '#support';

const ESCAPES = [[], [0x0f], [0x0f, 0x38], [0x0f, 0x3a]];
/** The rows of the three-byte opcode maps that have instructions without a VEX prefix. */
const USED_LATE_OPCODES = /^(2[0-4df]|3[0-246d])/;

/** Every opcode under each prefix and each kind of ModRM byte, followed by random bytes. */
export function* candidateBytes(mode) {
  const random = seededRandom(mode);
  const byte = () => (random.below(3) ? random.below(256) : random.pick([0, 1, 0x24, 0x25, 0x7f, 0x80, 0xff]));
  for (let opcode = 0; opcode < 0x400; opcode++) {
    if (opcode >= 0x200 && !USED_LATE_OPCODES.test(opcode.toString(16))) continue;
    const isGroup = (opcode >= 0xd8 && opcode <= 0xdf) || [0x101, 0x11e, 0x1ae].includes(opcode);
    for (const prefix of [[], [0x66], [0xf2], [0xf3], [random.pick([0x64, 0x65, 0x67, 0xf0])]]) {
      for (let shape = 0; shape < (isGroup ? 72 : 16); shape += opcode < 0x200 ? 1 : 3) {
        const inMemory = (random.below(3) << 6) | (shape << 3) | random.below(8);
        const modRm = shape < 8 ? inMemory : isGroup ? 0xc0 + shape - 8 : 0xc0 | ((shape - 8) << 3) | random.below(8);
        const tail = [modRm, ...Array.from({ length: 10 }, byte)];
        for (const rex of mode === 64 ? [[], [0x40 + random.below(8)], [0x48 + random.below(8)]] : [[]]) {
          yield Uint8Array.from([...prefix, ...rex, ...ESCAPES[opcode >> 8], opcode & 0xff, ...tail]);
        }
      }
    }
  }
  yield* vexCandidates(mode, random, byte);
}

/** Every opcode of VEX's three maps, with each required prefix, length and W bit. */
function* vexCandidates(mode, random, byte) {
  for (let opcode = 0x100; opcode < 0x400; opcode++) {
    const isGroup = [0x171, 0x172, 0x173, 0x1ae, 0x2f3].includes(opcode);
    for (let bits = 0; bits < 16; bits++) {
      // Only BMI has a prefix other than 66 in the three-byte maps.
      if (opcode >= 0x200 && (opcode & 0xff) < 0xf0 && (bits & 3) !== 1) continue;
      for (let shape = 0; shape < (isGroup ? 32 : 4); shape++) {
        const vvvv = shape & 1 ? 15 : random.below(16) | (mode === 32 ? 8 : 0);
        const last = ((bits & 8) << 4) | (vvvv << 3) | (bits & 7);
        const extensions = (mode === 32 ? 7 : random.below(8)) << 5;
        const isShort = opcode < 0x200 && bits < 8 && random.below(2);
        const vex = isShort ? [0xc5, (extensions & 0x80) | last] : [0xc4, extensions | (opcode >> 8), last];
        const reg = (isGroup ? shape >> 2 : random.below(8)) << 3;
        const modRm =
          shape & 2
            ? 0xc0 | reg | random.below(8)
            : (random.below(3) << 6) | reg | (opcode >> 4 === 0x29 ? 4 : random.below(8));
        yield Uint8Array.from([...vex, opcode & 0xff, modRm, ...Array.from({ length: 7 }, byte)]);
      }
    }
  }
}

export function isDirectBranch({ mnemonic, operands }) {
  return (
    mnemonic >= Mnemonic.Call &&
    mnemonic <= Mnemonic.Jg &&
    mnemonic !== Mnemonic.Ret &&
    operands[0].kind === 'immediate'
  );
}

/** A few instructions of each shape that the decoder knows. A direct branch targets the label `here`. */
export function sampleInstructions(mode) {
  const counts = new Map();
  const samples = [];
  for (const bytes of candidateBytes(mode)) {
    const decoded = decode(bytes, 0, mode);
    if (!decoded) continue;
    const { mnemonic, operands, prefix } = decoded;
    // GNU as drops, or warns of, segment overrides that have no effect.
    if (decoded.segment && (decoded.segment < Register.Fs || mnemonic === Mnemonic.Lea)) continue;
    const shape = [
      mnemonic,
      prefix,
      ...operands.map((operand) => (operand.kind ? operand.kind + operand.size : operand >> 3)),
    ].join();
    counts.set(shape, (counts.get(shape) ?? 0) + 1);
    if (counts.get(shape) <= 3)
      samples.push({ mnemonic, prefix, operands: isDirectBranch(decoded) ? [addressOf('here')] : operands });
  }
  return samples;
}

/** The bytes of `.text` after `write` has filled a stream. */
export function encoded(mode, write) {
  const stream = new ObjectStream(mode);
  write(stream);
  return stream.finish().object.sections[0].bytes;
}

/** Assembles with GNU as, which must not even warn, and gives the object's path. */
export function gnuObject(directory, mode, text) {
  writeFileSync(join(directory, 'input.s'), text);
  const { stderr } = execute('as', [`--${mode}`, 'input.s', '-o', 'input.o'], { cwd: directory });
  const lines = text.split('\n');
  expect(stderr.replace(/^input\.s:(\d+)/gm, (_, line) => lines[line - 1]).slice(0, 3000)).toBe('');
  return join(directory, 'input.o');
}

/** The bytes that GNU as puts in a section. */
export function gnuBytes(directory, mode, text, section = '.text') {
  execute('objcopy', ['-O', 'binary', '-j', section, gnuObject(directory, mode, text), join(directory, 'section')]);
  return new Uint8Array(readFileSync(join(directory, 'section')));
}
