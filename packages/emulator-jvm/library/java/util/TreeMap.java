package java.util;

/** A sorted list of entries, which is quick enough at the sizes that an emulator meets. */
public class TreeMap<K, V> extends AbstractMap<K, V> implements SortedMap<K, V> {
    private final LinkedList<Entry<K, V>> entries = new LinkedList<>();
    private final Comparator<? super K> order;

    public TreeMap() { order = null; }
    public TreeMap(Comparator<? super K> order) { this.order = order; }

    public TreeMap(Map<? extends K, ? extends V> others) {
        this();
        putAll(others);
    }

    public TreeMap(SortedMap<K, ? extends V> others) {
        this(others.comparator());
        putAll(others);
    }

    /** The index of a key's entry, or else the complement of the index that it would have. */
    private int search(Object key) {
        if (order == null) Objects.requireNonNull((Comparable<?>) key);
        return Collections.search(entries.size(), index -> -Integer.signum(Collections.compare(order, key, entries.get(index).getKey())));
    }

    /** The index of the first entry that is above a key, or also equal to it. */
    private int firstFrom(K key, boolean includesKey) {
        int index = search(key);
        return index < 0 ? ~index : includesKey ? index : index + 1;
    }

    private Entry<K, V> at(int index) { return index >= 0 && index < size() ? entries.get(index) : null; }
    static <K> K keyOf(Entry<K, ?> entry) { return entry == null ? null : entry.getKey(); }

    Entry<K, V> find(Object key) { return at(search(key)); }
    public int size() { return entries.size(); }
    public void clear() { entries.clear(); }
    public Comparator<? super K> comparator() { return order; }
    public K firstKey() { return entries.getFirst().getKey(); }
    public K lastKey() { return entries.getLast().getKey(); }
    public Entry<K, V> firstEntry() { return entries.peekFirst(); }
    public Entry<K, V> lastEntry() { return entries.peekLast(); }
    public Entry<K, V> pollFirstEntry() { return entries.pollFirst(); }
    public Entry<K, V> pollLastEntry() { return entries.pollLast(); }
    public Entry<K, V> floorEntry(K key) { return at(firstFrom(key, false) - 1); }
    public Entry<K, V> ceilingEntry(K key) { return at(firstFrom(key, true)); }
    public K floorKey(K key) { return keyOf(floorEntry(key)); }
    public K ceilingKey(K key) { return keyOf(ceilingEntry(key)); }
    public K lowerKey(K key) { return keyOf(at(firstFrom(key, true) - 1)); }
    public K higherKey(K key) { return keyOf(at(firstFrom(key, false))); }

    public V put(K key, V value) {
        int index = search(key);
        if (index >= 0) return entries.get(index).setValue(value);
        entries.add(~index, new SimpleEntry<>(key, value));
        return null;
    }

    public V remove(Object key) {
        int index = search(key);
        return index < 0 ? null : entries.remove(index).getValue();
    }

    public Set<Entry<K, V>> entrySet() {
        return new AbstractSet<Entry<K, V>>() {
            public int size() { return entries.size(); }
            public Iterator<Entry<K, V>> iterator() { return entries.iterator(); }
        };
    }
}
