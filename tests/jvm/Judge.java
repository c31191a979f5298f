import java.nio.file.*;

/** HotSpot's side of the verifier test. */
public class Judge extends ClassLoader {
    public static void main(String[] words) throws Exception {
        for (String line : Files.readAllLines(Path.of(words[0]))) {
            String[] parts = line.split(" ");
            System.out.println(parts[0].equals("describe") ? describe(parts[1]) : new Judge().verdict(parts[1]));
        }
    }

    static String describe(String name) {
        try {
            Class<?> type = Class.forName(name.replace('/', '.'), false, Judge.class.getClassLoader());
            Class<?> above = type.isInterface() ? Object.class : type.getSuperclass();
            return type.getModifiers() + (above == null ? "" : " " + above.getName().replace('.', '/'));
        } catch (ClassNotFoundException missing) {
            return "";
        }
    }

    /** Each verdict has its own copies of the other classes, since only classes of one loader share a package. */
    @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> known = findLoadedClass(name);
        if (known != null || name.startsWith("java.")) return super.loadClass(name, resolve);
        try (var stream = getParent().getResourceAsStream(name + ".class")) {
            byte[] bytes = stream.readAllBytes();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (java.io.IOException failure) {
            throw new ClassNotFoundException(name, failure);
        }
    }

    /** Asking for its methods links a class, and so verifies it, without running any of it. */
    String verdict(String encoded) {
        byte[] bytes = java.util.Base64.getDecoder().decode(encoded);
        try {
            defineClass(null, bytes, 0, bytes.length).getDeclaredMethods();
            return "accepted";
        } catch (VerifyError | ClassFormatError error) {
            return "rejected: " + error.getMessage().replace('\n', ' ');
        }
    }
}
