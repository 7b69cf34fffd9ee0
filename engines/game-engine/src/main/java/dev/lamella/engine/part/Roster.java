package dev.lamella.engine.part;

import dev.lamella.engine.declare.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** The parts, in the order of their dependencies. Its lists are snapshots, which a change leaves as they were. */
public final class Roster {
    private final Set<Part> registered = new LinkedHashSet<>();
    private final List<Index<?>> indexes = new ArrayList<>();
    private final Index<List<Part>> ordered;
    private final Index<Map<Class<?>, Object>> singletons = index(HashMap::new);
    private Set<List<String>> cycles = Set.of();

    /** A value that is derived from the roster when it is first needed after a change. */
    public static final class Index<T> {
        private final Supplier<T> derive;
        private @Nullable T value;

        private Index(Supplier<T> derive) {
            this.derive = derive;
        }

        public T get() {
            if (value == null) {
                value = derive.get();
            }
            return value;
        }
    }

    public Roster(Logger log) {
        ordered = new Index<>(() -> order(log));
        indexes.add(ordered);
    }

    public <T> Index<T> index(Supplier<T> derive) {
        var index = new Index<>(derive);
        indexes.add(index);
        return index;
    }

    /** The hooks of one role, grouped by a key. */
    public <K, R extends Role> Index<Map<K, List<Hook<R>>>> index(Class<R> role, Function<Hook<R>, K> key) {
        return index(() -> hooks(role).stream().collect(Collectors.groupingBy(key)));
    }

    public List<Part> parts() {
        return ordered.get();
    }

    /** The singleton that is an instance of the type. Once found it costs one look-up, as systems ask for each component. */
    public @Nullable Object singleton(Class<?> type) {
        Object known = singletons.get().get(type);
        if (known != null) {
            return known;
        }
        for (Part part : parts()) {
            if (part.blueprint().isSingleton() && type.isInstance(part.object())) {
                singletons.get().put(type, part.object());
                return part.object();
            }
        }
        return null;
    }

    /** The hooks of one role, of the parts that have started. */
    public <R extends Role> List<Hook<R>> hooks(Class<R> role) {
        return parts().stream()
                .filter(part -> part.stage() != Part.Stage.WAITING)
                .flatMap(part -> part.hooks(role).stream())
                .toList();
    }

    public void add(Part part) {
        registered.add(part);
        changed();
    }

    public void remove(Part part) {
        registered.remove(part);
        changed();
    }

    /** Starts the parts that are waiting, and returns them. */
    public List<Part> startWaiting() {
        List<Part> batch = parts().stream()
                .filter(part -> part.stage() == Part.Stage.WAITING)
                .toList();
        batch.forEach(part -> part.moveTo(Part.Stage.STARTED));
        changed();
        return batch;
    }

    private void changed() {
        indexes.forEach(index -> index.value = null);
    }

    private List<Part> order(Logger log) {
        List<Part> parts = List.copyOf(registered);
        List<List<Part>> groups = DependencyOrder.of(
                parts,
                part -> part.blueprint().after().stream()
                        .flatMap(type -> parts.stream().filter(other -> type.isInstance(other.object())))
                        .toList());
        Set<List<String>> known = cycles;
        cycles = groups.stream()
                .filter(group -> group.size() > 1)
                .map(group -> group.stream()
                        .map(part -> part.blueprint().type().getName())
                        .toList())
                .collect(Collectors.toSet());
        cycles.stream()
                .filter(cycle -> !known.contains(cycle))
                .forEach(cycle -> log.warn(
                        "These subsystems come after each other in a cycle, so they run in the order of registration: {}",
                        String.join(", ", cycle)));
        return groups.stream().flatMap(List::stream).toList();
    }
}
