import java.util.*;

/** Random operations on each collection. Printing them shows the order of their elements, which must be Java's. */
public class Containers {
    static final Random random = new Random(42);

    static void attempt(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException exception) {
            System.out.println(exception);
        }
    }

    static void exercise(Map<Object, Integer> map, boolean hasStrings) {
        for (int step = 0; step < 120; step++) {
            Object key = hasStrings ? "k" + random.nextInt(60) : (Object) (random.nextInt(40) * 8);
            switch (random.nextInt(7)) {
                case 0 -> map.remove(key);
                case 1 -> map.merge(key, 1, Integer::sum);
                case 2 -> map.computeIfAbsent(key, same -> 5);
                case 3 -> map.putIfAbsent(key, map.getOrDefault(key, 9));
                case 4 -> map.compute(key, (same, value) -> value == null ? 2 : null);
                default -> map.put(key, step);
            }
            if (step % 10 == 0) System.out.println(map);
        }
        map.values().removeIf(value -> value % 2 == 0);
        System.out.println(new HashMap<>(map) + " " + new HashSet<>(map.keySet()) + map.hashCode() + map.equals(new TreeMap<>(map)));
        attempt(() -> { for (Object key : map.keySet()) map.remove(key); });
    }

    static void exercise(List<Integer> list) {
        for (int step = 0; step < 60; step++) {
            list.add(random.nextInt(list.size() + 1), random.nextInt(-5, 20));
            if (random.nextBoolean() && step % 2 == 0) list.remove(random.nextInt(list.size()));
        }
        list.remove(Integer.valueOf(7));
        list.subList(3, 9).clear();
        Collections.shuffle(list, random);
        System.out.println(list + " " + list.hashCode() + Collections.max(list) + list.lastIndexOf(3) + new PriorityQueue<>(list));
        list.sort(Comparator.comparing((Integer value) -> value % 3).reversed());
        System.out.println(Arrays.toString(list.toArray(new Integer[0])) + new TreeSet<>(list).higher(4) + new LinkedHashSet<>(list));
        attempt(() -> list.get(99));
        attempt(() -> { for (int value : list) list.add(value); });
    }

    public static void main(String[] words) {
        for (boolean hasStrings : new boolean[] {false, true}) {
            exercise(new HashMap<>(), hasStrings);
            exercise(new HashMap<>(2), hasStrings);
            exercise(new LinkedHashMap<>(), hasStrings);
            exercise(new TreeMap<>(), hasStrings);
        }
        exercise(new ArrayList<>());
        exercise(new LinkedList<>());
        exercise(new Stack<>());
        for (Queue<Integer> queue : List.of(new ArrayDeque<Integer>(), new LinkedList<Integer>(), new PriorityQueue<Integer>(Collections.reverseOrder()))) {
            for (int step = 0; step < 50; step++) {
                if (random.nextInt(3) > 0) queue.offer(random.nextInt(30));
                else System.out.print(queue.poll() + " " + queue.remove(random.nextInt(30)) + " ");
            }
            System.out.println(queue);
        }
        Deque<String> deque = new ArrayDeque<>(Arrays.asList("b", "c"));
        deque.push("a");
        System.out.println(deque.pollLast() + deque.peek() + String.join("+", deque) + Map.of(1, 2) + Set.of(3));
        attempt(() -> new Stack<>().pop());
        attempt(() -> new ArrayDeque<>().pop());
        attempt(() -> List.of(1).add(2));
        attempt(() -> new ArrayList<>(-1));
        System.out.println(random.nextLong() + " " + random.nextDouble() + random.nextGaussian() + random.nextFloat() + random.nextInt(1 << 30));
    }
}
