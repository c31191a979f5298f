package java.util;

public class StringTokenizer {
    private final LinkedList<String> tokens = new LinkedList<>();

    public StringTokenizer(String text) { this(text, " \t\n\r\f"); }

    public StringTokenizer(String text, String delimiters) {
        for (int start = 0, end = 0; end <= text.length(); end++) {
            if (end < text.length() && delimiters.indexOf(text.charAt(end)) < 0) continue;
            if (end > start) tokens.add(text.substring(start, end));
            start = end + 1;
        }
    }

    public boolean hasMoreTokens() { return !tokens.isEmpty(); }
    public int countTokens() { return tokens.size(); }
    public String nextToken() { return tokens.removeFirst(); }
}
