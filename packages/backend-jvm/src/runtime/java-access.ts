// The methods of a library's memory class, which calls itself `Self`.
import { element, exception, SCALARS } from './memory.ts';

const scalars = SCALARS.map(
  ([name, descriptor, prefix]) => `
.method public static get${name}(I)${descriptor}
    iload_0
    invokestatic Program/$get${name}(I)${descriptor}
    ${prefix}return
.end method

.method public static put${name}(I${descriptor})V
    iload_0
    ${prefix}load_1
    invokestatic Program/$put${name}(I${descriptor})V
    return
.end method
`,
);

export const MEMORY_ACCESS = `
${scalars.join('')}
.method public static getBytes(II)[B
    iload_1
    newarray byte
    astore_2
    iload_1
    ifeq Done
    ${element(0)}
    aload_2
    iconst_0
    iload_1
    invokestatic java/lang/System/arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V
Done:
    aload_2
    areturn
.end method

.method public static putBytes(I[B)V
    iload_0
    aload_1
    invokestatic Program/$putBytes(I[B)V
    return
.end method

.method public static getString(I)Ljava/lang/String;
    iload_0
    ifeq Null
    iload_0
    invokestatic Program/$getString(I)Ljava/lang/String;
    areturn
Null:
    aconst_null
    areturn
.end method
`;

export const ALLOCATION = `
.method public static allocate(I)I
    iload_0
    invokestatic Program/malloc(I)I
    dup
    ifeq Full
    ireturn
Full:
    ${exception('OutOfMemoryError', "C's heap has no room")}
    athrow
.end method

.method public static free(I)V
    iload_0
    invokestatic Program/free(I)V
    return
.end method

.method public static newBytes([B)I
    aload_0
    arraylength
    iconst_1
    invokestatic java/lang/Math/max(II)I
    invokestatic Self/allocate(I)I
    dup
    aload_0
    invokestatic Program/$putBytes(I[B)V
    ireturn
.end method

.method public static newString(Ljava/lang/String;)I
    aload_0
    ifnull Null
    aload_0
    invokestatic Program/$encode(Ljava/lang/String;)[B
    invokestatic Self/newBytes([B)I
    ireturn
Null:
    iconst_0
    ireturn
.end method
`;
