// A program that loads each state into the registers and some memory, runs an instruction, and saves what is there.
import { link } from '@callframe/elf';
import { assemble, ObjectStream } from '@callframe/isa-aarch64';
import { completeObject } from '@callframe/object';

export const [GENERALS, VECTORS] = [8, 8];
export const STATES = Number(process.env.CALLFRAME_STATES ?? 3);
/** A record has x0 to x7, v0 to v7, nzcv, fpcr, fpsr, whether a branch was taken, and then 80 bytes of memory. */
export const RECORD_SIZE = 304;
export const MEMORY = { offset: 224, address: 0x2000_0000 };

const FIELDS = [
  ...Array.from({ length: GENERALS }, (_, number) => [`x${number}`, 8]),
  ...Array.from({ length: VECTORS }, (_, number) => [`v${number}`, 16]),
  ...['nzcv', 'fpcr', 'fpsr', 'taken'].map((name) => [name, 8]),
  ['memory', 80],
];

/** Moves the registers with `ldp` or `stp`. */
const moveRegisters = (verb) =>
  [0, 2, 4, 6]
    .map((n) => `${verb} x${n}, x${n + 1}, [x20, ${8 * n}]; ${verb} q${n}, q${n + 1}, [x20, ${64 + 16 * n}]`)
    .join('\n');

const DRIVER = `
  .globl _start
  _start:
  mov x0, ${MEMORY.address}; mov x1, 4096; mov x2, 3; mov x3, 0x32; mov x4, -1; mov x5, 0; mov x8, 222; svc 0
  mov x21, x0
  adrp x20, records; add x20, x20, :lo12:records; mov x22, x20
  adrp x23, cases; add x23, x23, :lo12:cases
  1: mov x24, STATES
  2: add x25, x20, ${MEMORY.offset}
  ld1 {v0.2d-v3.2d}, [x25]; st1 {v0.2d-v3.2d}, [x21]; ldr q0, [x25, 64]; str q0, [x21, 64]
  ${moveRegisters('ldp')}
  ldp x9, x10, [x20, 192]; ldr x11, [x20, 208]; msr nzcv, x9; msr fpcr, x10; msr fpsr, x11
  mov x12, 1; clrex
  blr x23
  mrs x9, nzcv; mrs x10, fpcr; mrs x11, fpsr; stp x9, x10, [x20, 192]; stp x11, x12, [x20, 208]
  ${moveRegisters('stp')}
  ld1 {v0.2d-v3.2d}, [x21]; st1 {v0.2d-v3.2d}, [x25]; ldr q0, [x21, 64]; str q0, [x25, 64]
  add x20, x20, ${RECORD_SIZE}; subs x24, x24, 1; b.ne 2b
  add x23, x23, 12; ldr w9, [x23]; cbnz w9, 1b
  3: mov x0, 1; mov x1, x22; sub x2, x20, x22; mov x8, 64; svc 0; add x22, x22, x0; cmp x22, x20; b.lo 3b
  mov x0, 0; mov x8, 94; svc 0
  cases:`;

export function buildProgram(cases) {
  const stream = new ObjectStream();
  const code = cases.map(({ word }) => `.inst ${word}; mov x12, 0; ret`).join('\n');
  assemble(`${DRIVER}\n${code}\n.zero 32; .data; .balign 16; records:`, stream, {
    constants: new Map([['STATES', STATES]]),
  });
  stream.section('.data');
  for (const { states } of cases) for (const state of states) stream.bytes(state);
  return link([{ name: 'cases.o', content: completeObject(stream.finish()) }]).bytes;
}

/** Describes the first state of each case that ends differently. */
export function differences(cases, actual, expected) {
  const fieldsOf = (record) => {
    let end = 0;
    return FIELDS.map(([name, size]) => {
      end += size;
      const highestFirst = Buffer.from(record.subarray(end - size, end)).reverse();
      return `${name}=${highestFirst.toString('hex')}`;
    });
  };
  return cases.flatMap(({ text, states }, index) => {
    const record = (output, state) => output.subarray((index * STATES + state) * RECORD_SIZE).subarray(0, RECORD_SIZE);
    const state = states.findIndex((_, each) => !record(actual, each).equals(record(expected, each)));
    if (state < 0) return [];
    const [before, ours, theirs] = [states[state], record(actual, state), record(expected, state)].map(fieldsOf);
    const wrong = (fields) => fields.filter((_, at) => ours[at] !== theirs[at]).join(' ');
    const isRead = (field) =>
      field[0] === 'f' || new RegExp(`${field[0] === 'x' ? '[wx]' : '[vbhsdq]'}${field[1]}\\b`).test(text);
    return `${text} from ${before.filter(isRead).join(' ')}\n  gives ${wrong(ours)}\n  not   ${wrong(theirs)}`;
  });
}
