package java.util;

public class Stack<E> extends Vector<E> {
    public E push(E element) {
        add(element);
        return element;
    }

    public E peek() {
        if (empty()) throw new EmptyStackException();
        return get(size() - 1);
    }

    public E pop() {
        peek();
        return remove(size() - 1);
    }

    public boolean empty() { return size() == 0; }
    public int search(Object wanted) { return contains(wanted) ? size() - lastIndexOf(wanted) : -1; }
}
