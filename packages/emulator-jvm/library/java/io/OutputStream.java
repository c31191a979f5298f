package java.io;

import java.util.Objects;

public abstract class OutputStream implements Closeable {
    public abstract void write(int value) throws IOException;

    public void write(byte[] bytes) throws IOException { write(bytes, 0, bytes.length); }
    public void flush() throws IOException {}
    public void close() throws IOException {}

    public void write(byte[] bytes, int start, int count) throws IOException {
        Objects.checkFromIndexSize(start, count, bytes.length);
        for (int index = 0; index < count; index++) write(bytes[start + index]);
    }
}
