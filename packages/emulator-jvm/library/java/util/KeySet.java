package java.util;

/** The keys of a map, as a set. The sets that a program makes are the keys of a map of their own. */
class KeySet<E> extends AbstractSet<E> {
    final Map<E, Object> map;

    KeySet(Map<E, ?> map) { this.map = (Map<E, Object>) map; }

    public int size() { return map.size(); }
    public boolean contains(Object wanted) { return map.containsKey(wanted); }
    public void clear() { map.clear(); }
    public Iterator<E> iterator() { return AbstractMap.iteratorOf(map, Map.Entry::getKey); }

    public boolean remove(Object unwanted) {
        int before = size();
        map.remove(unwanted);
        return size() != before;
    }
}
