package java.util;

/** It lacks the constructor for access order. */
public class LinkedHashMap<K, V> extends HashMap<K, V> {
    private Node<K, V> oldest, newest;

    public LinkedHashMap() {}
    public LinkedHashMap(int capacity) { super(capacity); }
    public LinkedHashMap(Map<? extends K, ? extends V> others) { putAll(others); }

    protected boolean removeEldestEntry(Entry<K, V> eldest) { return false; }

    Node<K, V> after(Node<K, V> node) { return node == null ? oldest : node.newer; }

    void added(Node<K, V> node) {
        node.older = newest;
        if (newest == null) oldest = node;
        else newest.newer = node;
        newest = node;
        if (removeEldestEntry(oldest)) remove(oldest.key);
    }

    void removed(Node<K, V> node) {
        if (node.older == null) oldest = node.newer;
        else node.older.newer = node.newer;
        if (node.newer == null) newest = node.older;
        else node.newer.older = node.older;
    }
}
