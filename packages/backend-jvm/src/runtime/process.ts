// Start-up, crashes and long jumps.
import { exception } from './memory.ts';

/** The class of the one exception that every long jump throws. Java code may throw others of its class. */
export const LONG_JUMP = 'java/lang/InterruptedException';
/** What a class with `main` implements: it runs C on a thread of its own, whose stack can be as large as it likes. */
export const PROGRAM_INTERFACES = ['java/lang/Runnable', 'java/lang/Thread$UncaughtExceptionHandler'];
/** The methods of a program that only the JVM calls. */
export const PROGRAM_METHODS = ['main', 'run', 'uncaughtException'];

/** An interpreted frame is several times as large as a native one, and a page costs nothing until it is touched. */
const THREAD_STACK_SIZE = 256 << 20;
const SIGNALS = { abort: 6, arithmetic: 8, segmentation: 11 };

export const PROCESS = `
.field static $arguments [Ljava/lang/String;
.field static $started J

.method private <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method public static main([Ljava/lang/String;)V
    aload_0
    putstatic Program/$arguments [Ljava/lang/String;
    invokestatic java/lang/System/nanoTime()J
    putstatic Program/$started J
    new Program
    dup
    invokespecial Program/<init>()V
    astore_1
    new java/lang/Thread
    dup
    aconst_null
    aload_1
    ldc "main"
    ldc2_w ${THREAD_STACK_SIZE}
    invokespecial java/lang/Thread/<init>(Ljava/lang/ThreadGroup;Ljava/lang/Runnable;Ljava/lang/String;J)V
    dup
    aload_1
    invokevirtual java/lang/Thread/setUncaughtExceptionHandler(Ljava/lang/Thread$UncaughtExceptionHandler;)V
    invokevirtual java/lang/Thread/start()V
    return
.end method

.method public run()V
    invokestatic Program/$start()I
    invokestatic java/lang/System/exit(I)V
    return
.end method

; Prints the stack trace, and exits as a shell would report the signal that a native program gets.
.method public uncaughtException(Ljava/lang/Thread;Ljava/lang/Throwable;)V
    aload_2
    invokevirtual java/lang/Throwable/printStackTrace()V
    sipush ${128 + SIGNALS.abort}
    aload_2
    instanceof java/lang/AssertionError
    ifne Exit
    pop
    sipush ${128 + SIGNALS.arithmetic}
    aload_2
    instanceof java/lang/ArithmeticException
    ifne Exit
    pop
    sipush ${128 + SIGNALS.segmentation}
Exit:
    invokestatic java/lang/System/exit(I)V
    return
.end method

.method static $argumentCount()I
    getstatic Program/$arguments [Ljava/lang/String;
    arraylength
    iconst_1
    iadd
    ireturn
.end method

; The first argument is the name of the class.
.method static $pushArguments()I
    invokestatic Program/$argumentCount()I
    anewarray java/lang/Object
    astore_0
    aload_0
    iconst_0
    new Program
    dup
    invokespecial Program/<init>()V
    invokevirtual java/lang/Object/getClass()Ljava/lang/Class;
    invokevirtual java/lang/Class/getName()Ljava/lang/String;
    aastore
    getstatic Program/$arguments [Ljava/lang/String;
    iconst_0
    aload_0
    iconst_1
    getstatic Program/$arguments [Ljava/lang/String;
    arraylength
    invokestatic java/lang/System/arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V
    aload_0
    invokestatic Program/$pushStrings([Ljava/lang/Object;)I
    ireturn
.end method

; An entry of a map prints as NAME=value.
.method static $pushEnvironment()I
    invokestatic java/lang/System/getenv()Ljava/util/Map;
    invokeinterface java/util/Map/entrySet()Ljava/util/Set; 1
    invokeinterface java/util/Set/toArray()[Ljava/lang/Object; 1
    invokestatic Program/$pushStrings([Ljava/lang/Object;)I
    ireturn
.end method

; Puts strings on the shadow stack, still all zeros, with a table of their addresses that a null pointer ends.
.method static $pushStrings([Ljava/lang/Object;)I
    aload_0
    arraylength
    dup
    istore_1
    iconst_1
    iadd
    iconst_4
    imul
    invokestatic Program/$alloca(I)I
    istore_2
Next:
    iinc 1 -1
    iload_1
    iflt Done
    aload_0
    iload_1
    aaload
    invokevirtual java/lang/Object/toString()Ljava/lang/String;
    invokestatic Program/$encode(Ljava/lang/String;)[B
    astore_3
    iload_2
    iload_1
    iconst_4
    imul
    iadd
    aload_3
    arraylength
    invokestatic Program/$alloca(I)I
    dup
    aload_3
    invokestatic Program/$putBytes(I[B)V
    invokestatic Program/$putInt(II)V
    goto Next
Done:
    iload_2
    ireturn
.end method

.method static $abort()Ljava/lang/Throwable;
    ${exception('AssertionError', 'abort', 'Ljava/lang/Object;')}
    areturn
.end method

.method static $badFunction()Ljava/lang/Throwable;
    ${exception('NullPointerException', 'call through a pointer that names no function')}
    areturn
.end method

.field static $jump Ljava/lang/Throwable;
.field static $jumpBuffer I
.field static $jumpValue I

; A buffer holds the function's frame pointer, the number of the setjump in it, and the stack pointer.
.method static $setJump(III)V
    iload_0
    iload_1
    invokestatic Program/$putInt(II)V
    iinc 0 4
    iload_0
    iload_2
    invokestatic Program/$putInt(II)V
    iinc 0 4
    iload_0
    getstatic Program/$stack I
    invokestatic Program/$putInt(II)V
    return
.end method

; The exception is made once, since recording a stack trace is most of its cost.
.method static $longJump(II)Ljava/lang/Throwable;
    iload_0
    putstatic Program/$jumpBuffer I
    iload_1
    putstatic Program/$jumpValue I
    getstatic Program/$jump Ljava/lang/Throwable;
    ifnonnull Done
    ${exception('InterruptedException', 'longjmp to a function that has returned')}
    putstatic Program/$jump Ljava/lang/Throwable;
Done:
    getstatic Program/$jump Ljava/lang/Throwable;
    areturn
.end method

; Gives the number of the setjump if the jump is to the frame in local 1, and otherwise throws it on.
.method static $catchJump(Ljava/lang/Throwable;I)I
    aload_0
    getstatic Program/$jump Ljava/lang/Throwable;
    if_acmpne Rethrow
    getstatic Program/$jumpBuffer I
    dup
    istore_2
    invokestatic Program/$getInt(I)I
    iload_1
    if_icmpeq Arrive
Rethrow:
    aload_0
    athrow
Arrive:
    iload_2
    bipush 8
    iadd
    invokestatic Program/$getInt(I)I
    putstatic Program/$stack I
    iload_2
    iconst_4
    iadd
    invokestatic Program/$getInt(I)I
    ireturn
.end method
`;
