package java.util;

import java.util.function.Predicate;

public interface Collection<E> extends Iterable<E> {
    int size();
    boolean isEmpty();
    boolean contains(Object wanted);
    boolean containsAll(Collection<?> others);
    boolean add(E element);
    boolean addAll(Collection<? extends E> others);
    boolean remove(Object unwanted);
    boolean removeAll(Collection<?> others);
    boolean retainAll(Collection<?> others);
    void clear();
    Object[] toArray();
    <T> T[] toArray(T[] array);

    default boolean removeIf(Predicate<? super E> isUnwanted) {
        int before = size();
        for (Iterator<E> elements = iterator(); elements.hasNext();) {
            if (isUnwanted.test(elements.next())) elements.remove();
        }
        return size() != before;
    }
}
