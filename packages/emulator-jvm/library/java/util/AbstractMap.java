package java.util;

import java.util.function.Function;

public abstract class AbstractMap<K, V> implements Map<K, V> {
    public static class SimpleEntry<K, V> implements Entry<K, V> {
        final K key;
        V value;

        public SimpleEntry(K key, V value) {
            this.key = key;
            this.value = value;
        }

        public K getKey() { return key; }
        public V getValue() { return value; }
        public int hashCode() { return Objects.hashCode(key) ^ Objects.hashCode(value); }
        public String toString() { return key + "=" + value; }

        public V setValue(V value) {
            V earlier = this.value;
            this.value = value;
            return earlier;
        }

        public boolean equals(Object object) {
            return object instanceof Entry<?, ?> other && Objects.equals(key, other.getKey()) && Objects.equals(value, other.getValue());
        }
    }

    protected AbstractMap() {}

    /** The entry for a key, or null. */
    Entry<K, V> find(Object key) {
        for (Entry<K, V> entry : entrySet()) if (Objects.equals(key, entry.getKey())) return entry;
        return null;
    }

    public int size() { return entrySet().size(); }
    public boolean isEmpty() { return size() == 0; }
    public boolean containsKey(Object key) { return find(key) != null; }
    public boolean containsValue(Object value) { return values().contains(value); }
    public V put(K key, V value) { throw new UnsupportedOperationException(); }
    public void putAll(Map<? extends K, ? extends V> others) { others.forEach(this::put); }
    public void clear() { entrySet().clear(); }
    public Set<K> keySet() { return new KeySet<>(this); }
    public boolean equals(Object object) {
        if (!(object instanceof Map<?, ?> other) || other.size() != size()) return false;
        for (Entry<K, V> entry : entrySet()) {
            if (!other.containsKey(entry.getKey()) || !Objects.equals(entry.getValue(), other.get(entry.getKey()))) return false;
        }
        return true;
    }

    public int hashCode() { return entrySet().hashCode(); }

    public V get(Object key) {
        Entry<K, V> entry = find(key);
        return entry == null ? null : entry.getValue();
    }

    public V remove(Object key) {
        V earlier = get(key);
        entrySet().removeIf(entry -> Objects.equals(key, entry.getKey()));
        return earlier;
    }

    public Collection<V> values() {
        return new AbstractCollection<V>() {
            public int size() { return AbstractMap.this.size(); }
            public Iterator<V> iterator() { return iteratorOf(AbstractMap.this, Entry::getValue); }
        };
    }

    public String toString() {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        forEach((key, value) -> text.add((key == this ? "(this Map)" : key) + "=" + (value == this ? "(this Map)" : value)));
        return text.toString();
    }

    /** Iterates over one part of each of a map's entries. */
    static <K, V, E> Iterator<E> iteratorOf(Map<K, V> map, Function<Entry<K, V>, E> part) {
        Iterator<Entry<K, V>> entries = map.entrySet().iterator();
        return new Iterator<E>() {
            public boolean hasNext() { return entries.hasNext(); }
            public E next() { return part.apply(entries.next()); }
            public void remove() { entries.remove(); }
        };
    }
}
