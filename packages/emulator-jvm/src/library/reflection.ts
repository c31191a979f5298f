/* Reflection, as far as compiled C's record locks need it: they set the range of a `FileLock`. */
import type { RuntimeClass } from '../classes/runtime-class.ts';
import type { Instance } from '../heap/objects.ts';
import { nonNull, unsupported } from '../interruptions.ts';
import type { Runtime } from '../runtime.ts';
import type { Definitions } from './definition.ts';

const FIELD_CLASS = 'java/lang/reflect/Field';
/** Each is a property of its object's `state`. */
const LONG_FIELDS = ['java.nio.channels.FileLock.position', 'java.nio.channels.FileLock.size'];

export function declaredField({ heap }: Runtime, owner: RuntimeClass, name: string): Instance<string> {
  const fullName = `${owner.javaName}.${name}`;
  if (!LONG_FIELDS.includes(fullName)) throw unsupported(`reflection on ${fullName}`);
  return heap.make(FIELD_CLASS, name);
}

export function reflection(): Definitions {
  return {
    [FIELD_CLASS]: {
      methods: {
        'boolean trySetAccessible()': () => true,
        'void setLong(Object, long)': (
          field: Instance<string>,
          owner: Instance<Record<string, bigint>> | null,
          value: bigint,
        ) => {
          nonNull(owner).state[field.state] = value;
        },
      },
    },
  };
}
