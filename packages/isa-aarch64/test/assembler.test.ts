import {
  addressOf,
  assemble,
  canEncode,
  disassemble,
  immediate,
  isFloatImmediate,
  isLogicalImmediate,
  ListingStream,
  memory,
  ObjectStream,
  register,
  SP,
  View,
} from '@callframe/isa-aarch64';
import { expect, it } from 'vitest';

const x0 = register(View.X, 0);

function wordsOf(write) {
  const stream = new ObjectStream();
  write(stream);
  return [...new Uint32Array(stream.finish().object.sections[0].bytes.slice().buffer)];
}

it('makes the same code directly and by way of a listing', () => {
  const write = (stream) => {
    const label = stream.newLabel();
    stream.label(label);
    stream.emit('sub', SP, SP, immediate(0x3000));
    stream.emit('ldr', x0, memory(SP, -3));
    stream.emit('b.ne', addressOf(label));
    assemble('ldr x0, =0x1122334455', stream);
  };
  const listing = new ListingStream();
  write(listing);
  const expected = [0xd1400fff, 0xf85fd3e0, 0x54ffffc1, 0x58000020, 0x22334455, 0x11];
  expect(wordsOf(write)).toEqual(expected);
  expect(wordsOf((stream) => assemble(listing.finish(), stream))).toEqual(expected);
});

it('knows exactly the logical immediates', () => {
  const valid = new Set();
  for (let size = 2n; size <= 64n; size *= 2n)
    for (let ones = 1n; ones < size; ones++)
      for (let turn = 0n; turn < size; turn++) {
        const run = ((1n << ones) - 1n) << turn;
        valid.add(BigInt.asUintN(Number(size), run | (run >> size)) * ((2n ** 64n - 1n) / (2n ** size - 1n)));
      }
  expect(valid.size).toBe(5334);
  const tried = [...valid].flatMap((value) => [value, value ^ 1n, value ^ (1n << 37n), value ^ 0x300000003n]);
  expect(tried.filter((value) => isLogicalImmediate(value, 64) !== valid.has(value))).toEqual([]);
  expect([-2, 0xffffffff, 0x1_0000_0001, 0x55555555].map((value) => isLogicalImmediate(value, 32))).toEqual([
    true,
    false,
    false,
    true,
  ]);
});

it('says which constants fit', () => {
  expect([0.125, 31, -1.9375, 0, 32, 0.1, Number.NaN].map(isFloatImmediate)).toEqual([
    true,
    true,
    true,
    false,
    false,
    false,
    false,
  ]);
  expect([4095, 4096, 4097, -4095].map((value) => canEncode('add', x0, x0, immediate(value)))).toEqual([
    true,
    true,
    false,
    true,
  ]);
});

it('shows targets as addresses', () => {
  expect([0x97ffffff, 0xb0000000, 0xffffffff].map((word) => disassemble(word, 0x1234))).toEqual([
    'bl 0x1230',
    'adrp x0, 0x2000',
    '.inst 0xffffffff',
  ]);
});

it.each([
  ['frob x0', "a.s:1:1: there is no instruction 'frob'"],
  ['add x0, w1, 1', 'operand 2 is of the wrong kind or out of range'],
  ['ldr x0, [x1, 32768]', 'operand 2 is of the wrong kind or out of range'],
  ['mov w0, 0x12345', 'operand 2 is of the wrong kind or out of range'],
  ['mul x0, x1', 'an operand is missing'],
  ['add x0, x0, :got:a', 'operand 3'],
  ['ld1 {v0.4s, v2.4s}, [x0]', 'consecutive registers'],
  ['fmov d0, 0x3ff', 'not a decimal floating-point number'],
  ['tbz x0, 1, 1f; .zero 32768; 1:', 'does not fit in 16 bits'],
])('refuses `%s`', (source, message) => {
  expect(() => wordsOf((stream) => assemble(source, stream, { file: 'a.s' }))).toThrow(message);
});
