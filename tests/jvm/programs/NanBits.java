import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Every way of moving a float or a double keeps a NaN's bits, and computing with one still sees a NaN. */
public class NanBits {
    static final VarHandle FLOATS = MethodHandles.byteArrayViewVarHandle(float[].class, ByteOrder.LITTLE_ENDIAN);
    static final VarHandle DOUBLES = MethodHandles.byteArrayViewVarHandle(double[].class, ByteOrder.BIG_ENDIAN);
    static float staticFloat;
    static double staticDouble;
    float ownFloat;
    double ownDouble;

    float move(float value) {
        float[] array = {value, 0};
        byte[] bytes = new byte[4];
        staticFloat = array[0];
        ownFloat = staticFloat;
        FLOATS.set(bytes, 0, ownFloat);
        Arrays.fill(array, (float) FLOATS.get(bytes, 0));
        return array.clone()[1];
    }

    double move(double value) {
        double[] array = {value, 0};
        byte[] bytes = new byte[8];
        staticDouble = array[0];
        ownDouble = staticDouble;
        DOUBLES.set(bytes, 0, ownDouble);
        Arrays.fill(array, (double) DOUBLES.get(bytes, 0));
        return array.clone()[1];
    }

    static String uses(double value) {
        return value + " " + (value == value) + (value < 1) + (value >= value) + Double.isNaN(value) + (long) value
            + " " + Double.doubleToLongBits(value) + Arrays.toString(new double[] {value + 1}) + Double.valueOf(value).equals(value);
    }

    public static void main(String[] words) {
        NanBits mover = new NanBits();
        for (int round = 0; round < 3; round++) {
            for (int bits : new int[] {0x3f800000, 0x7f800001, 0xffa00000, 0x7fc12345, 0xffffffff}) {
                float value = mover.move(Float.intBitsToFloat(bits));
                System.out.println(Float.floatToRawIntBits(value) + " " + Float.floatToRawIntBits(-value) + " " + value + uses(value));
            }
            for (long bits : new long[] {1L << 62, 0x7ff0000000000001L, 0xfff7fffffff7ffffL, 0x7ff8000012345678L, -1}) {
                double value = mover.move(Double.longBitsToDouble(bits));
                System.out.println(Double.doubleToRawLongBits(value) + " " + Double.doubleToRawLongBits(-value) + uses(value));
            }
        }
    }
}
