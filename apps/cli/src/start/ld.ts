#!/usr/bin/env node
// `callframe-ld`, which is what `cc -print-prog-name=ld` names.
import { startTool } from './start-tool.ts';

startTool('ld', process.argv.slice(2));
