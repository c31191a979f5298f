import { Component, Image } from './saved-state.ts';

/** Bits of `edx` in leaf 1, which Linux also passes as `AT_HWCAP`. MMX is not among them. */
const baseFeatures = { fpu: 0, tsc: 4, cmpxchg8b: 8, cmov: 15, clflush: 19, fxsave: 24, sse: 25, sse2: 26 };
// biome-ignore format: a table
const laterFeatures = {
  sse3: 0, pclmul: 1, ssse3: 9, fma: 12, cmpxchg16b: 13, sse41: 19, sse42: 20, movbe: 22, popcnt: 23, aes: 25,
  xsave: 26, xsaveEnabled: 27, avx: 28, f16c: 29, hypervisor: 31,
};
const structuredFeatures = { bmi1: 3, avx2: 5, bmi2: 8 };
const extendedFeatures = { syscall: 11, noExecute: 20, longMode: 29 };
const laterExtendedFeatures = { lahf: 0, lzcnt: 5, prefetchw: 8 };

/**
 * Family 0x15 and model 0x60 are AMD's Excavator, which has these features and does 256-bit operations in halves, as
 * the emulator does. Knowing that, glibc chooses its 128-bit string functions, which are the quicker ones here.
 */
const signature = 0x0066_0f00;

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
export function identify(leaf: number, subleaf: number, isForLoader: boolean): readonly number[] {
  switch (leaf) {
    case 0:
    case 0x8000_0000: {
      // glibc reads the feature bits only of vendors that it knows.
      const [first, second, third] = wordsOf('AuthenticAMD', 12);
      return [leaf === 0 ? 0xd : 0x8000_0006, first, third, second];
    }
    case 1:
      return [signature, 0x0800, maskOf(laterFeatures), hardwareCapabilities | (isForLoader ? maskOf({ mmx: 23 }) : 0)];
    case 7:
      return [0, subleaf === 0 ? maskOf(structuredFeatures) : 0, 0, 0];
    // The components and size of the image that `xsave` makes, and where the upper halves of `ymm` lie in it.
    case 0xd:
      if (subleaf === 0) return [Component.All, Image.End, Image.End, 0];
      return subleaf === 2 ? [Image.End - Image.UpperHalves, Image.UpperHalves, 0, 0] : [0, 0, 0, 0];
    case 0x8000_0001:
      return [signature, 0, maskOf(laterExtendedFeatures), maskOf(extendedFeatures)];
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
