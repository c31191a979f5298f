import java.util.stream.IntStream;

/** Calls library.c. */
public class Caller {
    public static Caller last;
    public int count;

    static boolean works(int value) {
        for (int round = 0; round < 20000; round++) {
            int block = LibMemory.newBytes(new byte[] {(byte) value, 0, 0, 0});
            // The heap grows now and then, which replaces the memory array.
            if (round % 2000 == 0) LibMemory.allocate(1 << 20);
            if (Lib.sum(LibMemory.getInt(block)) != 64 * value) return false;
            LibMemory.free(block);
        }
        return true;
    }

    @SuppressWarnings("unchecked")
    static <Thrown extends Exception> void sneak(Exception exception) throws Thrown {
        throw (Thrown) exception;
    }

    static String outcome(Runnable task, int catches) {
        int handle = LibMemory.newHandle(task);
        try {
            return "" + Lib.outcome(handle, catches);
        } catch (Exception exception) {
            return exception.getMessage();
        } finally {
            LibMemory.release(handle);
        }
    }

    public static void main(String[] words) throws Exception {
        boolean[] results = new boolean[4];
        Thread[] threads = IntStream.range(0, 4).mapToObj(n -> new Thread(() -> results[n] = works(n + 1))).toArray(Thread[]::new);
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) thread.join();
        System.out.println("threads " + java.util.Arrays.toString(results));

        int crashes = 0;
        for (int round = 0; round < 200; round++) {
            try {
                Lib.read_through(-8);
            } catch (IndexOutOfBoundsException exception) {
                crashes++;
            }
        }
        System.out.println("after " + crashes + " crashes, handle " + Lib.read_through(LibMemory.newBytes(new byte[4])));

        Caller caller = new Caller();
        int handle = LibMemory.newHandle(caller);
        Lib.countUp(handle);
        System.out.println("fields " + caller.count + " " + (last == caller) + " " + (LibMemory.getObject(handle) == caller));

        Runnable interrupted = () -> Caller.<RuntimeException>sneak(new InterruptedException("thrown"));
        for (int catches = 0; catches < 2; catches++) {
            System.out.println(outcome(() -> Lib.sum(1), catches) + " " + outcome(Lib::jump_home, catches) + " " + outcome(interrupted, catches));
        }
    }
}
