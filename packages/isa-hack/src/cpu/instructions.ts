/*
 * An A-instruction is 0vvvvvvvvvvvvvvv and loads the register A with v.
 * A C-instruction is 111accccccdddjjj: a picks M or A as the ALU's second input, c drives the ALU,
 * d names the destinations, and j the signs of the result on which to jump.
 */

/** The bits of a C-instruction. */
export const InstructionBit = {
  compute: 0x8000,
  readsMemory: 0x1000,
  zeroX: 0x800,
  invertX: 0x400,
  zeroY: 0x200,
  invertY: 0x100,
  add: 0x80,
  invertResult: 0x40,
  writesA: 0x20,
  writesD: 0x10,
  writesMemory: 0x8,
  jumpIfNegative: 0x4,
  jumpIfZero: 0x2,
  jumpIfPositive: 0x1,
} as const;

/** The c bits of each computation. Writing M for A sets the a bit. */
const COMPUTATIONS: Readonly<Record<string, number>> = {
  '0': 0b101010,
  '1': 0b111111,
  '-1': 0b111010,
  D: 0b001100,
  A: 0b110000,
  '!D': 0b001101,
  '!A': 0b110001,
  '-D': 0b001111,
  '-A': 0b110011,
  'D+1': 0b011111,
  'A+1': 0b110111,
  'D-1': 0b001110,
  'A-1': 0b110010,
  'D+A': 0b000010,
  'D-A': 0b010011,
  'A-D': 0b000111,
  'D&A': 0b000000,
  'D|A': 0b010101,
};
const DESTINATIONS = ['', 'M', 'D', 'MD', 'A', 'AM', 'AD', 'AMD'];
const JUMPS = ['', 'JGT', 'JEQ', 'JGE', 'JLT', 'JNE', 'JLE', 'JMP'];

export const COMPUTE_PREFIX = 0xe000;

/** The a and c bits in place. The operands of `+`, `&` and `|` may come in either order. */
export function encodeComputation(text: string): number | undefined {
  const plain = text.replace('M', 'A');
  const spelling = [plain, plain.replace(/^(.)([+&|])(.)$/, '$3$2$1')].find((key) => Object.hasOwn(COMPUTATIONS, key));
  if (spelling === undefined) return undefined;
  return (COMPUTATIONS[spelling] << 6) | (plain === text ? 0 : InstructionBit.readsMemory);
}

/** The d bits in place. The registers may come in any order. */
export function encodeDestination(text: string): number | undefined {
  const sorted = (registers: string): string => [...registers].sort().join('');
  const index = DESTINATIONS.map(sorted).indexOf(sorted(text));
  return index > 0 ? index << 3 : undefined;
}

export function encodeJump(text: string): number | undefined {
  return JUMPS.indexOf(text) > 0 ? JUMPS.indexOf(text) : undefined;
}

/**
 * One instruction in assembly language. An ALU setting that has no mnemonic is shown by its bits, as `alu(0000001)`.
 */
export function disassemble(word: number): string {
  if (!(word & InstructionBit.compute)) return `@${word}`;
  const control = (word >> 6) & 0x7f;
  const name = Object.keys(COMPUTATIONS).find((key) => COMPUTATIONS[key] === (control & 0x3f));
  const computation = name?.replace('A', word & InstructionBit.readsMemory ? 'M' : 'A');
  const destination = DESTINATIONS[(word >> 3) & 7];
  const jump = JUMPS[word & 7];
  const middle = computation ?? `alu(${control.toString(2).padStart(7, '0')})`;
  return `${destination && `${destination}=`}${middle}${jump && `;${jump}`}`;
}
