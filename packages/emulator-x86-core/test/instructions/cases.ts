import { Mnemonic, Register, registerNumber, registerSize } from '@callframe/isa-x86';
import { instanceOf, isMemory } from './forms.ts';
import { field, image, recordSize, segmentBase, skippedSize, windowAddress, windowSize } from './layout.ts';
import { get, put } from './values.ts';

const [ax, cx, dx, bx, sp, bp, si, di] = [0, 1, 2, 3, 4, 5, 6, 7];

/** The size of the floats that an instruction reads, or 1 for integers. */
function poolFor(name, memory) {
  if (/str[im]$/.test(name)) return 'text';
  if (name === 'Vcvtps2ph') return 4;
  if (/^Fi|^V?cvt(si|dq|ph)/i.test(name)) return 1;
  if (name[0] === 'F') return [4, 8, 10].includes(memory?.size) ? memory.size : 1;
  const suffix = /^V?cvtt?[ps]([sd])|[ps]([sd])$/i.exec(name);
  return suffix ? ((suffix[1] ?? suffix[2]) === 's' ? 4 : 8) : 1;
}

function randomRecord(name, memory, pools, random) {
  const record = new Uint8Array(recordSize);
  const fill = (start, size, pool) => {
    // Drawing from a few makes equal operands common.
    const choices = random.below(4) ? pool : [random.pick(pool), random.pick(pool)];
    for (let at = start; at < start + size; at += pool[0].length > 8 ? 16 : pool[0].length)
      record.set(random.pick(choices), at);
  };
  fill(0, 128, pools[1]);
  fill(field.window, windowSize, pools[poolFor(name, memory)]);
  fill(field.floats + image.vectors, 256, pools[poolFor(name)]);
  fill(field.upperHalves, 256, pools[poolFor(name)]);
  fill(field.floats + image.stack, 128, pools[10]);
  put(record, field.flags, 2, (random.below(0x1000) & 0xcd5) | 0x202);
  const rounding = () => (random.below(3) ? 0 : random.below(4));
  const sometimes = (bits) => (random.below(6) ? 0 : random.below(0x1_0000) & bits);
  const top = random.below(8);
  const depth = random.pick([7, 7, 7, 7, 7, 7, 8, random.below(8)]);
  const present = (2 ** depth - 1) << top;
  put(record, field.floats + image.control, 2, 0x7f | (random.pick([3, 3, 3, 3, 2, 0]) << 8) | (rounding() << 10));
  put(record, field.floats + image.status, 2, (top << 11) | (random.below(0x8000) & 0x4500));
  put(record, field.floats + image.tags, 1, present | (present >> 8));
  put(
    record,
    field.floats + image.mxcsr,
    2,
    (0x1f80 ^ sometimes(0x1f80) ^ sometimes(0x8040)) |
      (rounding() << 13) |
      random.pick([0, 0x20, 0x20, random.below(0x40), 0x3f ^ (1 << random.below(6))]),
  );
  return record;
}

/** Makes the memory operand come to `target`, by its base register or else its displacement. */
function aim({ bytes, decoded, displacementAt, isAbsolute }, memory, target, address, record, mode, random) {
  let rest = target - (memory.segment === Register.Gs ? segmentBase : 0);
  if (memory.index !== Register.None && registerSize(memory.index) < 16) {
    const index = random.below(2000) - 1000;
    put(record, registerNumber(memory.index) * 8, decoded.addressSize, index);
    rest -= index * memory.scale;
  }
  if (memory.base === Register.Rip) put(bytes, displacementAt, 4, rest - address - bytes.length);
  else if (memory.base === Register.None) put(bytes, displacementAt, isAbsolute ? decoded.addressSize : 4, rest);
  else
    put(record, registerNumber(memory.base) * 8, Math.min(decoded.addressSize, mode / 8), rest - memory.displacement);
}

/** Gives the lanes that the mask picks indexes within the window. The others keep theirs, which may lead anywhere. */
function aimGather(name, { operands: [, memory, mask] }, record, random) {
  const indexSize = /gatherq/.test(name) ? 8 : 4;
  const placeOf = (register, at) =>
    (at < 16 ? field.floats + image.vectors : field.upperHalves - 16) + registerNumber(register) * 16 + at;
  for (let lane = 0; lane < 32 / Math.max(indexSize, memory.size); lane++) {
    if (record[placeOf(mask, (lane + 1) * memory.size - 1)] & 0x80)
      put(record, placeOf(memory.index, lane * indexSize), indexSize, random.below(24) - 12);
  }
}

/** An instruction of a form and a state to run it in, or nothing if these choices do not go together. */
export function tryCase(form, mode, address, pools, random) {
  const instance = instanceOf(form, mode, address, random);
  const { bytes, decoded } = instance;
  const { operands, operandSize } = decoded;
  const name = Mnemonic[decoded.mnemonic];
  const memory = operands.find(isMemory);
  const record = randomRecord(name, memory, pools, random);
  const addressing = [memory?.base, memory?.index]
    .filter((register) => register && register !== Register.Rip && registerSize(register) < 16)
    .map(registerNumber);
  let clashes = false;
  const set = (number, value) => {
    clashes ||= addressing.includes(number);
    put(record, number * 8, 8, value);
  };

  const offset =
    memory?.size > 16 && name[0] === 'F' ? 0 : 96 + (random.below(memory?.size >= 16 ? 8 : 2) ? 0 : random.below(17));
  const at = field.window + offset;
  const landing = address + bytes.length + skippedSize(mode);
  if (/^(Push|Pop(?!cnt)|Call|Ret|Enter|Leave)/.test(name)) set(sp, windowAddress + 192);
  if (memory) aim(instance, memory, windowAddress + offset, address, record, mode, random);

  if (/^(Movs|Cmps|Stos|Lods|Scas)[bwlq]$|^V?maskmovdqu|^Xlat/i.test(name)) {
    const moved = decoded.segment === Register.Gs ? segmentBase : 0;
    set(cx, random.below(9));
    set(si, windowAddress + 96 + random.below(3) * 16 - moved);
    set(di, windowAddress + 96 + random.pick([0, 1, 16, 32]) - (/mask/i.test(name) ? moved : 0));
    set(bx, windowAddress - moved);
  } else if (/^(Call|Jmp|J[a-z]+|Loop)/.test(name)) {
    const width = bytes.length - instance.opcodeEnd;
    if (memory) put(record, at, 8, landing);
    else if (typeof operands[0] === 'number') set(registerNumber(operands[0]), landing);
    else put(bytes, bytes.length - width, width, skippedSize(mode));
    if (name === 'Call' && operands[0] === (mode === 64 ? Register.Rsp : Register.Esp)) return undefined;
    if (/^(Loop|J.cxz)/.test(name) && random.below(2)) set(cx, random.pick([0, 1, 2 ** 32, 2 ** 32 + 1]));
  } else if (name === 'Ret') {
    put(record, field.window + 192, 8, landing);
  } else if (name === 'Enter' || name === 'Leave') {
    set(bp, windowAddress + 96);
    if (name === 'Enter') bytes.set([random.below(256), 0, random.below(5)], bytes.length - 3);
  } else if (name === 'Popf') {
    put(record, field.window + 192, 8, random.below(0x1000) & 0xcd5);
  } else if (/^Bt/.test(name) && memory && typeof operands[1] === 'number') {
    set(registerNumber(operands[1]), random.below(1200) - 600);
  } else if (/^Sh[lr]d/.test(name) && operandSize === 2) {
    if (operands[2] === Register.Cl) set(cx, random.below(16));
    else bytes[bytes.length - 1] &= 15;
  } else if (/^I?div$/i.test(name) && random.below(3)) {
    set(dx, random.pick([0, 0, -1, 5, get(record, dx * 8, 8) >> 2n]));
    if (operandSize === 1) set(ax, random.below(2000) - 500);
  } else if (/^Cmpxchg\d/.test(name) && random.below(2)) {
    set(ax, get(record, at, memory.size / 2));
    set(dx, get(record, at + memory.size / 2, memory.size / 2));
  } else if (name === 'Fbld') {
    for (let index = 0; index < 9; index++) record[at + index] = random.below(10) * 16 + random.below(10);
  } else if (/gather/.test(name)) {
    aimGather(name, decoded, record, random);
  } else if (/cmpestr/.test(name)) {
    for (const number of [ax, dx]) if (random.below(4)) set(number, random.below(40) - 20);
  } else if (/ldmxcsr/i.test(name)) {
    put(record, at, 4, 0x1f80 | (random.below(4) << 13));
  } else if (/^(Fldcw|Fldenv|Frstor)$/.test(name)) {
    record[at] |= 0x3f;
  }
  return clashes ? undefined : { name, bytes, decoded, record };
}
