import java.io.*;
import java.util.*;
import java.util.concurrent.Callable;

/** Formats, patterns, scanning and the corners of strings, numbers and threads. */
public class Texts {
    enum Untouched { A, B }

    static void show(Callable<Object> compute) {
        try {
            Object result = compute.call();
            System.out.println(result instanceof Object[] array ? array.length + Arrays.deepToString(array) : result);
        } catch (Exception exception) {
            System.out.println(exception.getClass().getName());
        }
    }

    public static void main(String[] words) throws Exception {
        String[] formats = {"%s", "%-6S|", "%.1b", "%c", "%d", "%+,08d", "%X", "%+x", "%08.2f", "%+f", "%.2e", "%5%", "%2$s", "%05s", "%-d", "%.2d", "%q"};
        for (String format : formats) {
            for (Object value : new Object[] {null, "x", (byte) 65, -1234567, 999.999, Double.NaN, 0.1f}) show(() -> String.format(format, value));
        }
        for (String pattern : new String[] {" ", "", "\\s+", ",\\s*", "[^a-z]", "\\.", "(?<=b)", "\\p{Punct}|$", "(a)(.)"}) {
            for (String text : new String[] {"", " ab, c.d  ", "a,,b,,\n"}) {
                show(() -> new Object[] {text.split(pattern), text.split(pattern, -1), text.split(pattern, 2), text.replaceAll(pattern, "<$0>"), text.matches(pattern)});
            }
        }
        for (String text : new String[] {"", " 1", "\u0663", "NaNd", "1e3f", "-2147483648", "2147483648"}) {
            show(() -> Integer.parseInt(text));
            show(() -> Double.parseDouble(text));
        }

        Scanner scanner = new Scanner("12 1,234 x -.5e1\r\nrest of line\n\n9999999999 TRUE");
        for (int round = 0; round < 4; round++) {
            show(scanner::nextInt);
            show(() -> scanner.hasNextDouble() ? scanner.nextDouble() : scanner.next());
            show(scanner::nextLine);
        }
        byte[] bytes = "één\r\ntwo\rthree".getBytes(java.nio.charset.StandardCharsets.UTF_8);
        BufferedReader reader = new BufferedReader(new InputStreamReader(new InputStream() {
            int next;
            public int read() { return next < bytes.length ? bytes[next++] & 255 : -1; }
            public int read(byte[] buffer, int start, int count) throws IOException { return super.read(buffer, start, 1); }
        }));
        PrintWriter writer = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
        for (String line; (line = reader.readLine()) != null;) writer.printf("%s:%d%n", line, new StringTokenizer(line, "hw").countTokens());
        System.out.println("before the writer is flushed");
        writer.flush();

        String ab = "ab", built = new StringBuilder("q").append(9).toString();
        show(() -> "" + (ab.trim() == ab) + (ab.concat("") == ab) + (built.intern() == built) + ab.indexOf(-1) + "\u0130".equalsIgnoreCase("i"));
        show(() -> Arrays.toString("\ud800".getBytes()) + new String(new byte[] {(byte) 0xed, (byte) 0xa0, (byte) 0x80}).length());
        show(() -> Math.pow(10, 22) + " " + Math.pow(5, 21) + " " + Math.pow(-3, 33));
        show(() -> new int[0][0].getClass().getSimpleName() + new Object() {}.getClass().getSimpleName() + Map.Entry.class.getSimpleName());
        show(() -> Enum.valueOf(Untouched.class, "B"));
        Thread thread = new Thread(() -> { throw new IllegalStateException(); });
        thread.start();
        thread.join();
        show(() -> { thread.start(); return "started twice"; });
    }
}
