import { files, headers } from './system.generated.ts';

/**
 * The JVM's part of the C library: the system layer, which is written in C over Java imports, and `<java.h>`. Give the
 * layer and its files to `cLibrary`, and add the headers to the result's.
 */
export const cSources: {
  readonly layer: string;
  readonly entry: string;
  readonly files: Readonly<Record<string, string>>;
  readonly headers: Readonly<Record<string, string>>;
} = { layer: 'jvm', entry: '__jvm_start', files, headers };
