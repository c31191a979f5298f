// What Java may do with a library's memory and handles.
import { SCALARS } from './accessors.ts';
import { exception } from './memory.ts';

/** By name in the library's memory class, the method of the runtime that does the work. */
export const MEMORY_ACCESS: Readonly<Record<string, string>> = {
  ...Object.fromEntries(SCALARS.flatMap(([name]) => [`get${name}`, `put${name}`]).map((name) => [name, `$${name}`])),
  getBytes: '$getBytes',
  putBytes: '$putBytes',
  getString: '$getString',
  newHandle: '$keep',
  getObject: '$object',
  release: '$release',
};

/** The same for the methods that need C's `malloc` and `free`. */
export const ALLOCATION_ACCESS: Readonly<Record<string, string>> = {
  allocate: '$allocate',
  free: '$free',
  newBytes: '$newBytes',
  newString: '$newString',
};

export const ALLOCATION = `
.method static $allocate(I)I
    iload_0
    invokestatic Program/malloc(I)I
    dup
    ifeq Full
    ireturn
Full:
    ${exception('OutOfMemoryError', "C's heap has no room")}
    athrow
.end method

.method static $free(I)V
    iload_0
    invokestatic Program/free(I)V
    return
.end method

.method static $newBytes([B)I
    aload_0
    arraylength
    iconst_1
    invokestatic java/lang/Math/max(II)I
    invokestatic Program/$allocate(I)I
    dup
    aload_0
    invokestatic Program/$putBytes(I[B)V
    ireturn
.end method

.method static $newString(Ljava/lang/String;)I
    aload_0
    ifnull Null
    aload_0
    invokestatic Program/$encode(Ljava/lang/String;)[B
    invokestatic Program/$newBytes([B)I
    ireturn
Null:
    iconst_0
    ireturn
.end method
`;
