package java.lang;

import java.util.Iterator;
import java.util.function.Consumer;

public interface Iterable<E> {
    Iterator<E> iterator();

    default void forEach(Consumer<? super E> action) {
        for (E element : this) action.accept(element);
    }
}
