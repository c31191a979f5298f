package java.util;

import java.util.function.BiFunction;

/**
 * Programs print hash maps, so this one iterates in the same order as Java's. That fixes the hash function, when the
 * table grows, and where in its bucket a new entry goes.
 */
public class HashMap<K, V> extends AbstractMap<K, V> {
    /** With more entries than this in a bucket, Java grows a small table, and makes a tree of the bucket in a large one. */
    private static final int LONGEST_CHAIN = 8, SMALLEST_TABLE_WITH_TREES = 64;

    static class Node<K, V> extends SimpleEntry<K, V> {
        final int hash;
        Node<K, V> next;
        /** Its neighbours in a LinkedHashMap. */
        Node<K, V> older, newer;

        Node(int hash, K key, V value) {
            super(key, value);
            this.hash = hash;
        }
    }

    private Node<K, V>[] table;
    private int firstCapacity = 16, size, modCount;
    private boolean wouldHaveTrees;

    public HashMap() {}

    public HashMap(int capacity) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal initial capacity: " + capacity);
        firstCapacity = powerOfTwoFrom(capacity);
    }

    public HashMap(Map<? extends K, ? extends V> others) {
        if (!others.isEmpty()) firstCapacity = 0;
        putAll(others);
    }

    private static int powerOfTwoFrom(int least) { return least <= 1 ? 1 : Integer.highestOneBit(Math.min(least, 1 << 24) - 1) * 2; }

    private static int hashOf(Object key) {
        int hash = Objects.hashCode(key);
        return hash ^ (hash >>> 16);
    }

    private int threshold() { return table.length * 3 / 4; }

    private void grow() {
        Node<K, V>[] old = table;
        table = new Node[old == null ? firstCapacity : 2 * old.length];
        for (int index = 0; old != null && index < old.length; index++) {
            for (Node<K, V> node = old[index], next; node != null; node = next) {
                next = node.next;
                link(node, false);
            }
        }
    }

    /** Puts a node at one end of its bucket, and gives the bucket's length. */
    private int link(Node<K, V> node, boolean atFront) {
        int index = node.hash & (table.length - 1), length = 1;
        Node<K, V> last = null;
        for (Node<K, V> other = table[index]; other != null; other = other.next, length++) last = other;
        node.next = atFront ? table[index] : null;
        if (atFront || last == null) table[index] = node;
        else last.next = node;
        return length;
    }

    /** Java's `compute` and its kin add at the front, and count a chain as too long one entry sooner than `put` does. */
    private void insert(K key, V value, boolean isComputed) {
        Node<K, V> node = new Node<>(hashOf(key), key, value);
        if (link(node, isComputed) > LONGEST_CHAIN - (isComputed ? 1 : 0)) {
            if (table.length < SMALLEST_TABLE_WITH_TREES) grow();
            else wouldHaveTrees = true;
        }
        size++;
        modCount++;
        added(node);
    }

    void added(Node<K, V> node) {}
    void removed(Node<K, V> node) {}

    Node<K, V> find(Object key) {
        if (table == null) return null;
        int hash = hashOf(key);
        Node<K, V> node = table[hash & (table.length - 1)];
        while (node != null && !(node.hash == hash && Objects.equals(key, node.key))) node = node.next;
        return node;
    }

    public int size() { return size; }

    public V put(K key, V value) {
        Node<K, V> node = find(key);
        if (node != null) return node.setValue(value);
        if (table == null) grow();
        insert(key, value, false);
        if (size > threshold()) grow();
        return null;
    }

    public void putAll(Map<? extends K, ? extends V> others) {
        if (others.isEmpty()) return;
        if (table == null) {
            int wanted = powerOfTwoFrom((int) (others.size() / .75f + 1));
            firstCapacity = firstCapacity == 16 ? wanted : Math.max(firstCapacity, wanted);
        }
        while (table != null && others.size() > threshold()) grow();
        super.putAll(others);
    }

    public V compute(K key, BiFunction<? super K, ? super V, ? extends V> change) {
        if (table == null || size > threshold()) grow();
        Node<K, V> node = find(key);
        int expectedCount = modCount;
        V value = change.apply(key, node == null ? null : node.value);
        if (modCount != expectedCount) throw new ConcurrentModificationException();
        if (value == null) remove(key);
        else if (node == null) insert(key, value, true);
        else node.value = value;
        return value;
    }

    public V remove(Object key) {
        Node<K, V> node = find(key);
        if (node == null) return null;
        int index = node.hash & (table.length - 1);
        if (table[index] == node) table[index] = node.next;
        for (Node<K, V> other = table[index]; other != null; other = other.next) if (other.next == node) other.next = node.next;
        size--;
        modCount++;
        removed(node);
        return node.value;
    }

    /** The node that iteration visits after this one, or first if this one is null. */
    Node<K, V> after(Node<K, V> node) {
        if (wouldHaveTrees) iterateOverManyCollisions();
        if (node != null && node.next != null) return node.next;
        int index = node == null ? 0 : (node.hash & (table.length - 1)) + 1;
        while (size > 0 && index < table.length && table[index] == null) index++;
        return size > 0 && index < table.length ? table[index] : null;
    }

    /** The order within one of Java's trees is not imitated. A native method makes the emulator stop and say so. */
    private native void iterateOverManyCollisions();

    public Set<Entry<K, V>> entrySet() {
        return new AbstractSet<Entry<K, V>>() {
            public int size() { return size; }
            public Iterator<Entry<K, V>> iterator() { return new Cursor(); }
        };
    }

    private class Cursor implements Iterator<Entry<K, V>> {
        private Node<K, V> last, next = after(null);
        private int expectedCount = modCount;

        public boolean hasNext() { return next != null; }

        public Entry<K, V> next() {
            if (modCount != expectedCount) throw new ConcurrentModificationException();
            if (next == null) throw new NoSuchElementException();
            last = next;
            next = after(last);
            return last;
        }

        public void remove() {
            if (last == null) throw new IllegalStateException();
            if (modCount != expectedCount) throw new ConcurrentModificationException();
            HashMap.this.remove(last.key);
            last = null;
            expectedCount = modCount;
        }
    }
}
