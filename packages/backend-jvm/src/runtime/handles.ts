// Compiled code holds a Java object by a handle, an int that indexes one of two tables:
//
//   0      null
//   n > 0  `$locals[n - 1]`: a local handle. Locals form a stack, so a scope releases all of its own at once.
//   n < 0  `$kept[~n]`: a kept handle, which lasts until it is released.

const OBJECTS = '[Ljava/lang/Object;';
const FIRST_CAPACITY = 16;

/** The code that makes both tables. */
export const CREATE_HANDLE_TABLES = ['$locals', '$kept']
  .map(
    (table) => `
    bipush ${FIRST_CAPACITY}
    anewarray java/lang/Object
    putstatic Program/${table} ${OBJECTS}`,
  )
  .join('');

function doubleTable(table: string): string {
  return `getstatic Program/${table} ${OBJECTS}
    dup
    arraylength
    iconst_2
    imul
    invokestatic java/util/Arrays/copyOf(${OBJECTS}I)${OBJECTS}
    putstatic Program/${table} ${OBJECTS}`;
}

function increase(field: string, amount: 1 | -1): string {
  return `getstatic Program/${field} I
    iconst_${amount < 0 ? 'm1' : 1}
    iadd
    putstatic Program/${field} I`;
}

export const HANDLES = `
.field static $locals ${OBJECTS}
.field static $localCount I
.field static $kept ${OBJECTS}
.field static $keptCount I
.field static $lastKept I
.field static $exception Ljava/lang/Throwable;

.method static $object(I)Ljava/lang/Object;
    iload_0
    ifeq Null
    iload_0
    iflt Kept
    getstatic Program/$locals ${OBJECTS}
    iload_0
    iconst_1
    isub
    aaload
    areturn
Kept:
    getstatic Program/$kept ${OBJECTS}
    iload_0
    iconst_m1
    ixor
    aaload
    areturn
Null:
    aconst_null
    areturn
.end method

.method static $newHandle(Ljava/lang/Object;)I
    aload_0
    ifnull Null
    getstatic Program/$localCount I
    getstatic Program/$locals ${OBJECTS}
    arraylength
    if_icmplt Push
    ${doubleTable('$locals')}
Push:
    getstatic Program/$locals ${OBJECTS}
    getstatic Program/$localCount I
    aload_0
    aastore
    ${increase('$localCount', 1)}
    getstatic Program/$localCount I
    ireturn
Null:
    iconst_0
    ireturn
.end method

; Releases local handles until only so many are left.
.method static $releaseLocals(I)V
Next:
    getstatic Program/$localCount I
    iload_0
    if_icmple Done
    ${increase('$localCount', -1)}
    getstatic Program/$locals ${OBJECTS}
    getstatic Program/$localCount I
    aconst_null
    aastore
    goto Next
Done:
    return
.end method

; The search for a free place goes on from the last one. It is short on average, since half of the table is free.
.method static $keep(Ljava/lang/Object;)I
    aload_0
    ifnull Null
    ${increase('$keptCount', 1)}
    getstatic Program/$keptCount I
    iconst_2
    imul
    getstatic Program/$kept ${OBJECTS}
    arraylength
    if_icmple Search
    ${doubleTable('$kept')}
Search:
    getstatic Program/$kept ${OBJECTS}
    getstatic Program/$lastKept I
    iconst_1
    iadd
    getstatic Program/$kept ${OBJECTS}
    arraylength
    irem
    dup
    putstatic Program/$lastKept I
    aaload
    ifnonnull Search
    getstatic Program/$kept ${OBJECTS}
    getstatic Program/$lastKept I
    aload_0
    aastore
    getstatic Program/$lastKept I
    iconst_m1
    ixor
    ireturn
Null:
    iconst_0
    ireturn
.end method

; Releasing a local handle also pops the released ones from the top of the stack, so a loop needs no scope.
.method static $release(I)V
    iload_0
    invokestatic Program/$object(I)Ljava/lang/Object;
    ifnull Done
    iload_0
    iflt Kept
    getstatic Program/$locals ${OBJECTS}
    iload_0
    iconst_1
    isub
    aconst_null
    aastore
Pop:
    getstatic Program/$localCount I
    ifeq Done
    getstatic Program/$localCount I
    invokestatic Program/$object(I)Ljava/lang/Object;
    ifnonnull Done
    ${increase('$localCount', -1)}
    goto Pop
Kept:
    getstatic Program/$kept ${OBJECTS}
    iload_0
    iconst_m1
    ixor
    aconst_null
    aastore
    ${increase('$keptCount', -1)}
Done:
    return
.end method

; Records what an import that catches has caught, or null. A long jump is not its to catch.
.method static $caught(Ljava/lang/Throwable;)V
    aload_0
    ifnull Record
    aload_0
    getstatic Program/$jump Ljava/lang/Throwable;
    if_acmpne Record
    aload_0
    athrow
Record:
    aload_0
    putstatic Program/$exception Ljava/lang/Throwable;
    return
.end method

; The rest are functions of java.h.
.method static $isSame(Ljava/lang/Object;Ljava/lang/Object;)Z
    aload_0
    aload_1
    if_acmpeq Same
    iconst_0
    ireturn
Same:
    iconst_1
    ireturn
.end method

.method static $arrayLength(${OBJECTS})I
    aload_0
    arraylength
    ireturn
.end method

.method static $getElement(${OBJECTS}I)Ljava/lang/Object;
    aload_0
    iload_1
    aaload
    areturn
.end method

.method static $setElement(${OBJECTS}ILjava/lang/Object;)V
    aload_0
    iload_1
    aload_2
    aastore
    return
.end method

.method static $throw(Ljava/lang/Throwable;)V
    aload_0
    athrow
.end method

; Stores as many of an array's bytes as there is room for, and gives the array's length.
.method static $storeBytes([BII)I
    iload_1
    aload_0
    aload_0
    arraylength
    iload_2
    invokestatic java/lang/Math/min(II)I
    invokestatic java/util/Arrays/copyOf([BI)[B
    invokestatic Program/$putBytes(I[B)V
    aload_0
    arraylength
    ireturn
.end method
`;
