package dev.lamella.core.facility.keep;

import dev.lamella.api.DataType;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads, makes and fills the JDK's classes that hold one value or one array: {@code Optional}, the atomics and {@code BitSet}. */
@SuppressWarnings({"unchecked", "NullAway"}) // Only a wrapper without a primitive content is given null.
final class Wrappers {
    /**
     * @param content the type of what it holds; {@code null} where a type argument says that
     * @param usable gives the new code's own wrapper, which may be {@code null}, or a new one if that cannot take the content
     */
    private record Wrapper<W>(
            Class<W> type,
            @Nullable Class<?> content,
            Function<W, Object> get,
            Usable<W> usable,
            BiConsumer<W, Object> set) {
        Object read(Object wrapper) {
            return get.apply((W) wrapper);
        }

        Object fill(Object own, Object value) {
            W wrapper = usable.of(type.isInstance(own) ? (W) own : null, value);
            set.accept(wrapper, value);
            return wrapper;
        }
    }

    private interface Usable<W> {
        W of(W own, Object content);
    }

    private static final List<Wrapper<?>> ALL = List.of(
            new Wrapper<>(
                    Optional.class,
                    null,
                    it -> it.orElse(null),
                    (own, v) -> own != null && own.orElse(null) == v ? own : Optional.ofNullable(v),
                    (it, v) -> {}),
            new Wrapper<>(
                    AtomicReference.class,
                    null,
                    it -> it.get(),
                    (own, v) -> own != null ? own : new AtomicReference<>(),
                    (it, v) -> it.set(v)),
            new Wrapper<>(
                    AtomicBoolean.class,
                    boolean.class,
                    AtomicBoolean::get,
                    (own, v) -> own != null ? own : new AtomicBoolean(),
                    (it, v) -> it.set((boolean) v)),
            new Wrapper<>(
                    AtomicInteger.class,
                    int.class,
                    AtomicInteger::get,
                    (own, v) -> own != null ? own : new AtomicInteger(),
                    (it, v) -> it.set((int) v)),
            new Wrapper<>(
                    AtomicLong.class,
                    long.class,
                    AtomicLong::get,
                    (own, v) -> own != null ? own : new AtomicLong(),
                    (it, v) -> it.set((long) v)),
            new Wrapper<>(
                    LongAdder.class,
                    long.class,
                    LongAdder::sum,
                    (own, v) -> own != null ? own : new LongAdder(),
                    (it, v) -> {
                        it.reset();
                        it.add((long) v);
                    }),
            new Wrapper<>(
                    DoubleAdder.class,
                    double.class,
                    DoubleAdder::sum,
                    (own, v) -> own != null ? own : new DoubleAdder(),
                    (it, v) -> {
                        it.reset();
                        it.add((double) v);
                    }),
            new Wrapper<>(
                    AtomicIntegerArray.class,
                    int[].class,
                    it -> IntStream.range(0, it.length()).map(it::get).toArray(),
                    (own, v) ->
                            own != null && own.length() == ((int[]) v).length ? own : new AtomicIntegerArray((int[]) v),
                    (it, v) -> IntStream.range(0, it.length()).forEach(i -> it.set(i, ((int[]) v)[i]))),
            new Wrapper<>(
                    AtomicLongArray.class,
                    long[].class,
                    it -> IntStream.range(0, it.length()).mapToLong(it::get).toArray(),
                    (own, v) ->
                            own != null && own.length() == ((long[]) v).length ? own : new AtomicLongArray((long[]) v),
                    (it, v) -> IntStream.range(0, it.length()).forEach(i -> it.set(i, ((long[]) v)[i]))),
            new Wrapper<>(
                    BitSet.class,
                    long[].class,
                    BitSet::toLongArray,
                    (own, v) -> own != null ? own : new BitSet(),
                    (it, v) -> {
                        it.clear();
                        it.or(BitSet.valueOf((long[]) v));
                    }));

    private static final Map<Class<?>, Wrapper<?>> BY_TYPE =
            ALL.stream().collect(Collectors.toUnmodifiableMap(Wrapper::type, wrapper -> wrapper));

    private Wrappers() {}

    static boolean isWrapper(Class<?> type) {
        return BY_TYPE.containsKey(type);
    }

    static boolean holdsAReference(Class<?> type) {
        return type == Optional.class || type == AtomicReference.class;
    }

    /** How large an array {@link #unwrap} makes. */
    static long bytesToUnwrap(Object wrapper) {
        if (wrapper instanceof BitSet bits) {
            return bits.length() / Byte.SIZE;
        } else if (wrapper instanceof AtomicLongArray array) {
            return (long) Long.BYTES * array.length();
        }
        return wrapper instanceof AtomicIntegerArray array ? (long) Integer.BYTES * array.length() : 0;
    }

    static @Nullable Object unwrap(Object wrapper) {
        return of(wrapper.getClass()).read(wrapper);
    }

    /** The type of what a wrapper holds where it is declared as {@code declared}. */
    static DataType<?> content(Class<?> type, DataType<?> declared) {
        Class<?> fixed = of(type).content();
        return fixed != null ? DataType.of(fixed) : declared.argument(0);
    }

    /** Gives {@code own} the content if it can take it, and else makes a new wrapper. */
    static Object wrap(Class<?> type, @Nullable Object own, @Nullable Object content) {
        return of(type).fill(own, content);
    }

    private static Wrapper<?> of(Class<?> type) {
        return Objects.requireNonNull(BY_TYPE.get(type));
    }
}
