package java.io;

public class BufferedWriter extends Writer {
    private final Writer sink;

    public BufferedWriter(Writer sink) {
        super(null);
        this.sink = sink;
    }

    void send(String text) throws IOException {
        sink.write(text);
        sink.flush();
    }

    public void newLine() throws IOException { write("\n"); }

    public void close() throws IOException {
        super.close();
        sink.close();
    }
}
