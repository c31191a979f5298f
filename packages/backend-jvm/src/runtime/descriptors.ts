// Open files. A descriptor indexes three tables: its stream or `RandomAccessFile`, its flags, and its path.
import { catchInputOutput, failures } from './errors.ts';
import { element } from './memory.ts';

const MOST_DESCRIPTORS = 1024;
const FLAGS = { writeOnly: 0o1, readWrite: 0o2, create: 0o100, exclusive: 0o200, truncate: 0o1000, append: 0o2000 };
const FILE = 'java/io/RandomAccessFile';

/** Stores what the descriptor in local 0 names in a local, and goes to `badDescriptor` if that is nothing. */
function lookUp(local: number): string {
  return `iload_0
    invokestatic Program/$channel(I)Ljava/lang/Object;
    dup
    astore ${local}
    ifnull badDescriptor`;
}

/** Pushes the object in a local as one of a class, or goes to a label if it is not one. */
function narrowTo(local: number, className: string, otherwise: string): string {
  return `aload ${local}
    instanceof ${className}
    ifeq ${otherwise}
    aload ${local}
    checkcast ${className}`;
}

/** Pushes some of the flags of the descriptor in local 0. */
function flags(mask: number): string {
  return `getstatic Program/$flags [I
    iload_0
    iaload
    sipush ${mask}
    iand`;
}

const standardStreams = ['in', 'out', 'err'].map(
  (name, descriptor) => `
    dup
    iconst_${descriptor}
    new java/io/File${descriptor ? 'Out' : 'In'}putStream
    dup
    getstatic java/io/FileDescriptor/${name} Ljava/io/FileDescriptor;
    invokespecial java/io/File${descriptor ? 'Out' : 'In'}putStream/<init>(Ljava/io/FileDescriptor;)V
    aastore`,
);

export const DESCRIPTORS = `
.field static $channels [Ljava/lang/Object;
.field static $flags [I
.field static $paths [Ljava/io/File;

; What a descriptor names, or null. The first call makes the tables.
.method static $channel(I)Ljava/lang/Object;
    getstatic Program/$channels [Ljava/lang/Object;
    ifnonnull Ready
    sipush ${MOST_DESCRIPTORS}
    newarray int
    putstatic Program/$flags [I
    sipush ${MOST_DESCRIPTORS}
    anewarray java/io/File
    putstatic Program/$paths [Ljava/io/File;
    sipush ${MOST_DESCRIPTORS}
    anewarray java/lang/Object
    ${standardStreams.join('')}
    putstatic Program/$channels [Ljava/lang/Object;
Ready:
    iload_0
    sipush ${-MOST_DESCRIPTORS}
    iand
    ifne None
    getstatic Program/$channels [Ljava/lang/Object;
    iload_0
    aaload
    areturn
None:
    aconst_null
    areturn
.end method

; Local 2 is the descriptor, 3 the path and 4 the file.
.method static __system_open(III)I
    iconst_m1
    istore_2
Search:
    iinc 2 1
    iload_2
    invokestatic Program/$channel(I)Ljava/lang/Object;
    ifnonnull Search
    iload_2
    sipush ${MOST_DESCRIPTORS}
    if_icmpeq tooManyFiles
    iload_0
    invokestatic Program/$path(I)Ljava/io/File;
    astore_3
    aload_3
    invokevirtual java/io/File/exists()Z
    ifeq Create
    iload_1
    sipush ${FLAGS.create | FLAGS.exclusive}
    iand
    sipush ${FLAGS.create | FLAGS.exclusive}
    if_icmpeq exists
    aload_3
    invokevirtual java/io/File/isDirectory()Z
    ifne isDirectory
    goto Try
Create:
    iload_1
    sipush ${FLAGS.create}
    iand
    ifeq noSuchFile
    aload_3
    invokestatic Program/$hasParent(Ljava/io/File;)Z
    ifeq noSuchFile
Try:
    ldc "r"
    astore 4
    iload_1
    sipush ${FLAGS.writeOnly | FLAGS.readWrite | FLAGS.create}
    iand
    ifeq Open
    ldc "rw"
    astore 4
Open:
    new ${FILE}
    dup
    aload_3
    aload 4
    invokespecial ${FILE}/<init>(Ljava/io/File;Ljava/lang/String;)V
    astore 4
    ; A device such as /dev/null cannot be cut, and has no length.
    iload_1
    sipush ${FLAGS.truncate}
    iand
    ifeq Record
    aload_3
    invokevirtual java/io/File/isFile()Z
    ifeq Record
    aload 4
    lconst_0
    invokevirtual ${FILE}/setLength(J)V
Record:
    getstatic Program/$channels [Ljava/lang/Object;
    iload_2
    aload 4
    aastore
    getstatic Program/$flags [I
    iload_2
    iload_1
    iastore
    getstatic Program/$paths [Ljava/io/File;
    iload_2
    aload_3
    aastore
    iload_2
    ireturn
${failures('I', 'tooManyFiles', 'exists', 'isDirectory', 'noSuchFile')}
${catchInputOutput('I', 'denied')}
.end method

; The standard streams stay open for Java, which may have a stack trace to print.
.method static __system_close(I)I
    ${lookUp(1)}
    getstatic Program/$channels [Ljava/lang/Object;
    iload_0
    aconst_null
    aastore
Try:
    ${narrowTo(1, FILE, 'Done')}
    invokevirtual ${FILE}/close()V
Done:
    iconst_0
    ireturn
${failures('I', 'badDescriptor')}
${catchInputOutput('I')}
.end method

.method static __system_read(III)I
    ${lookUp(3)}
    ${flags(FLAGS.writeOnly)}
    ifne badDescriptor
    iconst_0
    iload_2
    ifeq Done
    pop
Try:
    ${narrowTo(3, FILE, 'Stream')}
    ${element(1)}
    iload_2
    invokevirtual ${FILE}/read([BII)I
    goto Done
Stream:
    ${narrowTo(3, 'java/io/InputStream', 'badDescriptor')}
    ${element(1)}
    iload_2
    invokevirtual java/io/InputStream/read([BII)I
Done:
    iconst_0
    invokestatic java/lang/Math/max(II)I
    ireturn
${failures('I', 'badDescriptor')}
${catchInputOutput('I')}
.end method

.method static __system_write(III)I
    ${lookUp(3)}
    iload_2
    ifeq Done
Try:
    ${narrowTo(3, FILE, 'Stream')}
    astore 4
    ${flags(FLAGS.writeOnly | FLAGS.readWrite)}
    ifeq badDescriptor
    ${flags(FLAGS.append)}
    ifeq Write
    iload_0
    lconst_0
    iconst_2
    invokestatic Program/__system_seek(IJI)J
    pop2
Write:
    aload 4
    ${element(1)}
    iload_2
    invokevirtual ${FILE}/write([BII)V
    goto Done
Stream:
    ${narrowTo(3, 'java/io/OutputStream', 'badDescriptor')}
    ${element(1)}
    iload_2
    invokevirtual java/io/OutputStream/write([BII)V
Done:
    iload_2
    ireturn
${failures('I', 'badDescriptor')}
${catchInputOutput('I')}
.end method

.method static __system_seek(IJI)J
    ${lookUp(4)}
    ${narrowTo(4, FILE, 'notSeekable')}
    astore 4
Try:
    iload_3
    tableswitch 0 2
        Move
        FromPresent
        FromEnd
        default : invalid
FromPresent:
    aload 4
    invokevirtual ${FILE}/getFilePointer()J
    goto Add
FromEnd:
    aload 4
    invokevirtual ${FILE}/length()J
Add:
    lload_1
    ladd
    lstore_1
Move:
    lload_1
    lconst_0
    lcmp
    iflt invalid
    aload 4
    lload_1
    invokevirtual ${FILE}/seek(J)V
    lload_1
    lreturn
${failures('J', 'badDescriptor', 'notSeekable', 'invalid')}
${catchInputOutput('J')}
.end method

; Java would move a position that lies beyond the new end.
.method static __system_resize(IJ)I
    ${lookUp(3)}
Try:
    ${narrowTo(3, FILE, 'invalid')}
    dup
    invokevirtual ${FILE}/getFilePointer()J
    aload_3
    checkcast ${FILE}
    lload_1
    invokevirtual ${FILE}/setLength(J)V
    invokevirtual ${FILE}/seek(J)V
    iconst_0
    ireturn
${failures('I', 'badDescriptor')}
${catchInputOutput('I', 'invalid')}
.end method

.method static __system_synchronize(I)I
    ${lookUp(1)}
Try:
    ${narrowTo(1, FILE, 'invalid')}
    invokevirtual ${FILE}/getFD()Ljava/io/FileDescriptor;
    invokevirtual java/io/FileDescriptor/sync()V
    iconst_0
    ireturn
${failures('I', 'badDescriptor', 'invalid')}
${catchInputOutput('I')}
.end method

; Java tells only whether standard input and output both are terminals.
.method static __system_is_terminal(I)I
    ${lookUp(1)}
    aload_1
    instanceof ${FILE}
    ifne badDescriptor
    invokestatic java/lang/System/console()Ljava/io/Console;
    ifnull badDescriptor
    iconst_1
    ireturn
badDescriptor:
    iconst_0
    ireturn
.end method

; Local 3 is the path, and 4 the open file.
.method static __system_status(III)I
Try:
    iload_0
    ifeq Open
    iload_0
    invokestatic Program/$path(I)Ljava/io/File;
    dup
    astore_3
    invokevirtual java/io/File/exists()Z
    ifeq noSuchFile
    aload_3
    invokevirtual java/io/File/length()J
    goto Describe
Open:
    iload_1
    istore_0
    ${lookUp(4)}
    getstatic Program/$paths [Ljava/io/File;
    iload_0
    aaload
    astore_3
    ${narrowTo(4, FILE, 'Stream')}
    invokevirtual ${FILE}/length()J
Describe:
    aload_3
    iload_2
    invokestatic Program/$describe(JLjava/io/File;I)V
    iconst_0
    ireturn
Stream:
    iload_2
    ldc2_w ${0o020666}
    invokestatic Program/$putLong(IJ)V
    iconst_0
    ireturn
${failures('I', 'badDescriptor', 'noSuchFile')}
${catchInputOutput('I')}
.end method
`;
