package java.util;

import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

public interface Comparator<T> {
    int compare(T first, T second);

    default Comparator<T> reversed() { return (first, second) -> compare(second, first); }
    default <U> Comparator<T> thenComparing(Function<? super T, ? extends U> key) { return thenComparing(comparing(key)); }
    default Comparator<T> thenComparingInt(ToIntFunction<? super T> key) { return thenComparing(comparingInt(key)); }
    default Comparator<T> thenComparingDouble(ToDoubleFunction<? super T> key) { return thenComparing(comparingDouble(key)); }

    default Comparator<T> thenComparing(Comparator<? super T> next) {
        return (first, second) -> {
            int result = compare(first, second);
            return result != 0 ? result : next.compare(first, second);
        };
    }

    static <T> Comparator<T> naturalOrder() { return Collections::compareNaturally; }
    static <T> Comparator<T> reverseOrder() { return Comparator.<T>naturalOrder().reversed(); }
    static <T, U> Comparator<T> comparing(Function<? super T, ? extends U> key) { return comparing(key, naturalOrder()); }

    static <T, U> Comparator<T> comparing(Function<? super T, ? extends U> key, Comparator<? super U> order) {
        return (first, second) -> order.compare(key.apply(first), key.apply(second));
    }

    static <T> Comparator<T> comparingInt(ToIntFunction<? super T> key) {
        return (first, second) -> Integer.compare(key.applyAsInt(first), key.applyAsInt(second));
    }

    static <T> Comparator<T> comparingLong(ToLongFunction<? super T> key) {
        return (first, second) -> Long.compare(key.applyAsLong(first), key.applyAsLong(second));
    }

    static <T> Comparator<T> comparingDouble(ToDoubleFunction<? super T> key) {
        return (first, second) -> Double.compare(key.applyAsDouble(first), key.applyAsDouble(second));
    }
}
