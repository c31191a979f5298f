// C's memory is one byte[], which is replaced by a larger one as the heap grows:
//
//   address 0    FIRST_ADDRESS     $stackLimit         $stack              $break
//   | not mapped | data | zeroed data |  <- shadow stack |  in use | heap -> |
//                ^ index 0
//
// So Java's own bounds check catches a null or wild pointer.

/** The address of the array's first element. */
export const FIRST_ADDRESS = 4096;
/** Where a program's main class keeps C's memory, for an emulator or debugger to read it. */
export const dataMemory = { field: '$memory', firstAddress: FIRST_ADDRESS, stackField: '$stack' };
/** No data lies at or above this address. Functions are numbered from it. */
export const ADDRESS_LIMIT = 0x7f000000;
export const STACK_SIZE = 8 << 20;
export const STACK_ALIGNMENT = 16;

/** Pushes the memory array, and the index in it of the address that a local holds. */
export function element(local: number): string {
  return `getstatic Program/$memory [B
    iload ${local}
    sipush ${FIRST_ADDRESS}
    isub`;
}

/** Pushes a new exception with a message. */
export function exception(name: string, message: string, parameter = 'Ljava/lang/String;'): string {
  return `new java/lang/${name}
    dup
    ldc "${message}"
    invokespecial java/lang/${name}/<init>(${parameter})V`;
}

export const MEMORY = `
.field static $memory [B
.field static $stack I
.field static $stackLimit I
.field static $break I

; Makes the array, given the end of the data.
.method static $createMemory(I)V
    iload_0
    putstatic Program/$stackLimit I
    iload_0
    ldc ${STACK_SIZE}
    iadd
    dup
    putstatic Program/$stack I
    dup
    putstatic Program/$break I
    ldc ${1 << 20}
    iadd
    newarray byte
    putstatic Program/$memory [B
    return
.end method

; Stores the characters of a string at an address, a byte each.
.method static $load(ILjava/lang/String;)V
    aload_1
    iconst_0
    aload_1
    invokevirtual java/lang/String/length()I
    ${element(0)}
    invokevirtual java/lang/String/getBytes(II[BI)V
    return
.end method

.method static $copy(III)V
    iload_2
    ifeq Done
    ${element(1)}
    ${element(0)}
    iload_2
    invokestatic java/lang/System/arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V
Done:
    return
.end method

.method static $fill(III)V
    iload_2
    ifeq Done
    ${element(0)}
    dup
    iload_2
    iadd
    iload_1
    i2b
    invokestatic java/util/Arrays/fill([BIIB)V
Done:
    return
.end method

; Takes an aligned number of bytes from the shadow stack, and gives their address.
.method static $reserve(I)I
    getstatic Program/$stack I
    iload_0
    isub
    dup
    getstatic Program/$stackLimit I
    if_icmplt Overflow
    dup
    putstatic Program/$stack I
    ireturn
Overflow:
    invokestatic Program/$stackOverflow()Ljava/lang/Throwable;
    athrow
.end method

.method static $stackOverflow()Ljava/lang/Throwable;
    ${exception('StackOverflowError', `the shadow stack of ${STACK_SIZE >> 20} MiB is full`)}
    areturn
.end method

.method static $alloca(I)I
    iload_0
    bipush 30
    iushr
    ifne Overflow
    iload_0
    bipush ${STACK_ALIGNMENT - 1}
    iadd
    bipush ${-STACK_ALIGNMENT}
    iand
    invokestatic Program/$reserve(I)I
    ireturn
Overflow:
    invokestatic Program/$stackOverflow()Ljava/lang/Throwable;
    athrow
.end method

; Tries for an array of some length, and says whether there was room.
.method static $resize(I)Z
    .catch java/lang/OutOfMemoryError from Try to Done using Full
Try:
    getstatic Program/$memory [B
    iload_0
    invokestatic java/util/Arrays/copyOf([BI)[B
    putstatic Program/$memory [B
Done:
    iconst_1
    ireturn
Full:
    pop
    iconst_0
    ireturn
.end method

; Local 1 is the new break, and local 2 the room to spare, which shrinks until the JVM can give that much.
.method static $extendHeap(I)I
    iload_0
    iflt Refuse
    iload_0
    ldc ${ADDRESS_LIMIT}
    getstatic Program/$break I
    isub
    if_icmpgt Refuse
    getstatic Program/$break I
    iload_0
    iadd
    istore_1
    iload_1
    getstatic Program/$memory [B
    arraylength
    if_icmple Grant
    getstatic Program/$break I
    ldc ${ADDRESS_LIMIT}
    iload_1
    isub
    invokestatic java/lang/Math/min(II)I
    istore_2
Grow:
    iload_1
    iload_2
    iadd
    invokestatic Program/$resize(I)Z
    ifne Grant
    iload_2
    iconst_2
    ishr
    dup
    istore_2
    ldc ${1 << 18}
    if_icmpge Grow
Refuse:
    iconst_0
    ireturn
Grant:
    getstatic Program/$break I
    iload_1
    putstatic Program/$break I
    ireturn
.end method

; The UTF-8 text at an address, up to its zero; null for a null pointer.
.method static $getString(I)Ljava/lang/String;
    iload_0
    ifne Measure
    aconst_null
    areturn
Measure:
    iconst_m1
    istore_1
Next:
    iinc 1 1
    iload_0
    iload_1
    iadd
    invokestatic Program/$getByte(I)B
    ifne Next
    new java/lang/String
    dup
    ${element(0)}
    iload_1
    getstatic java/nio/charset/StandardCharsets/UTF_8 Ljava/nio/charset/Charset;
    invokespecial java/lang/String/<init>([BIILjava/nio/charset/Charset;)V
    areturn
.end method

; A string as C has it: in UTF-8, with a zero.
.method static $encode(Ljava/lang/String;)[B
    aload_0
    getstatic java/nio/charset/StandardCharsets/UTF_8 Ljava/nio/charset/Charset;
    invokevirtual java/lang/String/getBytes(Ljava/nio/charset/Charset;)[B
    dup
    arraylength
    iconst_1
    iadd
    invokestatic java/util/Arrays/copyOf([BI)[B
    areturn
.end method

.method static $getBytes(II)[B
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

.method static $putBytes(I[B)V
    aload_1
    arraylength
    ifeq Done
    aload_1
    iconst_0
    ${element(0)}
    aload_1
    arraylength
    invokestatic java/lang/System/arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V
Done:
    return
.end method

; The index in the array of an address.
.method static $indexOf(I)I
    iload_0
    sipush ${FIRST_ADDRESS}
    isub
    ireturn
.end method
`;
