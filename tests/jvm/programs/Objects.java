import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.*;

/** Classes, interfaces, initialisation, lambdas, records, enums and strings. */
public class Objects {
    interface Shape { double area(); default String describe() { return getClass().getSimpleName() + " of " + area(); } }
    static abstract class Named implements Shape, Cloneable {
        static { System.out.println("Named is initialised"); }
        int[] marks = {1, 2};
        @Override public String toString() { return "<" + describe() + ">"; }
        Named copy() throws CloneNotSupportedException { return (Named) clone(); }
    }
    static class Square extends Named {
        static int made = announce();
        final int side;
        Square(int side) { this.side = side; made++; }
        public double area() { return side * side; }
    }
    static class Cube extends Square { Cube(int side) { super(side); } public double area() { return 6 * super.area(); } }
    record Point(int x, long y, String name) {}
    enum Colour { RED, GREEN { @Override String shout() { return "go"; } }; String shout() { return name().toLowerCase(); } }
    class Inner { int twice() { return 2 * secret; } }
    private int secret = 21;

    static int announce() { System.out.println("Square is initialised"); return 100; }

    public static void main(String[] words) throws Exception {
        List<Shape> shapes = new ArrayList<>();
        for (int i = 0; i < 200; i++) shapes.add(i % 3 == 0 ? new Cube(i) : i % 3 == 1 ? new Square(i) : () -> 0.5);
        double sum = 0;
        for (Shape shape : shapes) sum += shape instanceof Square square ? square.side + shape.area() : shape.area();
        System.out.println(sum + " " + Square.made + " " + shapes.get(3) + ((Named) shapes.get(1)).copy());
        Point point = new Point(1, -2, "p");
        System.out.println(point + " " + point.equals(new Point(1, -2, "p")) + point.equals(null) + point.hashCode());
        for (Colour colour : Colour.values())
            switch (colour) { case RED -> System.out.println(colour + colour.shout()); default -> System.out.println(colour.ordinal() + colour.shout()); }
        long offset = words.length + 5L;
        Function<Integer, Long> moved = n -> n + offset;
        BinaryOperator<Integer> larger = Math::max;
        Supplier<StringBuilder> fresh = StringBuilder::new;
        Function<String, Integer> length = String::length;
        System.out.println(fresh.get().append(moved.apply(1000)).append(larger.apply(3, 4)).append(length.apply("äb")).insert(0, 1.5f).reverse());
        switch (words[0]) { case "first" -> System.out.println(Colour.valueOf("GREEN")); default -> System.out.println("other"); }
        int[] numbers = {3, -1, 2};
        int[] sorted = numbers.clone();
        Arrays.sort(sorted);
        System.out.println(Arrays.toString(sorted) + Arrays.equals(numbers, sorted) + new Objects().new Inner().twice());
        System.out.println(" Grüße, мир ".trim().toUpperCase().replace('R', 'r').substring(1) + "ab".repeat(2).indexOf("ba") + "a".compareTo("c") + "hash".hashCode());
        System.out.println((Integer.valueOf(127) == Integer.valueOf(127)) + " " + ("a" + words.length == "a1") + Integer.parseInt("-7f", 16) + Character.isDigit('7'));
    }
}
