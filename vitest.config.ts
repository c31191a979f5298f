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
    // The tests keep every core busy, so V8's optimiser has none to itself. With less inlining they take a quarter less time.
    execArgv: [
      '--max-inlined-bytecode-size-cumulative=200',
      '--max-inlined-bytecode-size=80',
      '--no-polymorphic-inlining',
      '--no-turbo-loop-peeling',
      '--min-semi-space-size=32',
      '--max-semi-space-size=32',
    ],
    // Vitest's module transform slows hot loops some thirty times, so built packages are loaded by Node itself.
    server: { deps: { external: [/\/(packages|apps)\/[^/]+\/dist\//] } },
  },
});
