package java.util;

public class HashSet<E> extends KeySet<E> {
    public HashSet() { super(new HashMap<>()); }
    public HashSet(int capacity) { super(new HashMap<>(capacity)); }

    public HashSet(Collection<? extends E> elements) {
        this(Math.max((int) (elements.size() / .75f) + 1, 16));
        addAll(elements);
    }

    HashSet(Map<E, ?> map) { super(map); }

    public boolean add(E element) { return map.put(element, this) == null; }
}
