import { createHash } from 'node:crypto';
import { readJar, writeJar } from '@callframe/isa-jvm';

export interface Random {
  below(limit: number): number;
  pick<Item>(items: readonly Item[]): Item;
}

export function seeded(seed: number): Random {
  let drawn = 0;
  const below = (limit: number): number =>
    createHash('sha1').update(`${seed} ${drawn++}`).digest().readUInt32LE() % limit;
  return { below, pick: (items) => items[below(items.length)] };
}

const NUMBERS = [
  '0',
  '1',
  '-1',
  '7',
  '64',
  '255',
  '65536',
  '2147483647',
  '4294967296',
  '9223372036854775807',
  '1e400',
  '0.5',
];
const WORDS = `void char unsigned long double struct union enum const volatile static extern typedef inline goto case
  default return sizeof _Bool _Alignas _Generic __attribute__ ... # ## i8 i64 f32 f80 ptr slot jump musttail`.split(
  /\s+/,
);

/** One to three changes of tokens or lines. A token is often replaced by one of its own kind, to get past the parser. */
export function mutateText(bytes: Uint8Array, { below, pick }: Random): Uint8Array {
  let text = Buffer.from(bytes).toString('latin1');
  for (let changes = 1 + below(3); changes > 0; changes--) {
    const byLine = below(4) === 0;
    const parts = text.match(byLine ? /.*\n?/g : /[%@]?[\w.]+\s*|[-+*/%&|^<>=!]+\s*|[\s\S]\s*/g) ?? [''];
    const at = below(parts.length);
    const kindOf = (part: string): string =>
      part
        .slice(0, 1)
        .replace(/\d/, '0')
        .replace(/[a-z_]/i, 'a')
        .replace(/[-+*/&|^<>=!]/, '+');
    const akin = (): string[] => [
      kindOf(parts[at]) === '0'
        ? `${pick(NUMBERS)} `
        : pick(parts.filter((part) => kindOf(part) === kindOf(parts[at]))),
    ];
    const others = [
      (): string[] => [],
      (): string[] => [pick(parts)],
      (): string[] => [pick(parts), parts[at]],
      (): string[] => [`${pick(WORDS)} `, parts[at]],
      (): string[] => [String.fromCharCode(below(256))],
    ];
    parts.splice(at, 1, ...(below(2) ? akin : pick(others))());
    text = parts.join('');
  }
  return Buffer.from(text, 'latin1');
}

/** Cuts a file short, or changes a few bytes, most often near its ends, where the tables are. */
export function mutateBytes(original: Uint8Array, { below, pick }: Random): Uint8Array {
  if (below(10) === 0) return original.subarray(0, below(original.length));
  const bytes = Uint8Array.from(original);
  for (let changes = 1 + below(4); changes > 0; changes--) {
    const near = below(Math.min(400, bytes.length));
    const at = pick([near, bytes.length - 1 - near, below(bytes.length), below(bytes.length)]);
    bytes[at] = pick([0, 0xff, 0x7f, bytes[at] ^ 1, bytes[at] + 1, below(256)]);
  }
  return bytes;
}

/** Damage to the archive itself seldom gets as far as its classes. */
export function mutateJar(bytes: Uint8Array, random: Random): Uint8Array {
  if (random.below(4) === 0) return mutateBytes(bytes, random);
  const jar = readJar(bytes);
  const classes = new Map([...jar.classes].map(([name, content]) => [name, mutateBytes(content, random)]));
  const [only] = classes.values();
  return random.below(2) ? only : writeJar({ ...jar, classes });
}
