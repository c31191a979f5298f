package java.io;

/** Reads UTF-8. */
public class InputStreamReader extends Reader {
    private final InputStream stream;
    private final byte[] bytes = new byte[8192];
    /** How many bytes at the start of the buffer are the beginning of an unfinished character. */
    private int heldBytes;
    private String text = "";
    private int next;

    public InputStreamReader(InputStream stream) {
        super(null);
        this.stream = java.util.Objects.requireNonNull(stream);
    }

    public InputStreamReader(InputStream stream, java.nio.charset.Charset utf8) { this(stream); }

    public int read() throws IOException {
        while (next == text.length()) {
            int count = stream.read(bytes, heldBytes, bytes.length - heldBytes), end = heldBytes + Math.max(count, 0);
            if (end == 0) return -1;
            heldBytes = count < 0 ? 0 : unfinishedBefore(end);
            text = new String(bytes, 0, end - heldBytes);
            next = 0;
            System.arraycopy(bytes, end - heldBytes, bytes, 0, heldBytes);
        }
        return text.charAt(next++);
    }

    /** A character's first byte has as many leading ones as the character has bytes. The others have one. */
    private int unfinishedBefore(int end) {
        for (int count = 1; count <= Math.min(end, 3); count++) {
            int ones = Integer.numberOfLeadingZeros(~(bytes[end - count] << 24));
            if (ones != 1) return ones > count ? count : 0;
        }
        return 0;
    }

    public void close() throws IOException { stream.close(); }
}
