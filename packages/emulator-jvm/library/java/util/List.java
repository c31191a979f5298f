package java.util;

import java.util.function.UnaryOperator;

public interface List<E> extends Collection<E> {
    E get(int index);
    E set(int index, E element);
    void add(int index, E element);
    boolean addAll(int index, Collection<? extends E> others);
    E remove(int index);
    int indexOf(Object wanted);
    int lastIndexOf(Object wanted);
    ListIterator<E> listIterator();
    ListIterator<E> listIterator(int index);
    List<E> subList(int start, int end);

    default void replaceAll(UnaryOperator<E> change) {
        for (int index = 0; index < size(); index++) set(index, change.apply(get(index)));
    }

    default void sort(Comparator<? super E> order) {
        E[] sorted = (E[]) toArray();
        Arrays.sort(sorted, order);
        for (int index = 0; index < sorted.length; index++) set(index, sorted[index]);
    }

    static <E> List<E> of(E... elements) { return copyOf(Arrays.asList(elements)); }
    static <E> List<E> of() { return of((E[]) new Object[0]); }
    static <E> List<E> of(E a) { return of((E[]) new Object[] {a}); }
    static <E> List<E> of(E a, E b) { return copyOf(Arrays.asList(a, b)); }
    static <E> List<E> of(E a, E b, E c) { return copyOf(Arrays.asList(a, b, c)); }
    static <E> List<E> of(E a, E b, E c, E d) { return copyOf(Arrays.asList(a, b, c, d)); }
    static <E> List<E> of(E a, E b, E c, E d, E e) { return copyOf(Arrays.asList(a, b, c, d, e)); }
    static <E> List<E> of(E a, E b, E c, E d, E e, E f) { return copyOf(Arrays.asList(a, b, c, d, e, f)); }
    static <E> List<E> of(E a, E b, E c, E d, E e, E f, E g) { return copyOf(Arrays.asList(a, b, c, d, e, f, g)); }
    static <E> List<E> of(E a, E b, E c, E d, E e, E f, E g, E h) { return copyOf(Arrays.asList(a, b, c, d, e, f, g, h)); }

    static <E> List<E> of(E a, E b, E c, E d, E e, E f, E g, E h, E i) {
        return copyOf(Arrays.asList(a, b, c, d, e, f, g, h, i));
    }

    static <E> List<E> of(E a, E b, E c, E d, E e, E f, E g, E h, E i, E j) {
        return copyOf(Arrays.asList(a, b, c, d, e, f, g, h, i, j));
    }

    static <E> List<E> copyOf(Collection<? extends E> elements) {
        for (E element : elements) Objects.requireNonNull(element);
        return Collections.unmodifiableList(new ArrayList<>(elements));
    }
}
