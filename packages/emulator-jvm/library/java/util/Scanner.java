package java.util;

import java.io.Closeable;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.util.function.Function;

/** Tokens are separated by white space, and numbers are written as in English. */
public final class Scanner implements Iterator<String>, Closeable {
    private static final String WHOLE = "([0-9]+|[1-9][0-9]{0,2}(,[0-9]{3})+)";
    private static final String INTEGER = "[-+]?" + WHOLE;
    private static final String REAL = "[-+]?((" + WHOLE + "(\\.[0-9]*)?|\\.[0-9]+)([eE][-+]?[0-9]+)?|NaN|Infinity)";
    private static final String LINE_ENDS = "\n\r\u0085\u2028\u2029";

    private Reader source;
    /** What has been read but not yet taken. The end of the input is -1. */
    private final LinkedList<Integer> ahead = new LinkedList<>();

    public Scanner(InputStream stream) { source = new InputStreamReader(stream); }
    public Scanner(Readable reader) { source = (Reader) reader; }
    public Scanner(File file) throws FileNotFoundException { source = new FileReader(file); }
    public Scanner(String text) { source = new StringReader(text); }

    private int peek(int index) {
        if (source == null) throw new IllegalStateException("Scanner closed");
        while (index >= ahead.size()) {
            try {
                ahead.add(source.read());
            } catch (IOException failure) {
                ahead.add(-1);
            }
        }
        return ahead.get(index);
    }

    private void skip(int count) {
        while (count-- > 0) ahead.removeFirst();
    }

    private String text(int start, int end) {
        StringBuilder text = new StringBuilder();
        for (int index = start; index < end; index++) text.append((char) peek(index));
        return text.toString();
    }

    /** The index of the first character from `index` on that is not of this kind. */
    private int endOfRun(int index, boolean isSpace) {
        while (peek(index) >= 0 && Character.isWhitespace((char) peek(index)) == isSpace) index++;
        return index;
    }

    /** The next token as `parse` gives it, or null if it does not match or is out of range. */
    private <T> T peekToken(String pattern, Function<String, T> parse) {
        int start = endOfRun(0, true);
        String token = text(start, endOfRun(start, false));
        try {
            return token.matches(pattern) ? parse.apply(token.replace(",", "")) : null;
        } catch (NumberFormatException outOfRange) {
            return null;
        }
    }

    private <T> T takeToken(String pattern, Function<String, T> parse) {
        skip(endOfRun(0, true));
        if (!hasNext()) throw new NoSuchElementException();
        T value = peekToken(pattern, parse);
        if (value == null) throw new InputMismatchException();
        next();
        return value;
    }

    public boolean hasNext() { return peek(endOfRun(0, true)) >= 0; }

    public String next() {
        skip(endOfRun(0, true));
        if (peek(0) < 0) throw new NoSuchElementException();
        String token = text(0, endOfRun(0, false));
        skip(token.length());
        return token;
    }

    public boolean hasNextLine() { return peek(0) >= 0; }

    public String nextLine() {
        if (!hasNextLine()) throw new NoSuchElementException("No line found");
        int end = 0;
        while (peek(end) >= 0 && LINE_ENDS.indexOf(peek(end)) < 0) end++;
        String line = text(0, end);
        skip(end + (peek(end) < 0 ? 0 : peek(end) == '\r' && peek(end + 1) == '\n' ? 2 : 1));
        return line;
    }

    public boolean hasNextInt() { return peekToken(INTEGER, Integer::parseInt) != null; }
    public boolean hasNextLong() { return peekToken(INTEGER, Long::parseLong) != null; }
    public boolean hasNextDouble() { return peekToken(REAL, Double::parseDouble) != null; }
    public int nextInt() { return takeToken(INTEGER, Integer::parseInt); }
    public long nextLong() { return takeToken(INTEGER, Long::parseLong); }
    public float nextFloat() { return takeToken(REAL, Float::parseFloat); }
    public double nextDouble() { return takeToken(REAL, Double::parseDouble); }
    public boolean nextBoolean() { return takeToken("(?i)true|false", Boolean::parseBoolean); }

    public void close() {
        try {
            if (source != null) source.close();
        } catch (IOException ignored) {
            // A Scanner never throws an IOException.
        }
        source = null;
    }
}
