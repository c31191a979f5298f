; 3 to the 4th.
.class public Power
.super java/lang/Object

.method static power(II)I
    .limit stack 2
    .limit locals 3
    iconst_1
    istore_2
Again:
    iload_2
    iload_0
    imul
    istore_2
    iinc 1 -1
    iload_1
    ifgt Again
    iload_2
    ireturn
.end method

.method public static main([Ljava/lang/String;)V
    .limit stack 3
    .limit locals 1
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iconst_3
    iconst_4
    invokestatic Power/power(II)I
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
