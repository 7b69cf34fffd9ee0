package dev.lamella.core.lifecycle.unload;

import dev.lamella.api.Leak;
import dev.lamella.core.loading.layer.ModClassLoader;
import dev.lamella.core.support.text.Text;
import java.net.ProxySelector;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what holds each unloaded mod that is still in memory, where that is certain without a heap dump. */
final class LeakCauses {
    private static final int MOST_HOLDERS = 5;

    private final Map<UnloadedMod, ModClassLoader> alive = new LinkedHashMap<>();
    private final Map<Thread, StackTraceElement[]> stacks = new LinkedHashMap<>();
    private final JvmCleanup cleanup;

    LeakCauses(List<UnloadedMod> survivors, JvmCleanup cleanup) {
        this.cleanup = cleanup;
        for (UnloadedMod mod : survivors) {
            ModClassLoader loader = mod.get();
            if (loader != null) {
                alive.put(mod, loader);
            }
        }
        LiveThreads.all().forEach(thread -> stacks.put(thread, thread.getStackTrace()));
    }

    /** One for each mod, however many copies of it there are. */
    List<Leak> explain() {
        Map<String, List<UnloadedMod>> copies = alive.keySet().stream()
                .collect(Collectors.groupingBy(mod -> mod.mod, TreeMap::new, Collectors.toList()));
        return copies.entrySet().stream()
                .map(mod -> new Leak(mod.getKey(), explain(mod.getValue())))
                .toList();
    }

    private String explain(List<UnloadedMod> copies) {
        Set<String> holders = new LinkedHashSet<>();
        Duration wait = Duration.ZERO;
        int unexplained = 0;
        for (UnloadedMod copy : copies) {
            ModClassLoader loader = Objects.requireNonNull(alive.get(copy));
            Optional<LeftoverWork> work = cleanup.leftoverOf(loader);
            List<String> found = holders(loader, work);
            holders.addAll(found);
            unexplained += found.isEmpty() ? 1 : 0;
            wait = Collections.max(
                    List.of(wait, work.map(LeftoverWork::timeLeft).orElse(Duration.ZERO)));
        }
        String held = holders.isEmpty() ? "" : " It is held by " + Text.list(holders, MOST_HOLDERS) + ".";
        String pending =
                wait.isZero() ? "" : " What it has left running is interrupted in " + (wait.toSeconds() + 1) + " s.";
        String rest = unexplained == copies.size()
                ? "No holder was found"
                : "For " + unexplained + " of them no holder was found";
        return UnloadedMod.stillInMemory(copies)
                + held
                + pending
                + (unexplained == 0
                        ? ""
                        : " " + rest + " among the threads and the JVM's settings. To find it, run: leaks --trace");
    }

    private List<String> holders(ModClassLoader loader, Optional<LeftoverWork> work) {
        Set<Thread> threads =
                new LinkedHashSet<>(work.map(LeftoverWork::threads).orElse(List.of()));
        stacks.forEach((thread, stack) -> {
            if (loader.isOrIsParentOf(thread.getContextClassLoader())
                    || loader.owns(thread)
                    || Stream.of(stack).anyMatch(frame -> loader.getName().equals(frame.getClassLoaderName()))) {
                threads.add(thread);
            }
        });
        List<String> found = new ArrayList<>();
        threads.forEach(thread -> found.add("the thread " + LiveThreads.describe(thread, loader)));
        if (found.isEmpty() && work.isPresent()) {
            found.add("tasks that it has planned");
        }
        globals().forEach((name, value) -> {
            if (loader.owns(value)) {
                found.add(name);
            }
        });
        alive.forEach((other, otherLoader) -> {
            if (otherLoader.layer().bound().contains(loader.layer())) {
                found.add(other.title + ", which was bound to it and is still in memory too");
            }
        });
        return found;
    }

    /** Where a mod can put an object that no unload takes out. */
    private static Map<String, @Nullable Object> globals() {
        Map<String, @Nullable Object> globals = new TreeMap<>();
        globals.put("System.in", System.in);
        globals.put("System.out", System.out);
        globals.put("System.err", System.err);
        globals.put("the default ProxySelector", ProxySelector.getDefault());
        System.getProperties()
                .forEach((key, value) ->
                        globals.put("the system property " + Text.printable(String.valueOf(key)), value));
        return globals;
    }
}
