import type { Backend } from '@callframe/ir';
import { locate } from './convention.ts';
import { link } from './link.ts';
import { capabilities, layout } from './machine-model.ts';
import { OUTPUTS } from './output.ts';
import { compile } from './program/compile.ts';
import { SETTINGS } from './settings.ts';

/**
 * Compiles a whole program to a JAR for Java 11 and later. The setting `class` makes a library: a class of that
 * name whose methods are the module's public functions. Without it the class is `Main`.
 */
export const jvm: Backend = {
  name: 'jvm',
  layout,
  capabilities,
  conventions: ['invokestatic'],
  macros: { __JVM__: '1', __STDC_NO_THREADS__: '1' },
  outputs: OUTPUTS,
  inputs: ['.j', '.class', '.jar'],
  settings: SETTINGS,
  locate,
  compile,
  link,
};
