/** Bits of `edx` in leaf 1, which Linux also passes as `AT_HWCAP`. MMX is not among them. */
const baseFeatures = { fpu: 0, tsc: 4, cmpxchg8b: 8, cmov: 15, clflush: 19, fxsave: 24, sse: 25, sse2: 26 };
const laterFeatures = { cmpxchg16b: 13, popcnt: 23, hypervisor: 31 };
const extendedFeatures = { syscall: 11, noExecute: 20, longMode: 29 };
const laterExtendedFeatures = { lahf: 0, lzcnt: 5, prefetchw: 8 };

function maskOf(features: Record<string, number>): number {
  return Object.values(features).reduce((mask, place) => mask | (1 << place), 0);
}

export const hardwareCapabilities = maskOf(baseFeatures);

function wordsOf(text: string, size: number): number[] {
  return [...new Int32Array(new TextEncoder().encode(text.padEnd(size, '\0')).buffer)];
}

/**
 * What `cpuid` puts in `eax`, `ebx`, `ecx` and `edx`. glibc's loader refuses a processor without MMX, which is part of
 * the x86-64 baseline, though it never uses it. So the loader alone is told that there is MMX.
 */
export function identify(leaf: number, isForLoader: boolean): readonly number[] {
  switch (leaf) {
    case 0:
    case 0x8000_0000: {
      // glibc reads the feature bits only of vendors that it knows.
      const [first, second, third] = wordsOf('AuthenticAMD', 12);
      return [leaf === 0 ? 1 : 0x8000_0006, first, third, second];
    }
    case 1:
      return [0x0f00, 0x0800, maskOf(laterFeatures), hardwareCapabilities | (isForLoader ? maskOf({ mmx: 23 }) : 0)];
    case 0x8000_0001:
      return [0x0f00, 0, maskOf(laterExtendedFeatures), maskOf(extendedFeatures)];
    case 0x8000_0002:
    case 0x8000_0003:
    case 0x8000_0004:
      return wordsOf('Callframe x86 emulator', 48).slice((leaf - 0x8000_0002) * 4);
    // Cache sizes, from which glibc chooses how to copy memory: 64 KiB, 512 KiB and 16 MiB, in lines of 64 bytes.
    case 0x8000_0005:
      return [0, 0, 0x4002_0140, 0x4002_0140];
    case 0x8000_0006:
      return [0, 0, 0x0200_8140, 0x0080_8140];
    default:
      return [0, 0, 0, 0];
  }
}
