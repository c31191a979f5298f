#!/usr/bin/env node
import { pathToFileURL } from 'node:url';
import { isTool, startTool } from './start-tool.ts';

const [command, ...words] = process.argv.slice(2);
if (isTool(command)) startTool(command, words);
else void import(new URL('main.mjs', pathToFileURL(__filename)).href);
