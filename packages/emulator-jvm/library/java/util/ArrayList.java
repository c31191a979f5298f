package java.util;

public class ArrayList<E> extends RingList<E> {
    public ArrayList() {}
    public ArrayList(Collection<? extends E> elements) { for (Object element : elements.toArray()) super.add(size(), (E) element); }

    public ArrayList(int capacity) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal Capacity: " + capacity);
    }

    public void ensureCapacity(int capacity) {}
    public void trimToSize() {}

    RuntimeException badIndex(int index) {
        return new IndexOutOfBoundsException("Index " + index + " out of bounds for length " + size());
    }
}
