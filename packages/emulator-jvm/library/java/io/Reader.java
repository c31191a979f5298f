package java.io;

public abstract class Reader implements Readable, Closeable {
    /** It is not public, so a program cannot extend this class, whose subclasses here read one character at a time. */
    Reader(Void library) {}

    public abstract int read() throws IOException;
    public native int read(java.nio.CharBuffer buffer);
}
