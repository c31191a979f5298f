// Files and directories by name. `java.io.File` does not say why something failed, so the likely reasons are tested.
import { failures } from './errors.ts';

/** Stores the path whose address is in one local in another. */
function path(address: number, local: number): string {
  return `iload ${address}
    invokestatic Program/$path(I)Ljava/io/File;
    astore ${local}`;
}

function ask(local: number, question: string): string {
  return `aload ${local}
    invokevirtual java/io/File/${question}()Z`;
}

/** Stores the long that some code pushes in a field of the `__system_status` whose address is in local 3. */
function statusField(index: number, value: string): string {
  return `iload_3
    bipush ${8 * index}
    iadd
    ${value}
    invokestatic Program/$putLong(IJ)V`;
}

export const PATHS = `
; Some versions of Java take an empty path for the working directory, but none finds a path with a zero in it.
.method static $path(I)Ljava/io/File;
    new java/io/File
    dup
    ldc "\\000"
    iload_0
    invokestatic Program/$getByte(I)B
    ifeq Make
    pop
    iload_0
    invokestatic Program/$getString(I)Ljava/lang/String;
Make:
    invokespecial java/io/File/<init>(Ljava/lang/String;)V
    areturn
.end method

.method static $hasParent(Ljava/io/File;)Z
    aload_0
    invokevirtual java/io/File/getParentFile()Ljava/io/File;
    dup
    ifnull Here
    invokevirtual java/io/File/isDirectory()Z
    ireturn
Here:
    iconst_1
    ireturn
.end method

; A hash of the canonical path, FNV-1a, stands for the inode number.
.method static $identity(Ljava/io/File;)J
    aload_0
    invokevirtual java/io/File/getCanonicalPath()Ljava/lang/String;
    dup
    astore_0
    invokevirtual java/lang/String/length()I
    istore_1
    ldc2_w 0xcbf29ce484222325
Next:
    iinc 1 -1
    aload_0
    iload_1
    invokevirtual java/lang/String/charAt(I)C
    i2l
    lxor
    ldc2_w 0x100000001b3
    lmul
    iload_1
    ifne Next
    lreturn
.end method

.method static $mode(Ljava/io/File;)J
    ldc2_w ${0o040755}
    ${ask(0, 'isDirectory')}
    ifne Done
    pop2
    ldc2_w ${0o100644}
Done:
    lreturn
.end method

; Fills in a status, given the size and the path.
.method static $describe(JLjava/io/File;I)V
    ${statusField(0, 'aload_2\ninvokestatic Program/$mode(Ljava/io/File;)J')}
    ${statusField(1, 'lload_0')}
    ${statusField(2, 'aload_2\ninvokevirtual java/io/File/lastModified()J\nldc2_w 1000000\nlmul')}
    ${statusField(3, 'aload_2\ninvokestatic Program/$identity(Ljava/io/File;)J')}
    ${statusField(5, 'lconst_1')}
    return
.end method

.method static __system_remove(II)I
    ${path(0, 2)}
    ${ask(2, 'exists')}
    ifeq noSuchFile
    ${ask(2, 'isDirectory')}
    ifne Directory
    iload_1
    ifne notDirectory
    ${ask(2, 'delete')}
    ifeq denied
    iconst_0
    ireturn
Directory:
    iload_1
    ifeq isDirectory
    ${ask(2, 'delete')}
    ifeq notEmpty
    iconst_0
    ireturn
${failures('I', 'noSuchFile', 'notDirectory', 'denied', 'isDirectory', 'notEmpty')}
.end method

.method static __system_rename(II)I
    ${path(0, 2)}
    ${path(1, 3)}
    ${ask(2, 'exists')}
    ifeq noSuchFile
    aload_3
    invokestatic Program/$hasParent(Ljava/io/File;)Z
    ifeq noSuchFile
    aload_2
    aload_3
    invokevirtual java/io/File/renameTo(Ljava/io/File;)Z
    ifeq denied
    iconst_0
    ireturn
${failures('I', 'noSuchFile', 'denied')}
.end method

.method static __system_make_directory(II)I
    ${path(0, 2)}
    ${ask(2, 'exists')}
    ifne exists
    aload_2
    invokestatic Program/$hasParent(Ljava/io/File;)Z
    ifeq noSuchFile
    ${ask(2, 'mkdir')}
    ifeq denied
    iconst_0
    ireturn
${failures('I', 'exists', 'noSuchFile', 'denied')}
.end method

; Local 3 is the names, 4 the index, 5 the length so far, and 6 one entry. Every kind is given as unknown.
.method static __system_list_directory(III)I
    ${path(0, 3)}
    ${ask(3, 'exists')}
    ifeq noSuchFile
    ${ask(3, 'isDirectory')}
    ifeq notDirectory
    aload_3
    invokevirtual java/io/File/list()[Ljava/lang/String;
    dup
    astore_3
    ifnull denied
    iconst_0
    dup
    istore 4
    istore 5
Next:
    iload 4
    aload_3
    arraylength
    if_icmpeq Done
    ldc "\\000"
    aload_3
    iload 4
    aaload
    invokevirtual java/lang/String/concat(Ljava/lang/String;)Ljava/lang/String;
    invokestatic Program/$encode(Ljava/lang/String;)[B
    astore 6
    iinc 4 1
    iload_1
    iload 5
    iadd
    istore_0
    iload 5
    aload 6
    arraylength
    iadd
    dup
    istore 5
    iload_2
    if_icmpgt Next
    iload_0
    aload 6
    invokestatic Program/$putBytes(I[B)V
    goto Next
Done:
    iload 5
    ireturn
${failures('I', 'noSuchFile', 'notDirectory', 'denied')}
.end method

.method static __system_working_directory(II)I
    ldc "user.dir"
    invokestatic java/lang/System/getProperty(Ljava/lang/String;)Ljava/lang/String;
    invokestatic Program/$encode(Ljava/lang/String;)[B
    dup
    astore_2
    arraylength
    iload_1
    if_icmpgt range
    iload_0
    aload_2
    invokestatic Program/$putBytes(I[B)V
    iconst_0
    ireturn
${failures('I', 'range')}
.end method
`;
