import com.example.Packer;
import com.example.PackerMemory;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PipedOutputStream;
import java.util.Arrays;
import java.util.zip.CRC32;

/** Compresses and restores a byte array with packer.c. A C pointer is an int, which PackerMemory reads and writes. */
public class RoundTrip {
    public static void main(String[] words) {
        byte[] original = "One program, four machines, every call visible. ".repeat(200).getBytes();
        int input = PackerMemory.newBytes(original);
        int packed = PackerMemory.allocate(Packer.bound(original.length));
        int output = PackerMemory.allocate(original.length);

        int packedSize = Packer.pack(packed, input, original.length);
        byte[] restored = PackerMemory.getBytes(output, Packer.unpack(output, packed, packedSize));
        for (int address : new int[] {input, packed, output}) PackerMemory.free(address);

        boolean same = Arrays.equals(original, restored);
        System.out.println(original.length + " bytes packed to " + packedSize + ", and restored: " + same);

        ByteArrayOutputStream stream = new ByteArrayOutputStream();
        long checksum = packTo(stream, original);
        CRC32 expected = new CRC32();
        expected.update(stream.toByteArray());
        boolean isRight = checksum == expected.getValue();
        System.out.println(stream.size() + " bytes sent to a stream, whose checksum is right: " + isRight);
        packTo(new PipedOutputStream(), original);
    }

    /** C gets the stream as a handle, and calls its methods. */
    static long packTo(OutputStream stream, byte[] bytes) {
        int handle = PackerMemory.newHandle(stream);
        int input = PackerMemory.newBytes(bytes);
        try {
            return Packer.packTo(handle, input, bytes.length);
        } finally {
            PackerMemory.free(input);
            PackerMemory.release(handle);
        }
    }
}
