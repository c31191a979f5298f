package java.util;

import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

public interface Map<K, V> {
    interface Entry<K, V> {
        K getKey();
        V getValue();
        V setValue(V value);

        static <K, V> Comparator<Entry<K, V>> comparingByKey() { return comparingByKey(Collections::compareNaturally); }
        static <K, V> Comparator<Entry<K, V>> comparingByValue() { return comparingByValue(Collections::compareNaturally); }

        static <K, V> Comparator<Entry<K, V>> comparingByKey(Comparator<? super K> order) {
            return (first, second) -> order.compare(first.getKey(), second.getKey());
        }

        static <K, V> Comparator<Entry<K, V>> comparingByValue(Comparator<? super V> order) {
            return (first, second) -> order.compare(first.getValue(), second.getValue());
        }
    }

    int size();
    boolean isEmpty();
    boolean containsKey(Object key);
    boolean containsValue(Object value);
    V get(Object key);
    V put(K key, V value);
    void putAll(Map<? extends K, ? extends V> others);
    V remove(Object key);
    void clear();
    Set<K> keySet();
    Collection<V> values();
    Set<Entry<K, V>> entrySet();

    default V getOrDefault(Object key, V otherwise) { return containsKey(key) ? get(key) : otherwise; }
    default V replace(K key, V value) { return containsKey(key) ? put(key, value) : null; }

    default V putIfAbsent(K key, V value) {
        V present = get(key);
        return present == null ? put(key, value) : present;
    }

    default void forEach(BiConsumer<? super K, ? super V> action) {
        for (Entry<K, V> entry : entrySet()) action.accept(entry.getKey(), entry.getValue());
    }

    default V compute(K key, BiFunction<? super K, ? super V, ? extends V> change) {
        V value = change.apply(key, get(key));
        if (value == null) remove(key);
        else put(key, value);
        return value;
    }

    default V computeIfAbsent(K key, Function<? super K, ? extends V> make) {
        return compute(key, (same, present) -> present == null ? make.apply(key) : present);
    }

    default V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> change) {
        return get(key) == null ? null : compute(key, change);
    }

    default V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> combine) {
        Objects.requireNonNull(value);
        return compute(key, (same, present) -> present == null ? value : combine.apply(present, value));
    }

    static <K, V> Map<K, V> of() { return Collections.fixedMap(); }
    static <K, V> Map<K, V> of(K a, V b) { return Collections.fixedMap(a, b); }
    static <K, V> Map<K, V> of(K a, V b, K c, V d) { return Collections.fixedMap(a, b, c, d); }
    static <K, V> Map<K, V> of(K a, V b, K c, V d, K e, V f) { return Collections.fixedMap(a, b, c, d, e, f); }
    static <K, V> Map<K, V> of(K a, V b, K c, V d, K e, V f, K g, V h) { return Collections.fixedMap(a, b, c, d, e, f, g, h); }
}
