#!/usr/bin/env node
// `callframe ranlib` as one word.
import { startTool } from './start-tool.ts';

startTool('ranlib', process.argv.slice(2));
