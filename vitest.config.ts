import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { SkippedOracleReporter } from './tests/support/skipped-oracle-reporter.ts';

export default defineConfig({
  resolve: { alias: { '#support': fileURLToPath(new URL('tests/support/index.ts', import.meta.url)) } },
  test: {
    include: ['{packages,apps}/*/test/**/*.test.ts', 'tests/**/*.test.ts'],
    reporters: ['dot', new SkippedOracleReporter()],
    testTimeout: 180_000,
    hookTimeout: 180_000,
    isolate: false,
    maxWorkers: '100%',
    // Vitest's module transform slows hot loops some thirty times, so built packages are loaded by Node itself.
    server: { deps: { external: [/\/(packages|apps)\/[^/]+\/dist\//] } },
  },
});
