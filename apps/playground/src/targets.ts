import type { Target } from '@callframe/driver';
import { builtInTargets } from '@callframe/targets';

/** The targets that the page offers: the built-in ones, and those of other packages that can show their frames. */
export const OFFERED_TARGETS: readonly { readonly name: string; load(): Promise<Target> }[] = [
  ...builtInTargets,
  { name: 'aarch64', load: async () => (await import('@callframe/backend-aarch64')).default },
];
