package java.util;

public abstract class AbstractCollection<E> implements Collection<E> {
    protected AbstractCollection() {}

    public boolean isEmpty() { return size() == 0; }
    public boolean add(E element) { throw new UnsupportedOperationException(); }
    public boolean removeAll(Collection<?> others) { return removeIf(others::contains); }
    public boolean retainAll(Collection<?> others) { return removeIf(element -> !others.contains(element)); }
    public void clear() { removeIf(element -> true); }
    public Object[] toArray() { return toArray(new Object[size()]); }

    public boolean contains(Object wanted) {
        for (E element : this) if (Objects.equals(wanted, element)) return true;
        return false;
    }

    public boolean containsAll(Collection<?> others) {
        for (Object other : others) if (!contains(other)) return false;
        return true;
    }

    public boolean addAll(Collection<? extends E> others) {
        boolean hasChanged = false;
        for (Object other : others.toArray()) hasChanged |= add((E) other);
        return hasChanged;
    }

    public boolean remove(Object unwanted) {
        for (Iterator<E> elements = iterator(); elements.hasNext();) {
            if (!Objects.equals(unwanted, elements.next())) continue;
            elements.remove();
            return true;
        }
        return false;
    }

    public <T> T[] toArray(T[] given) {
        T[] array = given.length < size() ? Arrays.copyOf(given, size()) : given;
        int count = 0;
        for (E element : this) array[count++] = (T) element;
        if (count < array.length) array[count] = null;
        return array;
    }

    public String toString() {
        StringJoiner text = new StringJoiner(", ", "[", "]");
        for (E element : this) text.add(element == this ? "(this Collection)" : String.valueOf(element));
        return text.toString();
    }
}
