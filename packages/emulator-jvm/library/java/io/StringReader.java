package java.io;

public class StringReader extends Reader {
    private final String text;
    private int next;

    public StringReader(String text) {
        super(null);
        this.text = text;
    }

    public int read() { return next < text.length() ? text.charAt(next++) : -1; }
    public void close() {}
}
