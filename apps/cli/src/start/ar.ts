#!/usr/bin/env node
// `callframe ar` as one word.
import { startTool } from './start-tool.ts';

startTool('ar', process.argv.slice(2));
