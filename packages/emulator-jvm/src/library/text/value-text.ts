import type { Instance } from '../../heap/objects.ts';
import type { WholeValue } from '../../heap/values.ts';
import type { Runtime } from '../../runtime.ts';
import { invoke } from '../definition.ts';
import { formatReal } from './numbers.ts';

/** The types that `print`, `append` and `valueOf` take. */
export const PRINTABLE = 'Object boolean char int long float double';

/** As `String.valueOf` gives it for a value of this descriptor. */
export function textOf(runtime: Runtime, descriptor: string, value: WholeValue | boolean | string): string {
  if (descriptor === 'Z') return `${Boolean(value)}`;
  if (descriptor === 'C') return String.fromCharCode(value as number);
  if (descriptor === 'F' || descriptor === 'D') return formatReal(value as number, descriptor);
  if (typeof value !== 'object' || value === null) return `${value}`;
  const text = value.type.name === 'java/lang/String' ? value : invoke(runtime, value, 'toString()Ljava/lang/String;');
  return (text as Instance<string> | null)?.state ?? 'null';
}
