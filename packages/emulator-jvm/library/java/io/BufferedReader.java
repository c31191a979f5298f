package java.io;

public class BufferedReader extends Reader {
    private Reader source;
    private boolean skipsLineFeed;

    public BufferedReader(Reader source) {
        super(null);
        this.source = source;
    }

    public int read() throws IOException {
        if (source == null) throw new IOException("Stream closed");
        int next = source.read();
        if (skipsLineFeed && next == '\n') next = source.read();
        skipsLineFeed = false;
        return next;
    }

    public String readLine() throws IOException {
        StringBuilder line = new StringBuilder();
        int next = read();
        if (next < 0) return null;
        for (; next >= 0 && next != '\n' && next != '\r'; next = read()) line.append((char) next);
        skipsLineFeed = next == '\r';
        return line.toString();
    }

    public void close() throws IOException {
        if (source != null) source.close();
        source = null;
    }
}
