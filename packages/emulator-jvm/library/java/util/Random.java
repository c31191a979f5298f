package java.util;

/** The linear congruential generator that Java's documentation specifies, so a seed gives the same sequence. */
public class Random {
    private static final long MULTIPLIER = 0x5DEECE66DL, MASK = (1L << 48) - 1;

    private long state;
    /** Gaussians come in pairs. */
    private Double spareGaussian;

    public Random() { this((long) (Math.random() * MASK)); }
    public Random(long seed) { setSeed(seed); }

    public void setSeed(long seed) {
        state = (seed ^ MULTIPLIER) & MASK;
        spareGaussian = null;
    }

    protected int next(int bits) {
        state = (state * MULTIPLIER + 11) & MASK;
        return (int) (state >>> (48 - bits));
    }

    public int nextInt() { return next(32); }
    public long nextLong() { return ((long) next(32) << 32) + next(32); }
    public boolean nextBoolean() { return next(1) != 0; }
    public float nextFloat() { return next(24) * 0x1p-24f; }
    public double nextDouble() { return (((long) next(26) << 27) + next(27)) * 0x1p-53; }

    public int nextInt(int bound) {
        if (bound <= 0) throw new IllegalArgumentException("bound must be positive");
        return Integer.bitCount(bound) == 1 ? (int) ((bound * (long) next(31)) >> 31) : below(bound, 31, 0);
    }

    public int nextInt(int origin, int bound) {
        if (origin >= bound) throw new IllegalArgumentException("bound must be greater than origin");
        int count = bound - origin;
        if (Integer.bitCount(count) == 1) return origin + (nextInt() & (count - 1));
        if (count > 0) return origin + below(count, 32, 1);
        int value = nextInt();
        while (value < origin || value >= bound) value = nextInt();
        return value;
    }

    /** Draws again whenever a value falls in the last, incomplete multiple of the bound. */
    private int below(int bound, int bits, int shift) {
        while (true) {
            int value = next(bits) >>> shift, remainder = value % bound;
            if (value - remainder + (bound - 1) >= 0) return remainder;
        }
    }

    /** The polar method. */
    public double nextGaussian() {
        Double spare = spareGaussian;
        spareGaussian = null;
        if (spare != null) return spare;
        while (true) {
            double x = 2 * nextDouble() - 1, y = 2 * nextDouble() - 1, square = x * x + y * y;
            if (square >= 1 || square == 0) continue;
            double scale = Math.sqrt(-2 * Math.log(square) / square);
            spareGaussian = y * scale;
            return x * scale;
        }
    }
}
