package java.util;

/** Java's has no default methods. These spare its two implementations the many synonyms. */
public interface Deque<E> extends Queue<E> {
    void addFirst(E element);
    void addLast(E element);
    E getFirst();
    E getLast();
    E removeFirst();
    E removeLast();
    Iterator<E> descendingIterator();

    default E peekFirst() { return isEmpty() ? null : getFirst(); }
    default E peekLast() { return isEmpty() ? null : getLast(); }
    default E pollFirst() { return isEmpty() ? null : removeFirst(); }
    default E pollLast() { return isEmpty() ? null : removeLast(); }
    default boolean offer(E element) { return offerLast(element); }
    default E poll() { return pollFirst(); }
    default E peek() { return peekFirst(); }
    default E remove() { return removeFirst(); }
    default E element() { return getFirst(); }
    default void push(E element) { addFirst(element); }
    default E pop() { return removeFirst(); }

    default boolean offerFirst(E element) {
        addFirst(element);
        return true;
    }

    default boolean offerLast(E element) {
        addLast(element);
        return true;
    }
}
