// Turbo's hash covers every package that this one depends on, so it changes whenever compiled libraries may.
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';

writeFileSync('src/version.generated.ts', `export const version = '${process.env.TURBO_HASH ?? randomUUID()}';\n`);
