package java.io;

/** Writes UTF-8. */
public class OutputStreamWriter extends Writer {
    private final OutputStream stream;

    public OutputStreamWriter(OutputStream stream) {
        super(null);
        this.stream = stream;
    }

    void send(String text) throws IOException { stream.write(text.getBytes()); }

    public void close() throws IOException {
        super.close();
        stream.close();
    }
}
