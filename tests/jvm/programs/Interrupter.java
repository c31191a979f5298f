/** Calls interrupted.c with less and less stack left. */
public class Interrupter {
    static int overflows;

    /** Returns how far this frame is from the end of the stack. */
    static int dive() {
        int height;
        try {
            height = dive() + 1;
        } catch (StackOverflowError end) {
            return 0;
        }
        for (int turn = 0; turn < 4 && height < 40; turn++) {
            try {
                Heap.step();
            } catch (StackOverflowError interruption) {
                overflows++;
            }
        }
        return height;
    }

    public static void main(String[] arguments) throws InterruptedException {
        Heap.start();
        for (int turn = 0; turn < 1000; turn++) Heap.step();
        Thread thread = new Thread(null, () -> {
            int whole = 1;
            for (int round = 0; round < 60; round++) {
                dive();
                whole &= Heap.is_heap_whole();
            }
            System.out.println((overflows > 100) + " " + whole + " " + Heap.is_stream_whole());
        }, "diver", 1 << 17);
        thread.start();
        thread.join();
    }
}
