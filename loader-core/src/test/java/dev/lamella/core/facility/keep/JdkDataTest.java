package dev.lamella.core.facility.keep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.core.support.home.HeapBudget;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.WeakHashMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The JDK's own types, which are the same classes in every load. */
@SuppressWarnings("JdkObsolete")
class JdkDataTest {
    private static <T> T travel(T old, T initial) {
        var before = new KeptState(JdkDataTest.class.getClassLoader());
        before.inherit(KeptState.Saved.NONE, false);
        before.keep("key", old);
        var after = new KeptState(JdkDataTest.class.getClassLoader());
        after.inherit(before.save(true), false);
        return after.keep("key", initial);
    }

    /** Inside a list, where the new code has no value of its own to fill. */
    @SuppressWarnings("unchecked")
    private static <T> T travel(T value) {
        return (T)
                travel(new ArrayList<Object>(List.of(value)), new ArrayList<>()).get(0);
    }

    static Stream<Object> containers() {
        List<String> items = List.of("b", "a", "c");
        Map<String, Integer> entries = new LinkedHashMap<>(Map.of("b", 1, "a", 2));
        return Stream.of(
                new ArrayList<>(items),
                new LinkedList<>(items),
                new ArrayDeque<>(items),
                new Vector<>(items),
                new HashSet<>(items),
                new LinkedHashSet<>(items),
                new TreeSet<>(items),
                new PriorityQueue<>(items),
                new CopyOnWriteArrayList<>(items),
                new ConcurrentLinkedQueue<>(items),
                new ConcurrentSkipListSet<>(items),
                new ArrayBlockingQueue<>(5, false, items),
                new LinkedBlockingDeque<>(items),
                ConcurrentHashMap.newKeySet(),
                EnumSet.of(TimeUnit.DAYS),
                EnumSet.noneOf(TimeUnit.class),
                new EnumMap<>(Map.of(TimeUnit.DAYS, 1)),
                new HashMap<>(entries),
                entries,
                new TreeMap<>(entries),
                new ConcurrentHashMap<>(entries),
                new AtomicInteger(3),
                new AtomicReference<>(items),
                new AtomicLongArray(new long[] {1, 2}),
                BitSet.valueOf(new long[] {5}),
                Optional.of(items));
    }

    @ParameterizedTest
    @MethodSource("containers")
    void aContainerKeepsItsClassAndItsOrder(Object container) {
        assertThat(travel(container))
                .isNotSameAs(container)
                .hasSameClassAs(container)
                .hasToString(container.toString());
    }

    static Stream<Object> views() {
        var sorted = new TreeSet<>(List.of(1, 2, 3));
        return Stream.of(
                Collections.unmodifiableList(new ArrayList<>()),
                Collections.synchronizedMap(new LinkedHashMap<>(4, 1, true)),
                Collections.newSetFromMap(new HashMap<>()),
                Arrays.asList(1, 2),
                sorted.headSet(3),
                sorted.descendingSet(),
                new ConcurrentSkipListSet<>(sorted).tailSet(2),
                new TreeMap<>(Map.of(1, 1)).headMap(2),
                new ConcurrentHashMap<>().keySet(),
                new WeakHashMap<>());
    }

    @ParameterizedTest
    @MethodSource("views")
    void aViewIsRefused(Object view) {
        assertThatThrownBy(() -> travel(view)).hasMessageContaining("is a view or has a hidden behaviour");
    }

    @Test
    void valuesAndArraysComeBackEqual() {
        List<Object> values = List.of(
                'c',
                Double.NaN,
                new BigDecimal("1.50"),
                Path.of("a"),
                ZonedDateTime.parse("2020-01-01T00:00+01:00[Europe/Paris]"),
                ChronoUnit.DAYS,
                Duration.ofSeconds(1),
                OptionalInt.of(1));
        assertThat(travel(values)).isEqualTo(values);
        assertThat(travel(new int[][] {{1}, {2, 3}})).isDeepEqualTo(new int[][] {{1}, {2, 3}});
        assertThat(travel(5, 0)).isEqualTo(5);
        assertThat(travel(List.of(1), List.of())).containsExactly(1);
    }

    @Test
    void whatAContainerDoesBeyondHoldingItemsIsKept() {
        assertThat(travel(new LinkedBlockingQueue<>(2)).remainingCapacity()).isEqualTo(2);
        assertThatThrownBy(() -> travel(Set.of(1)).clear()).isInstanceOf(UnsupportedOperationException.class);
        assertThat(travel(new TreeSet<>(String.CASE_INSENSITIVE_ORDER)).comparator())
                .isSameAs(String.CASE_INSENSITIVE_ORDER);
        Map<String, Integer> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        anyCase.put("Ada", 1);
        assertThat(travel(anyCase).get("ADA")).isEqualTo(1);
        Map<Integer, Integer> byAccess = travel(new LinkedHashMap<>(4, 1, true));
        List.of(1, 2, 1).forEach(key -> byAccess.put(key, key));
        assertThat(byAccess.keySet()).containsExactly(2, 1);
    }

    static final class Before {
        int count = 3;
        int[] scores = {1, 2};
        final List<String> names = new ArrayList<>(List.of("Ada"));
        transient List<String> view = Collections.unmodifiableList(names);
    }

    static final class After {
        final AtomicLong count = new AtomicLong();
        long[] scores;
        final List<String> names = new ArrayList<>();
        final transient List<String> view = Collections.unmodifiableList(names);
    }

    @Test
    void aFieldMayWidenOrBecomeAtomicAndAViewStaysAView() {
        var after = (After) JdkDataTest.<Object>travel(new Before(), new After());
        after.names.add("Grace");
        assertThat(after.count).hasValue(3);
        assertThat(after.scores).containsExactly(1, 2);
        assertThat(after.view).containsExactly("Ada", "Grace");
    }

    @Test
    void aChainPastTheLimitIsRefused() {
        Object chain = "end";
        for (int i = 0; i < 100_000; i++) {
            chain = List.of(chain);
        }
        Object deep = chain;
        assertThatThrownBy(() -> travel(deep)).hasMessageContaining("more than 256 objects deep");
    }

    static Stream<Arguments> large() {
        return Stream.<Object>of(new Object[1000], new byte[1000], List.of(new long[100]), new AtomicLongArray(100))
                .map(value -> Arguments.of(new Object[] {value}));
    }

    @ParameterizedTest
    @MethodSource("large")
    void moreBytesThanTheHeapHasRoomForAreRefused(Object large) {
        HeapBudget nearlyFull = HeapBudget.half();
        nearlyFull.take(Runtime.getRuntime().maxMemory() / 2 - 1000);
        assertThatThrownBy(() -> new StateEncoder(new DataTypes(getClass().getClassLoader()), nearlyFull, 0)
                        .encode(large, new Places()))
                .hasMessageContaining("too large to copy for a heap of");
    }
}
