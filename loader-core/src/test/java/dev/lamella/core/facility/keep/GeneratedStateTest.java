package dev.lamella.core.facility.keep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.ModRefusal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.ConcurrentModificationException;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/**
 * Holds the rule of kept state for generated object graphs. Two twins get the same random history. One is then reloaded, or the reload
 * is refused, and from there on the same operations must give the same results on both.
 */
@SuppressWarnings({"unchecked", "JdkObsolete"})
class GeneratedStateTest {
    private static final int SEEDS = 1500;

    enum Coin {
        GOLD,
        TIN
    }

    enum ByScore implements Comparator<Object> {
        INSTANCE;

        @Override
        public int compare(Object a, Object b) {
            return Integer.compare(score(a), score(b));
        }
    }

    /** A comparator with state of its own, which several collections may share. */
    static final class Direction implements Comparator<Object> {
        int sign = 1;

        @Override
        public int compare(Object a, Object b) {
            return sign * Integer.compare(score(a), score(b));
        }
    }

    static final class Player {
        int points;
        int visits;
        Object bag;
    }

    record Pair(Object left, int right) {}

    record Team(List<Object> members) {
        Team {
            members = new ArrayList<>(members);
        }
    }

    static final class State {
        final Direction direction = new Direction();
        final List<Object> all = new ArrayList<>();
        final AtomicLong hits = new AtomicLong();
        final TreeSet<Object> board = new TreeSet<>(Comparator.comparingInt(GeneratedStateTest::score));
        final TreeSet<Object> ranking = new TreeSet<>(direction);
        Map<Object, Object> recent = new LinkedHashMap<>(4, 1, true);
        final transient LongSupplier hit = hits::incrementAndGet;
        final transient List<Object> view = Collections.unmodifiableList(all);
    }

    private static int score(Object value) {
        return value instanceof Player player ? player.points : value instanceof Integer number ? number : 0;
    }

    /** One load of a mod, which does what a seeded source of chance says. */
    private static final class Load {
        final KeptState kept = new KeptState(GeneratedStateTest.class.getClassLoader());
        final State state;

        Load(KeptState.Saved saved) {
            kept.inherit(saved, false);
            state = kept.keep("state", new State());
        }

        /** @param careless whether it may change what items are sorted by. The JDK does not say how a collection behaves after that */
        List<String> operate(long seed, int steps, boolean careless) {
            var random = new Random(seed);
            List<String> results = new ArrayList<>();
            for (int i = 0; i < steps; i++) {
                try {
                    results.add(show(step(random, careless), 0));
                } catch (UnsupportedOperationException
                        | IllegalStateException
                        | IllegalArgumentException
                        | ConcurrentModificationException
                        | ClassCastException e) {
                    results.add(e.getClass().getName());
                }
                results.add(show(List.of(state.view, state.hits, state.board, state.ranking, state.recent), 0));
            }
            return results;
        }

        private Object step(Random random, boolean careless) {
            int choice = random.nextInt(10);
            if (choice < 4) {
                return state.all.add(make(random));
            } else if (choice == 4) {
                return state.hit.getAsLong();
            }
            Object target = pick(random);
            Object item = random.nextBoolean() ? pick(random) : random.nextInt(5);
            // An item holds no container that could hold it, so that showing a value ends.
            Object leaf = item instanceof Player || item instanceof Integer ? item : random.nextInt(5);
            boolean adds = random.nextInt(4) > 0;
            if (target instanceof Player player) {
                player.bag = adds || item instanceof Player ? player.bag : item;
                return careless ? ++player.points : ++player.visits;
            } else if (target instanceof Direction direction) {
                return direction.sign *= careless ? -1 : 1;
            } else if (target instanceof int[] numbers) {
                return ++numbers[0];
            } else if (target instanceof AtomicReference) {
                return ((AtomicReference<Object>) target).getAndSet(leaf);
            } else if (target instanceof Team team) {
                return team.members().add(leaf);
            } else if (target instanceof EnumMap) {
                return ((Map<Object, Object>) target).put(random.nextBoolean() ? Coin.GOLD : Coin.TIN, leaf);
            } else if (target instanceof Map) {
                return adds ? ((Map<Object, Object>) target).put(leaf, 1) : ((Map<?, ?>) target).get(leaf);
            } else if (target instanceof Queue<?> queue && !adds) {
                return queue.poll();
            } else if (target instanceof Collection) {
                return adds ? ((Collection<Object>) target).add(leaf) : ((Collection<?>) target).remove(leaf);
            }
            return target;
        }

        private Object pick(Random random) {
            List<Object> known = new ArrayList<>(List.of(state.board, state.ranking, state.recent, state.direction));
            known.addAll(state.all);
            return known.get(known.size() - 1 - random.nextInt(random.nextInt(known.size()) + 1));
        }

        private Object make(Random random) {
            Object other = pick(random);
            List<Object> list = other instanceof ArrayList ? (List<Object>) other : new ArrayList<>();
            Comparator<Object> order = List.of(
                            ByScore.INSTANCE,
                            state.direction,
                            new Direction(),
                            ByScore.INSTANCE,
                            state.direction,
                            state.board.comparator())
                    .get(random.nextInt(6));
            List<Supplier<Object>> plain = List.of(
                    Player::new,
                    Player::new,
                    Player::new,
                    ArrayList::new,
                    ArrayDeque::new,
                    LinkedHashSet::new,
                    CopyOnWriteArraySet::new,
                    () -> other,
                    () -> new int[1],
                    () -> new Pair(other, 1),
                    () -> new Team(list),
                    () -> List.of(other),
                    () -> Optional.of(other),
                    () -> new AtomicReference<>(other),
                    () -> new EnumMap<>(Coin.class),
                    () -> new TreeSet<>(order),
                    () -> new TreeMap<>(order),
                    () -> new PriorityQueue<>(order),
                    () -> new ArrayBlockingQueue<>(1),
                    () -> new LinkedHashMap<>(4, 1, true),
                    () -> state.recent = new LinkedHashMap<>());
            List<Supplier<Object>> views = List.of(
                    () -> Collections.unmodifiableList(list),
                    () -> Collections.synchronizedMap(state.recent),
                    () -> state.recent.keySet(),
                    () -> state.board.headSet(3),
                    () -> state.ranking.descendingSet());
            List<Supplier<Object>> makers = random.nextInt(25) == 0 ? views : plain;
            return makers.get(random.nextInt(makers.size())).get();
        }
    }

    private static String show(Object value, int depth) {
        Function<Object, String> inner = part -> show(part, depth + 1);
        if (depth > 5) {
            return "...";
        } else if (value instanceof Player player) {
            return "player " + player.points + " " + player.visits + " " + inner.apply(player.bag);
        } else if (value instanceof Direction direction) {
            return "direction " + direction.sign;
        } else if (value instanceof Pair pair) {
            return "pair " + inner.apply(pair.left());
        } else if (value instanceof Team team) {
            return "team " + inner.apply(team.members());
        } else if (value instanceof Optional<?> optional) {
            return "optional " + inner.apply(optional.orElseThrow());
        } else if (value instanceof AtomicReference<?> reference) {
            return "reference " + inner.apply(reference.get());
        } else if (value instanceof Map<?, ?> map) {
            return inner.apply(map.keySet()) + "=" + inner.apply(map.values());
        } else if (value instanceof Collection<?> items) {
            return new ArrayList<>(items).stream().map(inner).toList().toString();
        }
        return value instanceof int[] numbers ? Arrays.toString(numbers) : String.valueOf(value);
    }

    @Test
    void aReloadIsRefusedOrChangesNothing() {
        int refused = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            var untouched = new Load(KeptState.Saved.NONE);
            var reloaded = new Load(KeptState.Saved.NONE);
            for (int round = 0; round < 3; round++) {
                long history = new Random(31L * seed + round).nextLong();
                assertThat(reloaded.operate(history, 20, round == 0))
                        .as("seed %d after %d reloads", seed, round)
                        .isEqualTo(untouched.operate(history, 20, round == 0));
                try {
                    reloaded = new Load(reloaded.kept.save(true));
                } catch (ModRefusal e) {
                    assertThat(e).hasMessageStartingWith("The kept state \"state\" has the field ");
                    refused++;
                }
            }
        }
        // Neither outcome may be so rare that the test says nothing about it.
        assertThat(refused).isBetween(SEEDS / 2, 5 * SEEDS / 2);
    }
}
