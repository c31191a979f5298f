/** Every computation at its edges, and the shuffles of the operand stack. */
public class Arithmetic {
    static final int[] INTS = {0, 1, -1, 31, 32, 65, 0x8000, 123456789, Integer.MIN_VALUE, Integer.MAX_VALUE};
    static final long[] LONGS = {0, 1, -1, 33, 64, 1L << 32, -(1L << 53) - 1, 0x123456789abcdefL, Long.MIN_VALUE, Long.MAX_VALUE};
    static final double[] REALS = {0, -0.0, 1.5, -2.5, 0.1, 1e-3, 1e7, 3e9, -1e19, 1e-310, 1 / 0.0, 0 / 0.0};
    static long digest;
    long wide;
    byte narrow;

    static void mix(long value) { digest = digest * 1000003 ^ value; }
    static void mix(double value) { mix(Double.doubleToLongBits(value)); }

    public static void main(String[] words) {
        for (int a : INTS) {
            for (int b : INTS) {
                mix(a + b); mix(a - b); mix(a * b); mix(a << b); mix(a >> b); mix(a >>> b); mix(a & b | ~a ^ b);
                if (b != 0) { mix(a / b); mix(a % b); mix(Math.floorMod(a, b)); mix(Math.floorDiv(a, b)); }
                mix(Integer.rotateLeft(a, b)); mix(Integer.compare(a, b)); mix(Math.max(a, b));
            }
            System.out.println(digest + " " + -a + " " + (byte) a + " " + (int) (char) a + " " + (short) a + " " + Integer.bitCount(a)
                + " " + Integer.numberOfTrailingZeros(a) + " " + Integer.toHexString(Integer.reverseBytes(a)) + " " + Math.abs(a));
        }
        for (long a : LONGS) {
            for (long b : LONGS) {
                mix(a + b); mix(a - b); mix(a * b); mix(a << b); mix(a >> b); mix(a >>> b); mix(a & b | ~a ^ b);
                if (b != 0) { mix(a / b); mix(a % b); mix(Long.divideUnsigned(a, b)); mix(Long.remainderUnsigned(a, b)); }
                mix(a < b ? 1 : 2); mix(Long.rotateRight(a, (int) b)); mix(Math.multiplyHigh(a, b));
            }
            mix((float) a); mix((double) a);
            System.out.println(digest + " " + -a + " " + (int) a + " " + Long.numberOfLeadingZeros(a) + " " + Long.hashCode(a));
        }
        for (double a : REALS) {
            for (double b : REALS) {
                float x = (float) a, y = (float) b;
                mix(a + b); mix(a - b); mix(a * b); mix(a / b); mix(a % b); mix(Math.min(a, b)); mix(Double.compare(a, b));
                mix(x + y); mix(x - y); mix(x * y); mix(x / y); mix(x % y);
                mix((a < b ? 1 : 0) + (a > b ? 2 : 0) + (x <= y ? 4 : 0) + (x >= y ? 8 : 0) + (a == b ? 16 : 0));
            }
            System.out.println(digest + " " + a + " " + -(float) a + " " + (int) a + " " + (long) a + " " + Math.round(a) + " " + Math.sqrt(a));
        }
        Arithmetic it = new Arithmetic();
        long[] longs = new long[2];
        int[] ints = new int[2];
        boolean[] truths = new boolean[2];
        char[][] grid = new char[3][2];
        for (int i = 0; i < 300; i++) {
            mix(longs[i & 1] += it.wide++ + it.narrow--); mix(ints[i & 1]++); mix(grid[i % 3][i & 1] -= i);
            truths[i & 1] ^= i % 3 == 0;
            switch (i % 7) { case 0: case 1: case 2: mix(1); case 3: break; default: mix(i); }
            switch (i * i) { case 4: mix(2); break; case 40000: mix(3); }
        }
        System.out.printf("%d %b %5s|%-5d|%05d %x %,d %.2f %8.3f %c%%%n", digest, truths[0], "ab", 7, -42, -1, 1234567L, 0.125, -1e-4, 'z');
    }
}
