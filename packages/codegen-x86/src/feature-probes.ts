// Asks the processor with `cpuid` whether it has a feature, by gcc's name for that.
import type { FeatureProbe } from '@callframe/ir';

/** The bits of XCR0 that say that the operating system saves the YMM registers, and the ZMM registers. */
const YMM_STATE = 0x06;
const ZMM_STATE = 0xe6;

/** For a leaf and a register, the features by their bits, and the state that those need. */
const FEATURES: readonly (readonly [leaf: number, register: string, bits: string, state?: number])[] = [
  [1, 'edx', 'cmpxchg8b:8 cmov:15 mmx:23 fxsave:24 sse:25 sse2:26'],
  [1, 'ecx', 'sse3:0 pclmul:1 ssse3:9 cmpxchg16b:13 sse4.1:19 sse4.2:20 movbe:22 popcnt:23 aes:25 osxsave:27 rdrnd:30'],
  [1, 'ecx', 'fma:12 avx:28 f16c:29', YMM_STATE],
  [7, 'ebx', 'bmi:3 bmi2:8 rdseed:18 adx:19 sha:29'],
  [7, 'ebx', 'avx2:5', YMM_STATE],
  [
    7,
    'ebx',
    'avx512f:16 avx512dq:17 avx512ifma:21 avx512pf:26 avx512er:27 avx512cd:28 avx512bw:30 avx512vl:31',
    ZMM_STATE,
  ],
  [7, 'ecx', 'gfni:8'],
  [7, 'ecx', 'vaes:9 vpclmulqdq:10', YMM_STATE],
  [7, 'ecx', 'avx512vbmi:1 avx512vbmi2:6 avx512vnni:11 avx512bitalg:12 avx512vpopcntdq:14', ZMM_STATE],
  [0x80000001, 'ecx', 'lzcnt:5 abm:5 sse4a:6'],
  [0x80000001, 'ecx', 'xop:11 fma4:16', YMM_STATE],
];

export function probeFor(name: string): FeatureProbe | undefined {
  const testBit = (leaf: number, register: string, bit: number | string): string =>
    `mov $${leaf}, %%eax; xor %%ecx, %%ecx; cpuid; bt $${bit}, %%${register}; jnc 1f`;
  for (const [leaf, register, bits, state] of FEATURES) {
    const bit = bits
      .split(' ')
      .find((each) => each.startsWith(`${name}:`))
      ?.split(':')[1];
    if (!bit) continue;
    const template = [
      `mov $${leaf >= 0x80000000 ? 0x80000000 : 0}, %%eax; cpuid; cmp $${leaf}, %%eax; jb 1f`,
      testBit(leaf, register, bit),
      ...(state ? [testBit(1, 'ecx', 27), `xor %%ecx, %%ecx; xgetbv; not %%eax; test $${state}, %%eax; jnz 1f`] : []),
      'mov $2, %%eax; jmp 2f; 1: mov $1, %%eax; 2:',
    ].join('\n');
    return { template, constraint: '=a', clobbers: ['ebx', 'ecx', 'edx'] };
  }
  return undefined;
}
