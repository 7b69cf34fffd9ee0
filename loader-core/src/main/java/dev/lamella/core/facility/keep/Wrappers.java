package dev.lamella.core.facility.keep;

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
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Unwraps and makes the JDK's classes that hold one value or one array: {@code Optional}, the atomics and {@code BitSet}. */
final class Wrappers {
    /** {@code content} is the type of what it holds; {@code null} where a type argument says that. */
    private record Wrapper<W>(
            Class<W> type,
            @Nullable Class<?> content,
            Function<W, @Nullable Object> unwrap,
            Function<@Nullable Object, W> wrap) {}

    @SuppressWarnings("NullAway") // Only those without a primitive content are given null.
    private static final List<Wrapper<?>> ALL = List.of(
            new Wrapper<>(Optional.class, null, Wrappers::orNull, Optional::ofNullable),
            new Wrapper<>(AtomicReference.class, null, Wrappers::valueOf, v -> new AtomicReference<>(v)),
            new Wrapper<>(AtomicBoolean.class, boolean.class, AtomicBoolean::get, v -> new AtomicBoolean((boolean) v)),
            new Wrapper<>(AtomicInteger.class, int.class, AtomicInteger::get, v -> new AtomicInteger((int) v)),
            new Wrapper<>(AtomicLong.class, long.class, AtomicLong::get, v -> new AtomicLong((long) v)),
            new Wrapper<>(LongAdder.class, long.class, LongAdder::sum, v -> {
                var adder = new LongAdder();
                adder.add((long) v);
                return adder;
            }),
            new Wrapper<>(DoubleAdder.class, double.class, DoubleAdder::sum, v -> {
                var adder = new DoubleAdder();
                adder.add((double) v);
                return adder;
            }),
            new Wrapper<>(
                    AtomicIntegerArray.class,
                    int[].class,
                    array -> IntStream.range(0, array.length()).map(array::get).toArray(),
                    v -> new AtomicIntegerArray((int[]) v)),
            new Wrapper<>(
                    AtomicLongArray.class,
                    long[].class,
                    array -> IntStream.range(0, array.length())
                            .mapToLong(array::get)
                            .toArray(),
                    v -> new AtomicLongArray((long[]) v)),
            new Wrapper<>(
                    AtomicReferenceArray.class,
                    Object[].class,
                    array -> IntStream.range(0, array.length())
                            .mapToObj(array::get)
                            .toArray(),
                    v -> new AtomicReferenceArray<>((Object[]) v)),
            new Wrapper<>(BitSet.class, long[].class, BitSet::toLongArray, v -> BitSet.valueOf((long[]) v)));

    private static final Map<Class<?>, Wrapper<?>> BY_TYPE =
            ALL.stream().collect(Collectors.toUnmodifiableMap(Wrapper::type, wrapper -> wrapper));

    private Wrappers() {}

    private static @Nullable Object orNull(Optional<?> optional) {
        return optional.orElse(null);
    }

    private static @Nullable Object valueOf(AtomicReference<?> reference) {
        return reference.get();
    }

    static boolean isWrapper(Class<?> type) {
        return BY_TYPE.containsKey(type);
    }

    static @Nullable Object unwrap(Object wrapped) {
        return unwrap(of(wrapped.getClass()), wrapped);
    }

    private static <W> @Nullable Object unwrap(Wrapper<W> wrapper, Object wrapped) {
        return wrapper.unwrap().apply(wrapper.type().cast(wrapped));
    }

    /** The type of what a wrapper holds where it is declared as {@code declared}. */
    static DeclaredType content(Class<?> type, DeclaredType declared) {
        Class<?> fixed = of(type).content();
        return fixed != null ? DeclaredType.of(fixed) : declared.argument(0);
    }

    static Object wrap(Class<?> type, @Nullable Object content) {
        return of(type).wrap().apply(content);
    }

    private static Wrapper<?> of(Class<?> type) {
        return Objects.requireNonNull(BY_TYPE.get(type));
    }
}
