import { createRequire } from 'node:module';
import { decode, formatInstruction, ListingStream, Mnemonic, Prefix, Register, registerName } from '@callframe/isa-x86';
import { describe, expect, it } from 'vitest';
import { describeWith, scratchDirectory } from '#support';
import { candidateBytes, encoded, gnuBytes, isDirectBranch, sampleInstructions } from './samples.ts';

const iced = createRequire(import.meta.url)('iced-x86');
const directory = scratchDirectory();
const hex = (bytes) => Buffer.from(bytes).toString('hex');

const ICED_NAMES = {
  pushfq: 'pushf',
  pushfd: 'pushf',
  popfq: 'popf',
  popfd: 'popf',
  pushad: 'pusha',
  popad: 'popa',
  wait: 'fwait',
  sal: 'shl',
  stosd: 'stosl',
  lodsd: 'lodsl',
  scasd: 'scasl',
};

/** What iced-x86 reads, as a mnemonic and operands that can be compared with `summary`. */
function icedSummary(bytes, mode) {
  const decoder = new iced.Decoder(mode, bytes, iced.DecoderOptions.None);
  const found = decoder.decode();
  const register = (number) =>
    iced.Register[number]
      .toLowerCase()
      .replace(/^(r\d+)l$/, '$1b')
      .replace('eip', 'rip');
  let name = iced.Mnemonic[found.mnemonic].toLowerCase();
  name = ICED_NAMES[name] ?? (found.isStringInstruction ? name.replace(/d$/, 'l') : name);
  const isImplicit = found.isStringInstruction || name === 'xlatb';
  const operands = Array.from({ length: isImplicit ? 0 : found.opCount }, (_, position) => {
    const kind = iced.OpKind[found.opKind(position)];
    if (kind === 'Register') return register(found.opRegister(position));
    if (kind.startsWith('NearBranch')) return BigInt.asUintN(mode, found.nearBranchTarget);
    if (kind.startsWith('Immediate')) return BigInt.asIntN(Number(/\d+/.exec(kind)), found.immediate(position));
    if (kind !== 'Memory') return undefined;
    const displacement = found.memoryDisplacement - (found.isIpRelMemoryOperand ? BigInt(found.length) : 0n);
    const parts = [found.memoryBase, found.memoryIndex, found.segmentPrefix].map(register);
    const scale = found.memoryIndex ? found.memoryIndexScale : 1;
    return `${iced.MemorySizeExt.size(found.memorySize)}[${parts} ${scale} ${found.memoryDisplSize === 8 && !found.memoryBase && !found.memoryIndex ? Number(BigInt.asIntN(64, displacement)) | 0 : BigInt.asIntN(32, displacement)}]`;
  });
  // The two disagree only on whether to show st0 where the opcode implies it.
  const shown = operands.filter((operand) => operand !== undefined);
  if (/^(fxch|fu?comp?)$/.test(name) && shown.length === 2) shown.shift();
  // Only 16 bits are loaded into a segment register, whatever the source is called.
  if (/^.s$/.test(shown[0]) && /^r/.test(shown[1]))
    shown[1] = shown[1].replace(/^(r\d+)$/, '$1d').replace(/^r(\D+)$/, 'e$1');
  const text = `${found.length} ${found.hasLockPrefix} ${name} ${shown.join(', ')}`;
  found.free();
  decoder.free();
  return text;
}

function summary(instruction, mode) {
  const { mnemonic, operands, length, prefix } = instruction;
  const register = (number) => registerName(number).replace(/[()]/g, '');
  const texts = operands.map((operand, position) => {
    if (typeof operand === 'number') return register(operand);
    if (isDirectBranch(instruction)) return BigInt.asUintN(mode, BigInt(operand.value));
    if (operand.kind === 'memory')
      return `${operand.size}[${[operand.base, operand.index, operand.segment].map(register)} ${operand.scale} ${operand.displacement | 0}]`;
    const isWord = mnemonic === Mnemonic.Ret || (mnemonic === Mnemonic.Enter && position === 0);
    const isSigned = mnemonic <= Mnemonic.Imul || mnemonic === Mnemonic.Mov || mnemonic === Mnemonic.Push;
    return isSigned ? operand.value : BigInt.asIntN(isWord ? 16 : 8, BigInt(operand.value));
  });
  return `${length} ${prefix === Prefix.Lock} ${Mnemonic[mnemonic].toLowerCase()} ${texts.join(', ')}`;
}

describe.each([64, 32])('in %i-bit mode', (mode) => {
  const samples = sampleInstructions(mode);
  const write = (instruction) => (stream) => {
    stream.label('here');
    stream.instruction(instruction);
  };

  it('knows every mnemonic of the mode', () => {
    const seen = new Set(samples.map(({ mnemonic }) => Mnemonic[mnemonic]));
    const unseen = Object.values(Mnemonic).filter((name) => typeof name === 'string' && !seen.has(name));
    const wide =
      'Movsxd Cmpxchg16b Cdqe Cqo Jrcxz Movsq Cmpsq Stosq Lodsq Scasq Rdsspq Fxsave64 Fxrstor64 Xsave64 Xrstor64 Pinsrq Pextrq Vpinsrq Vpextrq';
    expect(unseen.join(' ')).toBe(`Movabs ${mode === 64 ? 'Pusha Popa Daa Das Aaa Aas Aam Aad Bound Into' : wide}`);
  });

  it('decodes as iced-x86 does', () => {
    const differences = [];
    for (const bytes of candidateBytes(mode)) {
      const instruction = decode(bytes, 0, mode);
      if (!instruction) continue;
      const [ours, theirs] = [summary(instruction, mode), icedSummary(bytes, mode)];
      if (ours !== theirs) differences.push(`${hex(bytes)}: ${ours} / ${theirs}`);
    }
    expect(differences.slice(0, 20)).toEqual([]);
  });

  it('decodes nothing from an instruction that is cut short', () => {
    for (const instruction of samples) {
      const bytes = encoded(mode, write(instruction));
      expect(decode(bytes, 0, mode)?.length).toBe(bytes.length);
      expect(decode(bytes.subarray(0, -1), 0, mode)).toBeUndefined();
    }
  });

  describeWith(['as', 'objcopy', 'x86-linux'], 'encodes as GNU as does', () => {
    it.each(['intel', 'att'])('from the %s listing', (syntax) => {
      const listing = new ListingStream(mode, syntax);
      for (const [index, instruction] of samples.entries()) {
        listing.label(`.L${index}`);
        const operands = instruction.operands.map((operand) =>
          operand.fixup ? { ...operand, fixup: { symbol: `.L${index}` } } : operand,
        );
        listing.instruction({ ...instruction, operands });
        listing.align(16, undefined, 0xcc);
      }
      const theirs = gnuBytes(directory, mode, listing.finish());
      const differences = samples.flatMap((instruction, index) => {
        const ours = hex(encoded(mode, write(instruction))).padEnd(32, 'c');
        const expected = hex(theirs.subarray(index * 16, index * 16 + 16));
        return ours === expected ? [] : [`${formatInstruction(instruction, mode, syntax)}: ${ours} / ${expected}`];
      });
      expect(differences.slice(0, 20)).toEqual([]);
    });
  });
});

it('ignores a REX prefix that is not last', () => {
  expect(decode(Uint8Array.of(0x48, 0x66, 0x01, 0xc8), 0, 64).operands).toEqual([Register.Ax, Register.Cx]);
});
