#!/usr/bin/env node
// `callframe cc` as one word, which is what ccache and distcc look for.
import { cc } from './cc/cc.ts';
import { exitStatusFor } from './report.ts';

await cc(process.argv.slice(2)).catch((thrown: unknown) => {
  process.exitCode = exitStatusFor(thrown);
});
