import com.example.Packer;
import com.example.PackerMemory;
import java.util.Arrays;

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
    }
}
