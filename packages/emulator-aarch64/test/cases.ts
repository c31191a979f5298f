// Random instructions, each with the states to run it from. They use only the first few registers of each bank.
import {
  allForms,
  decode,
  encode,
  formatInstruction,
  laneBytes,
  registerNumber,
  registerView,
  View,
} from '@callframe/isa-aarch64';
import { seededRandom } from '#support';
import { GENERALS, MEMORY, RECORD_SIZE, STATES, VECTORS } from './program.ts';

/** The tests of whole programs cover these. */
const LEAVES = /^(bl?|br|blr|ret|svc|brk|hlt|udf|hint|mrs|msr|dc|ic)$/;

function randomInteger(random, bits) {
  const any = () => BigInt(random.below(2 ** 32)) * 2n ** 32n + BigInt(random.below(2 ** 32));
  const near = (value) => value + BigInt(random.below(3) - 1);
  const value = random.pick([
    any,
    any,
    () => any() >> BigInt(random.below(64)),
    () => BigInt(random.below(2 * bits + 6) - bits - 3),
    () => near(0n),
    () => near(1n << BigInt(bits - 1)),
    () => near(1n << BigInt(random.below(bits))),
  ])();
  return BigInt.asUintN(bits, value);
}

function randomFloat(random, bits) {
  const fractionBits = { 16: 10, 32: 23, 64: 52 }[bits];
  const top = 2 ** (bits - 1 - fractionBits) - 1;
  const bias = top >> 1;
  const moderate = () => bias - 3 + random.below(8);
  const exponent =
    random.pick([
      moderate(),
      moderate(),
      moderate(),
      moderate(),
      0,
      top,
      1,
      top - 1,
      random.below(top),
      random.pick([31, 32, 63, 64, 15, 16, -14, -15, -126, -127, 127, bias >> 1, -bias >> 1]) + bias - random.below(2),
    ]) & top;
  const any = randomInteger(random, 64) * 0x9e3779b97f4a7c15n;
  const fraction = random.pick([any, any, 0n, -1n, any << BigInt(fractionBits - 4)]);
  return (
    (BigInt(random.below(2) * (top + 1) + exponent) << BigInt(fractionBits)) | BigInt.asUintN(fractionBits, fraction)
  );
}

function registersIn(operand) {
  if (typeof operand === 'number') return [operand];
  return [operand.register, operand.first, operand.base, operand.kind === 'memory' ? operand.index : undefined].filter(
    (each) => each !== undefined,
  );
}

/** Whether the architecture leaves the result open, or the program could not follow it. */
function isUnfit({ mnemonic, operands }) {
  const address = operands.find(({ kind }) => kind === 'memory');
  const numbers = operands.flatMap(registersIn).map(registerNumber);
  const isAligned = !address || Math.abs(address.value) < 1024;
  return (
    numbers.some((number) => number >= GENERALS && number !== 31) ||
    operands.flatMap(registersIn).some((each) => registerView(each) > View.X && registerNumber(each) > 3) ||
    !isAligned ||
    (address !== undefined && new Set(numbers).size < numbers.length && !/^cas/.test(mnemonic)) ||
    (address !== undefined && /^cas/.test(mnemonic) && numbers.indexOf(numbers.at(-1)) < numbers.length - 1)
  );
}

function drawInstruction({ mnemonic, bits, mask, fields }, random) {
  for (let tries = 0; tries < 5000; tries++) {
    let word = bits;
    for (const field of fields) {
      // Registers are at bits 0, 5, 10 and 16, so this often makes their numbers small.
      const choice = random.below(2 ** 32) & random.pick([-1, ~0x1c739c, ~0x186318, ~0x3ff398]);
      word |= field.mask & ~mask & (random.below(12) ? choice : -1);
    }
    const instruction = decode(word);
    if (instruction?.mnemonic !== mnemonic || isUnfit(instruction)) continue;
    // A branch skips the next instruction or does not, and a literal is the code that follows.
    if (fields.at(-1)?.relocations?.has(''))
      instruction.operands.splice(-1, 1, { kind: 'immediate', value: mnemonic === 'adrp' ? 0x3000 : 8 });
    return instruction;
  }
  throw new Error(`no instruction was found for a form of ${mnemonic}`);
}

function drawState({ mnemonic, operands }, random) {
  const view = new DataView(new ArrayBuffer(RECORD_SIZE));
  const put = (offset, size, value) => {
    for (let byte = 0; byte < size; byte++) view.setUint8(offset + byte, Number((value >> BigInt(8 * byte)) & 255n));
  };
  const vectors = operands.flatMap(registersIn).filter((each) => registerView(each) > View.X);
  const generalBits = () => random.pick([32, 64]);
  for (let number = 0; number < GENERALS; number++)
    put(8 * number, 8, randomInteger(random, generalBits()) * (random.below(4) ? 1n : 0x100000001n));
  for (let number = 0; number < VECTORS; number++) {
    const used = vectors.findLast((each) => registerNumber(each) === number);
    const size = used === undefined ? 8 : Math.min(8, laneBytes(registerView(used)));
    const draw = mnemonic[0] === 'f' && size > 1 ? randomFloat : randomInteger;
    for (let at = 0; at < 16; at += size) put(64 + 16 * number + at, size, draw(random, 8 * size));
  }
  view.setUint32(192, random.below(16) << 28, true);
  view.setUint32(200, random.pick([0, 0, random.below(32) << 22]), true);
  view.setUint32(208, random.pick([0, 0x10, 0x10, random.below(32), 0x0800009f]), true);
  for (let at = MEMORY.offset; at < RECORD_SIZE; at += 8) put(at, 8, randomInteger(random, 64));

  const address = operands.find(({ kind }) => kind === 'memory');
  if (address) {
    const isPost = address.indexing === 'post';
    const isSigned = address.shift?.operator !== 'uxtw';
    const index =
      address.index === undefined || registerNumber(address.index) === 31 ? 0 : random.below(8) - (isSigned ? 4 : 0);
    if (address.index !== undefined && registerNumber(address.index) < GENERALS)
      put(8 * registerNumber(address.index), 8, BigInt(index));
    const distance = isPost ? 0 : address.value + index * 2 ** (address.shift?.amount ?? 0);
    const isAtomic = !/^(ld|st)(\d|[utn]?[rp])/.test(mnemonic);
    put(8 * registerNumber(address.base), 8, BigInt(MEMORY.address + (isAtomic ? 0 : random.below(16)) - distance));
    // Half of the comparisons find what they expect.
    const expected = mnemonic.startsWith('cas') && random.below(2) ? operands.slice(0, operands.length >> 1) : [];
    for (const [part, each] of expected.entries()) {
      const size = laneBytes(registerView(each));
      put(
        MEMORY.offset + part * size,
        size,
        registerNumber(each) < GENERALS ? view.getBigUint64(8 * registerNumber(each), true) : 0n,
      );
    }
  }
  return new Uint8Array(view.buffer);
}

export function drawCases(seed, rounds, only) {
  const random = seededRandom(seed);
  const forms = allForms().filter(
    ({ role, mnemonic }) => role === 'instruction' && !LEAVES.test(mnemonic) && only.test(mnemonic),
  );
  return Array.from({ length: rounds }, () => forms)
    .flat()
    .map((form) => {
      const instruction = drawInstruction(form, random);
      const states = Array.from({ length: STATES }, () => drawState(instruction, random));
      return { text: formatInstruction(instruction), word: encode(instruction), states };
    });
}
