package java.util;

public class LinkedList<E> extends RingList<E> implements Deque<E> {
    public LinkedList() {}
    public LinkedList(Collection<? extends E> elements) { addAll(elements); }

    RuntimeException badIndex(int index) { return new IndexOutOfBoundsException("Index: " + index + ", Size: " + size()); }

    private int existing(int index) {
        if (isEmpty()) throw new NoSuchElementException();
        return index;
    }

    public void addFirst(E element) { add(0, element); }
    public void addLast(E element) { add(size(), element); }
    public E getFirst() { return get(existing(0)); }
    public E getLast() { return get(existing(size() - 1)); }
    public E removeFirst() { return remove(existing(0)); }
    public E removeLast() { return remove(existing(size() - 1)); }

    public Iterator<E> descendingIterator() {
        ListIterator<E> cursor = listIterator(size());
        return new Iterator<E>() {
            public boolean hasNext() { return cursor.hasPrevious(); }
            public E next() { return cursor.previous(); }
            public void remove() { cursor.remove(); }
        };
    }
}
