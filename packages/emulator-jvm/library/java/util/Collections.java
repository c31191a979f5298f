package java.util;

import java.util.function.IntUnaryOperator;

public class Collections {
    static int compareNaturally(Object first, Object second) { return ((Comparable<Object>) first).compareTo(second); }

    /** An order of null is the natural one. */
    static int compare(Comparator<?> order, Object first, Object second) {
        return order == null ? compareNaturally(first, second) : ((Comparator<Object>) order).compare(first, second);
    }

    /** Binary search. `compareAt` compares the element at an index with the wanted one. A miss gives the complement. */
    static int search(int size, IntUnaryOperator compareAt) {
        int low = 0, high = size - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1, result = compareAt.applyAsInt(middle);
            if (result == 0) return middle;
            if (result < 0) low = middle + 1;
            else high = middle - 1;
        }
        return ~low;
    }

    public static <T> int binarySearch(List<T> list, T key) { return binarySearch(list, key, null); }

    public static <T> int binarySearch(List<T> list, T key, Comparator<? super T> order) {
        return search(list.size(), index -> compare(order, list.get(index), key));
    }

    public static <T> void sort(List<T> list) { list.sort(null); }
    public static <T> void sort(List<T> list, Comparator<? super T> order) { list.sort(order); }
    public static <T> Comparator<T> reverseOrder() { return Comparator.reverseOrder(); }
    public static <T> Comparator<T> reverseOrder(Comparator<T> order) { return order == null ? reverseOrder() : order.reversed(); }
    public static <T> void swap(List<T> list, int first, int second) { list.set(first, list.set(second, list.get(first))); }
    public static <T> void fill(List<T> list, T value) { list.replaceAll(earlier -> value); }
    public static <T> boolean addAll(Collection<T> to, T... elements) { return to.addAll(Arrays.asList(elements)); }
    public static <T> T min(Collection<T> elements) { return min(elements, null); }
    public static <T> T max(Collection<T> elements) { return max(elements, null); }
    public static <T> T max(Collection<T> elements, Comparator<T> order) { return min(elements, reverseOrder(order)); }
    public static void shuffle(List<?> list) { shuffle(list, new Random()); }
    public static <T> List<T> emptyList() { return nCopies(0, null); }
    public static <T> List<T> singletonList(T element) { return nCopies(1, element); }

    public static <T> T min(Collection<T> elements, Comparator<T> order) {
        Iterator<T> rest = elements.iterator();
        T least = rest.next();
        while (rest.hasNext()) {
            T next = rest.next();
            if (compare(order, next, least) < 0) least = next;
        }
        return least;
    }

    public static void reverse(List<?> list) {
        for (int index = 0; index < list.size() / 2; index++) swap(list, index, list.size() - 1 - index);
    }

    public static void shuffle(List<?> list, Random random) {
        for (int count = list.size(); count > 1; count--) swap(list, count - 1, random.nextInt(count));
    }

    public static int frequency(Collection<?> elements, Object wanted) {
        int count = 0;
        for (Object element : elements) if (Objects.equals(wanted, element)) count++;
        return count;
    }

    public static <T> List<T> nCopies(int count, T element) {
        if (count < 0) throw new IllegalArgumentException("List length = " + count);
        Object[] copies = new Object[count];
        for (int index = 0; index < count; index++) copies[index] = element;
        return unmodifiableList((List<T>) Arrays.asList(copies));
    }

    public static <T> List<T> unmodifiableList(List<? extends T> list) {
        return new AbstractList<T>() {
            public int size() { return list.size(); }
            public T get(int index) { return list.get(index); }
        };
    }

    public static <T> Set<T> unmodifiableSet(Set<? extends T> set) {
        return new AbstractSet<T>() {
            public int size() { return set.size(); }
            public boolean contains(Object wanted) { return set.contains(wanted); }

            public Iterator<T> iterator() {
                Iterator<? extends T> elements = set.iterator();
                return new Iterator<T>() {
                    public boolean hasNext() { return elements.hasNext(); }
                    public T next() { return elements.next(); }
                    public void remove() { throw new UnsupportedOperationException(); }
                };
            }
        };
    }

    public static <K, V> Map<K, V> unmodifiableMap(Map<K, V> map) {
        return new AbstractMap<K, V>() {
            public Set<Entry<K, V>> entrySet() { return unmodifiableSet(map.entrySet()); }
            public boolean containsKey(Object key) { return map.containsKey(key); }
            public V get(Object key) { return map.get(key); }
        };
    }

    /** `Map.of`. */
    static <K, V> Map<K, V> fixedMap(Object... keysAndValues) {
        Map<K, V> map = new LinkedHashMap<>();
        for (Iterator<Object> parts = List.of(keysAndValues).iterator(); parts.hasNext();) {
            K key = (K) parts.next();
            if (map.put(key, (V) parts.next()) != null) throw new IllegalArgumentException("duplicate key: " + key);
        }
        return unmodifiableMap(map);
    }
}
