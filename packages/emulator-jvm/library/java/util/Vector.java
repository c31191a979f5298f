package java.util;

public class Vector<E> extends RingList<E> {
    public Vector() {}

    public void addElement(E element) { add(element); }
    public E elementAt(int index) { return get(index); }

    RuntimeException badIndex(int index) { return new ArrayIndexOutOfBoundsException("Array index out of range: " + index); }
}
