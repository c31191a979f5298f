package java.io;

public class PrintWriter extends Writer {
    private final Writer sink;
    private final boolean flushesLines;
    private boolean hasFailed;

    public PrintWriter(Writer sink) { this(sink, false); }
    public PrintWriter(OutputStream stream) { this(stream, false); }
    public PrintWriter(OutputStream stream, boolean flushesLines) { this(new OutputStreamWriter(stream), flushesLines); }
    public PrintWriter(String name) throws FileNotFoundException { this(new FileOutputStream(name)); }
    public PrintWriter(File file) throws FileNotFoundException { this(new FileOutputStream(file)); }

    public PrintWriter(Writer sink, boolean flushesLines) {
        super(null);
        this.sink = sink;
        this.flushesLines = flushesLines;
    }

    private interface Action {
        void run() throws IOException;
    }

    /** A PrintWriter throws no IOException, and only remembers that there was one. */
    private void attempt(Action action) {
        try {
            action.run();
        } catch (IOException failure) {
            hasFailed = true;
        }
    }

    void send(String text) { attempt(() -> sink.write(text)); }
    public void write(String text) { send(text); }
    public void flush() { attempt(sink::flush); }
    public void close() { attempt(sink::close); }

    public boolean checkError() {
        flush();
        return hasFailed;
    }

    public void print(Object value) { write(String.valueOf(value)); }
    public void print(String value) { print((Object) value); }
    public void print(boolean value) { write(String.valueOf(value)); }
    public void print(char value) { write(String.valueOf(value)); }
    public void print(int value) { write(String.valueOf(value)); }
    public void print(long value) { write(String.valueOf(value)); }
    public void print(float value) { write(String.valueOf(value)); }
    public void print(double value) { write(String.valueOf(value)); }
    public void println() { println(""); }
    public void println(String value) { println((Object) value); }
    public void println(boolean value) { println(String.valueOf(value)); }
    public void println(char value) { println(String.valueOf(value)); }
    public void println(int value) { println(String.valueOf(value)); }
    public void println(long value) { println(String.valueOf(value)); }
    public void println(float value) { println(String.valueOf(value)); }
    public void println(double value) { println(String.valueOf(value)); }
    public void println(Object value) { printf("%s%n", String.valueOf(value)); }
    public PrintWriter format(String template, Object... values) { return printf(template, values); }

    public PrintWriter printf(String template, Object... values) {
        write(String.format(template, values));
        if (flushesLines) flush();
        return this;
    }
}
