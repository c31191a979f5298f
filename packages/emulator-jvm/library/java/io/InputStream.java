package java.io;

import java.util.Objects;

public abstract class InputStream implements Closeable {
    public abstract int read() throws IOException;

    public int read(byte[] bytes) throws IOException { return read(bytes, 0, bytes.length); }
    public int available() throws IOException { return 0; }
    public void close() throws IOException {}

    public int read(byte[] bytes, int start, int count) throws IOException {
        Objects.checkFromIndexSize(start, count, bytes.length);
        int done = 0;
        for (int next; done < count && (next = read()) >= 0; done++) bytes[start + done] = (byte) next;
        return done == 0 && count > 0 ? -1 : done;
    }

    public byte[] readAllBytes() throws IOException {
        byte[] bytes = new byte[4096];
        int size = 0;
        for (int count; (count = read(bytes, size, bytes.length - size)) >= 0;) {
            size += count;
            if (size == bytes.length) bytes = resized(bytes, size, 2 * size);
        }
        return resized(bytes, size, size);
    }

    private static byte[] resized(byte[] bytes, int size, int length) {
        byte[] copy = new byte[length];
        System.arraycopy(bytes, 0, copy, 0, size);
        return copy;
    }
}
