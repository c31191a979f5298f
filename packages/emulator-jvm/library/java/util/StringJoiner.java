package java.util;

public final class StringJoiner {
    private final StringBuilder text = new StringBuilder();
    private final CharSequence separator, prefix, suffix;
    private boolean isEmpty = true;

    public StringJoiner(CharSequence separator) { this(separator, "", ""); }

    public StringJoiner(CharSequence separator, CharSequence prefix, CharSequence suffix) {
        this.separator = separator.toString();
        this.prefix = prefix.toString();
        this.suffix = suffix.toString();
    }

    public StringJoiner add(CharSequence part) {
        text.append(isEmpty ? "" : separator).append(part);
        isEmpty = false;
        return this;
    }

    public String toString() { return prefix.toString() + text + suffix; }

    /** `String.join` of an Iterable. */
    static String join(CharSequence separator, Iterable<CharSequence> parts) {
        StringJoiner joiner = new StringJoiner(separator);
        for (CharSequence part : parts) joiner.add(part);
        return joiner.toString();
    }
}
