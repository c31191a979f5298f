package java.util;

public class ArrayDeque<E> extends AbstractCollection<E> implements Deque<E> {
    private final LinkedList<E> list = new LinkedList<>();

    public ArrayDeque() {}
    public ArrayDeque(int capacity) {}
    public ArrayDeque(Collection<? extends E> elements) { addAll(elements); }

    public int size() { return list.size(); }
    public Iterator<E> iterator() { return list.iterator(); }
    public Iterator<E> descendingIterator() { return list.descendingIterator(); }
    public boolean add(E element) { return offerLast(element); }
    public void addFirst(E element) { list.addFirst(Objects.requireNonNull(element)); }
    public void addLast(E element) { list.addLast(Objects.requireNonNull(element)); }
    public E getFirst() { return list.getFirst(); }
    public E getLast() { return list.getLast(); }
    public E removeFirst() { return list.removeFirst(); }
    public E removeLast() { return list.removeLast(); }
}
