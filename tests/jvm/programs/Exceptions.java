/** Exceptions of each origin, thrown out of hot and deep calls. */
public class Exceptions {
    static class Own extends Exception { final int code; Own(int code) { super("own " + code); this.code = code; } }
    static class Broken { static int value = 1 / Integer.parseInt("0"); }
    static class Resource implements AutoCloseable { public void close() { throw new IllegalStateException("closing"); } }
    static int finished;
    static Object nothing;

    static long descend(int depth, int kind, long kept) throws Own {
        try {
            if (depth > 0) return kept + descend(depth - 1, kind, kept * 3);
            Object[] strings = new String[1];
            switch (kind) {
                case 0: return kept / depth;
                case 1: return (new long[2])[kind + 1];
                case 2: return nothing.hashCode();
                case 3: return ((String) (Object) strings).length();
                case 4: strings[0] = 1; break;
                case 5: return new int[-kind].length;
                case 6: throw new Own(kind);
                case 7: return Integer.parseInt("x");
                case 8: return Math.addExact(Integer.MAX_VALUE, kind);
            }
            return kept;
        } finally {
            finished++;
        }
    }

    static int endless(int n) { return endless(n + 1) + 1; }
    static int deep(int n) { return n == 0 ? 0 : deep(n - 1) + 1; }

    public static void main(String[] words) {
        long sum = 0;
        for (int round = 0; round < 120; round++) {
            try {
                sum += descend(round % 13, round % 10, round);
            } catch (Own | ArithmeticException | IndexOutOfBoundsException | NumberFormatException thrown) {
                if (round < 10) System.out.println(thrown);
            } catch (RuntimeException thrown) {
                synchronized (words) { if (round < 10) System.out.println(thrown.getClass().getName()); }
            }
        }
        System.out.println(sum + " " + finished + " " + deep(6000));
        try { endless(0); } catch (StackOverflowError error) { System.out.println("overflow"); }
        for (int attempt = 0; attempt < 2; attempt++)
            try { sum += Broken.value; } catch (LinkageError error) { System.out.println(error.getClass().getSimpleName()); }
        try (Resource resource = new Resource()) {
            throw new RuntimeException(new Own(1));
        } catch (RuntimeException thrown) {
            System.out.println(thrown.getMessage() + thrown.getSuppressed()[0] + ((Own) thrown.getCause()).code);
        }
        System.exit(3);
    }
}
