package java.util;

/** A binary heap. Printing one shows the heap's array, so elements must move exactly as they do in Java's. */
public class PriorityQueue<E> extends AbstractCollection<E> implements Queue<E> {
    private final ArrayList<E> heap = new ArrayList<>();
    private final Comparator<? super E> order;

    public PriorityQueue() { order = null; }
    public PriorityQueue(int capacity) { this(capacity, null); }
    public PriorityQueue(Comparator<? super E> order) { this.order = order; }

    public PriorityQueue(int capacity, Comparator<? super E> order) {
        if (capacity < 1) throw new IllegalArgumentException();
        this.order = order;
    }

    public PriorityQueue(PriorityQueue<? extends E> other) { this((Collection<? extends E>) other); }

    public PriorityQueue(Collection<? extends E> elements) {
        order = elements instanceof PriorityQueue<?> queue ? (Comparator<E>) queue.order
            : elements instanceof SortedSet<?> set ? (Comparator<E>) set.comparator() : null;
        for (E element : elements) heap.add(Objects.requireNonNull(element));
        heapify();
    }

    public int size() { return heap.size(); }
    public void clear() { heap.clear(); }
    public boolean add(E element) { return offer(element); }
    public E peek() { return isEmpty() ? null : heap.get(0); }
    public E poll() { return isEmpty() ? null : removeAt(0); }

    public boolean offer(E element) {
        if (order == null) Objects.requireNonNull((Comparable<?>) element);
        heap.add(Objects.requireNonNull(element));
        siftUp(size() - 1);
        return true;
    }

    public E element() {
        if (isEmpty()) throw new NoSuchElementException();
        return peek();
    }

    public E remove() {
        element();
        return poll();
    }

    public boolean remove(Object unwanted) {
        int index = heap.indexOf(unwanted);
        return index >= 0 && removeAt(index) != null;
    }

    public boolean removeIf(java.util.function.Predicate<? super E> isUnwanted) {
        if (!heap.removeIf(isUnwanted)) return false;
        heapify();
        return true;
    }

    public Iterator<E> iterator() {
        Iterator<E> elements = heap.iterator();
        return new Iterator<E>() {
            public boolean hasNext() { return elements.hasNext(); }
            public E next() { return elements.next(); }
            public native void remove();
        };
    }

    private void heapify() {
        for (int index = size() / 2 - 1; index >= 0; index--) siftDown(index);
    }

    private E removeAt(int index) {
        E last = heap.remove(size() - 1);
        if (index == size()) return last;
        E removed = heap.set(index, last);
        if (siftDown(index) == index) siftUp(index);
        return removed;
    }

    private int compare(int first, int second) { return Collections.compare(order, heap.get(first), heap.get(second)); }

    private void siftUp(int index) {
        for (int parent; index > 0 && compare(index, parent = (index - 1) / 2) < 0; index = parent) {
            Collections.swap(heap, index, parent);
        }
    }

    /** Gives the place where the element comes to rest. */
    private int siftDown(int index) {
        for (int child; (child = 2 * index + 1) < size(); index = child) {
            if (child + 1 < size() && compare(child, child + 1) > 0) child++;
            if (compare(index, child) <= 0) break;
            Collections.swap(heap, index, child);
        }
        return index;
    }
}
