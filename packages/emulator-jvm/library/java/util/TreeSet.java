package java.util;

public class TreeSet<E> extends KeySet<E> implements SortedSet<E> {
    public TreeSet() { super(new TreeMap<>()); }
    public TreeSet(Comparator<? super E> order) { super(new TreeMap<E, Object>(order)); }

    public TreeSet(Collection<? extends E> elements) {
        this();
        addAll(elements);
    }

    public TreeSet(SortedSet<E> elements) {
        this(elements.comparator());
        addAll(elements);
    }

    private TreeMap<E, Object> tree() { return (TreeMap<E, Object>) map; }

    public boolean add(E element) { return map.put(element, this) == null; }
    public Comparator<? super E> comparator() { return tree().comparator(); }
    public E first() { return tree().firstKey(); }
    public E last() { return tree().lastKey(); }
    public E floor(E element) { return tree().floorKey(element); }
    public E ceiling(E element) { return tree().ceilingKey(element); }
    public E lower(E element) { return tree().lowerKey(element); }
    public E higher(E element) { return tree().higherKey(element); }
    public E pollFirst() { return TreeMap.keyOf(tree().pollFirstEntry()); }
    public E pollLast() { return TreeMap.keyOf(tree().pollLastEntry()); }
}
