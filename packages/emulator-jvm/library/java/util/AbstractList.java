package java.util;

public abstract class AbstractList<E> extends AbstractCollection<E> implements List<E> {
    /** Counts the changes of size, so that an iterator can tell that it is out of date. */
    protected int modCount;

    protected AbstractList() {}

    public E set(int index, E element) { throw new UnsupportedOperationException(); }
    public void add(int index, E element) { throw new UnsupportedOperationException(); }
    public E remove(int index) { throw new UnsupportedOperationException(); }
    public Iterator<E> iterator() { return listIterator(0); }
    public ListIterator<E> listIterator() { return listIterator(0); }

    public boolean add(E element) {
        add(size(), element);
        return true;
    }

    public boolean addAll(int index, Collection<? extends E> others) {
        checkPosition(index);
        Object[] added = others.toArray();
        for (Object element : added) add(index++, (E) element);
        return added.length > 0;
    }

    public int indexOf(Object wanted) {
        for (int index = 0; index < size(); index++) if (Objects.equals(wanted, get(index))) return index;
        return -1;
    }

    public int lastIndexOf(Object wanted) {
        int index = size() - 1;
        while (index >= 0 && !Objects.equals(wanted, get(index))) index--;
        return index;
    }

    public boolean equals(Object object) {
        if (!(object instanceof List<?> other) || other.size() != size()) return false;
        Iterator<?> others = other.iterator();
        for (E element : this) if (!Objects.equals(element, others.next())) return false;
        return true;
    }

    public int hashCode() {
        int hash = 1;
        for (E element : this) hash = 31 * hash + Objects.hashCode(element);
        return hash;
    }

    /** Checks a place between two elements. */
    void checkPosition(int index) {
        if (index < 0 || index > size()) throw new IndexOutOfBoundsException("Index: " + index + ", Size: " + size());
    }

    void checkUnchanged(int expectedCount) {
        if (modCount != expectedCount) throw new ConcurrentModificationException();
    }

    public ListIterator<E> listIterator(int index) {
        checkPosition(index);
        return new Cursor(index);
    }

    public List<E> subList(int start, int end) {
        if (start < 0) throw new IndexOutOfBoundsException("fromIndex = " + start);
        if (end > size()) throw new IndexOutOfBoundsException("toIndex = " + end);
        if (start > end) throw new IllegalArgumentException("fromIndex(" + start + ") > toIndex(" + end + ")");
        return new Part<>(this, start, end - start);
    }

    private class Cursor implements ListIterator<E> {
        private int next, last = -1, expectedCount = modCount;

        Cursor(int next) { this.next = next; }

        public boolean hasNext() { return next != size(); }
        public boolean hasPrevious() { return next != 0; }
        public int nextIndex() { return next; }
        public int previousIndex() { return next - 1; }

        public E next() {
            checkUnchanged(expectedCount);
            if (next >= size()) throw new NoSuchElementException();
            return get(last = next++);
        }

        public E previous() {
            checkUnchanged(expectedCount);
            if (next == 0) throw new NoSuchElementException();
            return get(last = --next);
        }

        public void set(E element) { AbstractList.this.set(lastIndex(), element); }

        public void remove() {
            AbstractList.this.remove(next = lastIndex());
            last = -1;
            expectedCount = modCount;
        }

        public void add(E element) {
            checkUnchanged(expectedCount);
            AbstractList.this.add(next++, element);
            last = -1;
            expectedCount = modCount;
        }

        private int lastIndex() {
            if (last < 0) throw new IllegalStateException();
            checkUnchanged(expectedCount);
            return last;
        }
    }

    private static class Part<E> extends AbstractList<E> {
        private final AbstractList<E> whole;
        private final int start;
        private int size;

        Part(AbstractList<E> whole, int start, int size) {
            this.whole = whole;
            this.start = start;
            this.size = size;
            modCount = whole.modCount;
        }

        public int size() {
            whole.checkUnchanged(modCount);
            return size;
        }

        public E get(int index) { return whole.get(start + Objects.checkIndex(index, size())); }
        public E set(int index, E element) { return whole.set(start + Objects.checkIndex(index, size()), element); }

        public void add(int index, E element) {
            checkPosition(index);
            whole.add(start + index, element);
            size++;
            modCount = whole.modCount;
        }

        public E remove(int index) {
            E removed = whole.remove(start + Objects.checkIndex(index, size()));
            size--;
            modCount = whole.modCount;
            return removed;
        }
    }
}
