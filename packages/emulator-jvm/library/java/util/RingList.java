package java.util;

import java.util.function.Predicate;

/** The storage of every list: a circular array, so that both ends are quick to add to and remove from. */
abstract class RingList<E> extends AbstractList<E> implements Cloneable, java.io.Serializable {
    /** Its length is a power of two. */
    private Object[] ring = new Object[8];
    private int head, size;

    /** The exception for an index that names no element. Each kind of list words its own. */
    abstract RuntimeException badIndex(int index);

    private int place(int index) { return (head + index) & (ring.length - 1); }

    public int size() { return size; }

    public E get(int index) {
        if (index < 0 || index >= size) throw badIndex(index);
        return (E) ring[place(index)];
    }

    public E set(int index, E element) {
        E earlier = get(index);
        ring[place(index)] = element;
        return earlier;
    }

    public void add(int index, E element) {
        checkPosition(index);
        if (size == ring.length) {
            Object[] larger = new Object[2 * size];
            for (int at = 0; at < size; at++) larger[at] = ring[place(at)];
            ring = larger;
            head = 0;
        }
        if (index == 0) head = place(-1);
        else for (int at = size; at > index; at--) ring[place(at)] = ring[place(at - 1)];
        ring[place(index)] = element;
        size++;
        modCount++;
    }

    public E remove(int index) {
        E removed = get(index);
        if (index > 0) for (int at = index + 1; at < size; at++) ring[place(at - 1)] = ring[place(at)];
        ring[place(index == 0 ? 0 : size - 1)] = null;
        if (index == 0) head = place(1);
        size--;
        modCount++;
        return removed;
    }

    public boolean removeIf(Predicate<? super E> isUnwanted) {
        List<E> kept = new ArrayList<>();
        for (E element : this) if (!isUnwanted.test(element)) kept.add(element);
        if (kept.size() == size) return false;
        clear();
        addAll(kept);
        return true;
    }

    public void clear() {
        ring = new Object[8];
        head = size = 0;
        modCount++;
    }

    public Object clone() {
        try {
            RingList<E> copy = (RingList<E>) super.clone();
            copy.ring = ring.clone();
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
