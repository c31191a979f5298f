#!/usr/bin/env node
// `callframe cc` as one word, which is what ccache and distcc look for.
import { startTool } from './start-tool.ts';

startTool('cc', process.argv.slice(2));
