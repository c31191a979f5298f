// Random values that favour the edges.

function bits(random, count) {
  let value = 0n;
  for (let done = 0; done < count; done += 16) value = (value << 16n) | BigInt(random.below(0x1_0000));
  return BigInt.asUintN(count, value);
}

export function integer(random) {
  const power = 1n << BigInt(random.pick([0, 7, 8, 15, 16, 31, 32, 63, random.below(64)]));
  const value = random.pick([
    () => bits(random, 64),
    () => bits(random, 64),
    () => bits(random, 1 + random.below(64)),
    () => BigInt(random.below(70)),
    () => power - BigInt(random.below(2)),
  ])();
  return BigInt.asUintN(64, random.below(4) ? value : -value);
}

/** The bits of a float of 4, 8 or 10 bytes. */
export function float(random, size) {
  const [exponentBits, fractionBits] = { 4: [8, 23], 8: [11, 52], 10: [15, 63] }[size];
  const largest = 2 ** exponentBits - 1;
  const near = (spread) => Math.min(Math.max((largest >> 1) + random.below(2 * spread + 1) - spread, 0), largest);
  const exponent = random.pick([
    near(1),
    near(3),
    near(3),
    near(16),
    near(66),
    near(66),
    near(1100),
    near(largest >> 1),
    0,
    random.pick([1, largest - 1, largest]),
  ]);
  const cut = BigInt(random.below(fractionBits));
  const noise = bits(random, fractionBits);
  const fraction = random.pick([
    noise,
    noise,
    noise,
    (noise >> cut) << cut,
    0n,
    (1n << BigInt(fractionBits)) - (1n << cut),
  ]);
  const head = BigInt((random.below(2) << exponentBits) | exponent);
  return size === 10
    ? (head << 64n) | (exponent ? 1n << 63n : 0n) | fraction
    : (head << BigInt(fractionBits)) | fraction;
}

export function put(bytes, offset, size, value) {
  for (let index = 0; index < size; index++)
    bytes[offset + index] = Number(BigInt.asUintN(8, BigInt(value) >> BigInt(index * 8)));
}

export function get(bytes, offset, size) {
  return bytes.subarray(offset, offset + size).reduceRight((value, byte) => (value << 8n) | BigInt(byte), 0n);
}

/** Values to copy from, by size: integers for 1, else floats. Making each afresh would take most of the test's time. */
export function makePools(random) {
  const pool = (size, make) =>
    Array.from({ length: 2000 }, () => {
      const bytes = new Uint8Array(size);
      put(bytes, 0, size, make(random, size));
      return bytes;
    });
  const character = () => BigInt(random.below(12) ? random.pick([0x61, 0x61, 0x62, 0x7a, 0xe9]) : 0);
  const text = () => Array.from({ length: 8 }, character).reduce((all, byte) => (all << 8n) | byte);
  return { text: pool(8, text), 1: pool(8, integer), 4: pool(4, float), 8: pool(8, float), 10: pool(10, float) };
}
