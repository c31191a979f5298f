package java.io;

public class FileWriter extends OutputStreamWriter {
    public FileWriter(String name) throws IOException { this(name, false); }
    public FileWriter(File file) throws IOException { this(file, false); }
    public FileWriter(String name, boolean appends) throws IOException { super(new FileOutputStream(name, appends)); }
    public FileWriter(File file, boolean appends) throws IOException { super(new FileOutputStream(file, appends)); }
}
