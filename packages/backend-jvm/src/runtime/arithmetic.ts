import { exception } from './memory.ts';

export const ARITHMETIC = `
; Math.abs may leave the sign of a NaN as it is.
.method static $absFloat(F)F
    fload_0
    invokestatic java/lang/Float/floatToRawIntBits(F)I
    ldc 0x7fffffff
    iand
    invokestatic java/lang/Float/intBitsToFloat(I)F
    freturn
.end method

.method static $absDouble(D)D
    dload_0
    invokestatic java/lang/Double/doubleToRawLongBits(D)J
    ldc2_w 0x7fffffffffffffff
    land
    invokestatic java/lang/Double/longBitsToDouble(J)D
    dreturn
.end method

; Reading a negative factor as unsigned adds the other factor to the product's upper half.
.method static $multiplyHighUnsigned(JJ)J
    lload_0
    lload_2
    invokestatic java/lang/Math/multiplyHigh(JJ)J
    lload_0
    bipush 63
    lshr
    lload_2
    land
    ladd
    lload_2
    bipush 63
    lshr
    lload_0
    land
    ladd
    lreturn
.end method

.method static $divisionByZero()Ljava/lang/Throwable;
    ${exception('ArithmeticException', '/ by zero')}
    areturn
.end method
`;
