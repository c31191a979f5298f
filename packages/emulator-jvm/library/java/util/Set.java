package java.util;

public interface Set<E> extends Collection<E> {
    static <E> Set<E> of() { return of((E[]) new Object[0]); }
    static <E> Set<E> of(E a) { return of((E[]) new Object[] {a}); }
    static <E> Set<E> of(E a, E b) { return of((E[]) new Object[] {a, b}); }
    static <E> Set<E> of(E a, E b, E c) { return of((E[]) new Object[] {a, b, c}); }
    static <E> Set<E> of(E a, E b, E c, E d) { return of((E[]) new Object[] {a, b, c, d}); }
    static <E> Set<E> of(E a, E b, E c, E d, E e) { return of((E[]) new Object[] {a, b, c, d, e}); }

    /** Java gives these sets a different order in each run. */
    static <E> Set<E> of(E... elements) {
        Set<E> set = new LinkedHashSet<>();
        for (E element : List.of(elements)) {
            if (!set.add(element)) throw new IllegalArgumentException("duplicate element: " + element);
        }
        return Collections.unmodifiableSet(set);
    }
}
