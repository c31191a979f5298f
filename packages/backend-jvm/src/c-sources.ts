import { files, headers } from './system.generated.ts';

/**
 * The JVM's part of the C library: the system layer, which is written in C over Java imports, and `<java.h>`. Give the
 * layer and its files to `cLibrary`, and add the headers to the result's.
 */
export const cSources: {
  readonly layer: string;
  /** The functions that start a program and a library. They call the C library's own. */
  readonly entry: string;
  readonly initializer: string;
  readonly files: Readonly<Record<string, string>>;
  readonly headers: Readonly<Record<string, string>>;
} = { layer: 'jvm', entry: '__jvm_start', initializer: '__jvm_load', files, headers };
