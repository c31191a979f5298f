package java.util;

public class LinkedHashSet<E> extends HashSet<E> {
    public LinkedHashSet() { super(new LinkedHashMap<E, Object>()); }

    public LinkedHashSet(Collection<? extends E> elements) {
        this();
        addAll(elements);
    }
}
