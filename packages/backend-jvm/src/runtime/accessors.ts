// The methods that read and write one scalar in C's memory, such as `$getInt`. Each checks the array's bounds.
//
// Java's standard way to take an int from a byte[] is a VarHandle. But HotSpot inlines at most 8,000 bytes into a method,
// and each use of a VarHandle counts 230 bytes against that limit, so all accesses after a method's first 34 would be real
// calls. An accessor that calls the intrinsics behind the VarHandle counts 50 bytes, and compiles much sooner. So the
// accessors do that where Java allows it, as the manifest does under `java -jar`. HotSpot folds the choice, a constant.
import { CREATE_HANDLE_TABLES } from './handles.ts';
import { element, FIRST_ADDRESS } from './memory.ts';

const VAR_HANDLE = 'java/lang/invoke/VarHandle';
const UNSAFE = 'jdk/internal/misc/Unsafe';
/** The manifest opens this to the program. */
export const INTRINSICS_PACKAGE = 'java.base/jdk.internal.misc';
const OBJECT = 'Ljava/lang/Object;';

/** Each with its descriptor and the first letter of its instructions. */
export const SCALARS = [
  ['Byte', 'B', 'i'],
  ['Short', 'S', 'i'],
  ['Int', 'I', 'i'],
  ['Long', 'J', 'l'],
  ['Float', 'F', 'f'],
  ['Double', 'D', 'd'],
];
const WIDE_SCALARS = SCALARS.slice(1);

/** By descriptor: the size, and the integer that the intrinsics move in its place. */
const CARRIERS: Readonly<Record<string, readonly [size: number, name: string, descriptor: string]>> = {
  S: [2, 'Short', 'S'],
  I: [4, 'Int', 'I'],
  J: [8, 'Long', 'J'],
  F: [4, 'Int', 'I'],
  D: [8, 'Long', 'J'],
};

function accessors([name, descriptor, prefix]: readonly string[]): string {
  const [size, integer, bits] = CARRIERS[descriptor];
  const view = `$${name.toLowerCase()}s L${VAR_HANDLE};`;
  const convert = (method: string): string => (name === integer ? '' : `invokestatic java/lang/${name}/${method}`);
  const locate = `getstatic Program/$unsafe L${UNSAFE};
    ifnull Standard
    getstatic Program/$unsafe L${UNSAFE};
    getstatic Program/$memory [B
    iload_0
    bipush ${size - 1}
    invokestatic Program/$offsetOf(II)J`;
  return `
.field static final ${view}

.method static $get${name}(I)${descriptor}
    ${locate}
    invokevirtual ${UNSAFE}/get${integer}Unaligned(${OBJECT}J)${bits}
    ${convert(`${integer.toLowerCase()}BitsTo${name}(${bits})${descriptor}`)}
    ${prefix}return
Standard:
    iload_0
    invokestatic Program/$get${name}ByView(I)${descriptor}
    ${prefix}return
.end method

.method static $put${name}(I${descriptor})V
    ${locate}
    ${prefix}load_1
    ${convert(`${name.toLowerCase()}ToRaw${integer}Bits(${descriptor})${bits}`)}
    invokevirtual ${UNSAFE}/put${integer}Unaligned(${OBJECT}J${bits})V
    return
Standard:
    iload_0
    ${prefix}load_1
    invokestatic Program/$put${name}ByView(I${descriptor})V
    return
.end method

.method static $get${name}ByView(I)${descriptor}
    getstatic Program/${view}
    ${element(0)}
    invokevirtual ${VAR_HANDLE}/get([BI)${descriptor}
    ${prefix}return
.end method

.method static $put${name}ByView(I${descriptor})V
    getstatic Program/${view}
    ${element(0)}
    ${prefix}load_1
    invokevirtual ${VAR_HANDLE}/set([BI${descriptor})V
    return
.end method
`;
}

const viewCreations = WIDE_SCALARS.map(
  ([name, descriptor]) => `
    ldc "[${descriptor}"
    invokestatic Program/$view(Ljava/lang/String;)L${VAR_HANDLE};
    putstatic Program/$${name.toLowerCase()}s L${VAR_HANDLE};`,
);

/** Copies an integer onto itself in the array that local 0 holds. */
const trials = ['S', 'I', 'J'].map((descriptor) => {
  const place = 'aload_1\n    aload_0\n    lload_2';
  return `
    ${place}
    ${place}
    invokevirtual ${UNSAFE}/get${CARRIERS[descriptor][1]}Unaligned(${OBJECT}J)${descriptor}
    invokevirtual ${UNSAFE}/put${CARRIERS[descriptor][1]}Unaligned(${OBJECT}J${descriptor})V`;
});

export const ACCESSORS = `
.field static final $unsafe L${UNSAFE};
.field static final $firstOffset J

.method static <clinit>()V
    invokestatic Program/$findFirstOffset()J
    dup2
    putstatic Program/$firstOffset J
    lconst_0
    lcmp
    ifeq Standard
    invokestatic ${UNSAFE}/getUnsafe()L${UNSAFE};
    putstatic Program/$unsafe L${UNSAFE};
    goto Ready
Standard:
    ${viewCreations.join('')}
Ready:
    ${CREATE_HANDLE_TABLES}
    invokestatic Program/$initialize()V
    return
.end method

; The offset of the first element in a byte[]. It is 0 unless every intrinsic can be called and the host is little-endian.
.method static $findFirstOffset()J
    .catch java/lang/Throwable from Try to Refused using Refused
Try:
    ldc "${UNSAFE.replaceAll('/', '.')}"
    invokestatic java/lang/Class/forName(Ljava/lang/String;)Ljava/lang/Class;
    ldc "ARRAY_BYTE_BASE_OFFSET"
    invokevirtual java/lang/Class/getField(Ljava/lang/String;)Ljava/lang/reflect/Field;
    aconst_null
    invokevirtual java/lang/reflect/Field/getLong(${OBJECT})J
    lstore_2
    invokestatic ${UNSAFE}/getUnsafe()L${UNSAFE};
    astore_1
    bipush 8
    newarray byte
    astore_0
    ${trials.join('')}
    aload_1
    aload_0
    lload_2
    iconst_1
    invokevirtual ${UNSAFE}/putIntUnaligned(${OBJECT}JI)V
    aload_0
    iconst_0
    baload
    i2l
    lload_2
    lmul
    lreturn
Refused:
    pop
    lconst_0
    lreturn
.end method

; Checks an address and the given number of bytes after it, and gives its offset in the array.
.method static $offsetOf(II)J
    iload_0
    sipush ${FIRST_ADDRESS}
    isub
    getstatic Program/$memory [B
    arraylength
    iload_1
    isub
    invokestatic java/util/Objects/checkIndex(II)I
    i2l
    getstatic Program/$firstOffset J
    ladd
    lreturn
.end method

.method static $view(Ljava/lang/String;)L${VAR_HANDLE};
    aload_0
    invokestatic java/lang/Class/forName(Ljava/lang/String;)Ljava/lang/Class;
    getstatic java/nio/ByteOrder/LITTLE_ENDIAN Ljava/nio/ByteOrder;
    invokestatic java/lang/invoke/MethodHandles/byteArrayViewVarHandle(Ljava/lang/Class;Ljava/nio/ByteOrder;)L${VAR_HANDLE};
    areturn
.end method

.method static $getByte(I)B
    ${element(0)}
    baload
    ireturn
.end method

.method static $putByte(IB)V
    ${element(0)}
    iload_1
    bastore
    return
.end method
${WIDE_SCALARS.map(accessors).join('')}`;
