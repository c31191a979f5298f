package java.util;

/** The methods that call the program's own code. The emulator has those on primitives, and the native ones here. */
public class Arrays {
    public static native <T> T[] copyOf(T[] array, int length);
    public static native <T> T[] copyOfRange(T[] array, int start, int end);

    public static <T> List<T> asList(T... array) {
        Objects.requireNonNull(array);
        return new AbstractList<T>() {
            public int size() { return array.length; }
            public T get(int index) { return array[index]; }

            public T set(int index, T element) {
                T earlier = array[index];
                array[index] = element;
                return earlier;
            }
        };
    }

    public static void sort(Object[] array) { sort(array, null); }
    public static int binarySearch(Object[] array, Object key) { return Collections.binarySearch(asList(array), key); }

    /** A merge sort, which is stable. */
    public static <T> void sort(T[] array, Comparator<? super T> order) {
        if (array.length < 2) return;
        T[] left = copyOfRange(array, 0, array.length / 2), right = copyOfRange(array, left.length, array.length);
        sort(left, order);
        sort(right, order);
        for (int first = 0, second = 0; first + second < array.length;) {
            boolean takesLeft = second == right.length || (first < left.length && Collections.compare(order, right[second], left[first]) >= 0);
            array[first + second] = takesLeft ? left[first++] : right[second++];
        }
    }
}
