package java.io;

/** Every writer here holds text back until it is flushed or has much, as Java's do. */
public abstract class Writer implements Closeable {
    private static final int BUFFER_SIZE = 8192;

    private StringBuilder held = new StringBuilder();

    /** It is not public, so a program cannot extend this class. */
    Writer(Void library) {}

    abstract void send(String text) throws IOException;

    public void write(int character) throws IOException { write(String.valueOf((char) character)); }

    public void write(String text) throws IOException {
        if (held == null) throw new IOException("Stream closed");
        // The halves of a surrogate pair must be encoded together.
        if (held.length() >= BUFFER_SIZE && held.charAt(held.length() - 1) >> 10 != 0xd800 >> 10) sendHeld();
        held.append(text.toString());
    }

    private void sendHeld() throws IOException {
        send(held.toString());
        held.setLength(0);
    }

    public void flush() throws IOException {
        write("");
        sendHeld();
    }

    public void close() throws IOException {
        if (held != null) flush();
        held = null;
    }
}
