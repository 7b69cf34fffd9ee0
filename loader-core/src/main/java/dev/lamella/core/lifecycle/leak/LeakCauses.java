package dev.lamella.core.lifecycle.leak;

import dev.lamella.api.Leak;
import dev.lamella.core.loading.content.ClassFile;
import dev.lamella.core.loading.layer.ModClassLoader;
import dev.lamella.core.support.text.Text;
import java.net.ProxySelector;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Works out what holds each unloaded mod that is still in memory, as far as that can be known without a heap dump. */
final class LeakCauses {
    private final Map<UnloadedMod, ModClassLoader> alive = new LinkedHashMap<>();
    private final List<Thread> threads = LiveThreads.all();

    LeakCauses(List<UnloadedMod> survivors) {
        for (UnloadedMod mod : survivors) {
            ModClassLoader loader = mod.get();
            if (loader != null) {
                alive.put(mod, loader);
            }
        }
    }

    List<Leak> explain() {
        List<Leak> leaks = new ArrayList<>();
        alive.forEach((mod, loader) ->
                leaks.add(new Leak(mod.mod, mod.title + " is unloaded but still in memory. " + holder(mod, loader))));
        return leaks;
    }

    private String holder(UnloadedMod mod, ModClassLoader loader) {
        List<String> found = new ArrayList<>();
        for (Thread thread : threads) {
            if (mod.suspects(thread)
                    || LiveThreads.pointsAt(thread, loader)
                    || LiveThreads.framesIn(thread, loader).length > 0) {
                found.add("the thread " + LiveThreads.describe(thread, loader));
            }
        }
        boolean byThread = !found.isEmpty();
        globals().forEach((name, value) -> {
            if (JdkRegistries.isOf(loader, value)) {
                found.add(name);
            }
        });
        alive.forEach((other, otherLoader) -> {
            if (otherLoader.layer().bound().contains(loader.layer())) {
                found.add(other.title + ", which was bound to it and is still in memory too");
            }
        });
        if (!found.isEmpty()) {
            return "It is held by " + Text.list(found) + "."
                    + (byThread ? " A mod must stop its threads in onDisable." : "");
        }
        return "No holder was found among the threads and the registries that can be searched." + hookHint(loader)
                + " A soft cache may be the cause, which the JVM clears when memory runs short; else another mod or the host keeps "
                + "one of its objects. To see which, take a heap dump: jcmd "
                + ProcessHandle.current().pid() + " GC.heap_dump lamella.hprof";
    }

    /** The JVM's settings that a mod can replace, and that have no earlier value to go back to. */
    private static Map<String, @Nullable Object> globals() {
        Map<String, @Nullable Object> globals = new TreeMap<>();
        globals.put("System.in", System.in);
        globals.put("System.out", System.out);
        globals.put("System.err", System.err);
        globals.put("the default ProxySelector", ProxySelector.getDefault());
        globals.put("the default handler of uncaught exceptions", Thread.getDefaultUncaughtExceptionHandler());
        System.getProperties()
                .forEach((key, value) ->
                        globals.put("the system property " + Text.printable(String.valueOf(key)), value));
        return globals;
    }

    /** The JVM lets nobody list its shutdown hooks, but a class file tells who may have added one. */
    private static String hookHint(ModClassLoader loader) {
        List<String> adders = loader.layer().snapshot().contents().stream()
                .flatMap(jar ->
                        ClassFile.mentioning(
                                jar,
                                "addShutdownHook",
                                type -> type.getClassName().replace('/', '.'))
                                .stream())
                .filter(loader::hasLoaded)
                .toList();
        return adders.isEmpty()
                ? ""
                : " A shutdown hook is likely, since " + Text.list(adders) + " can add one; remove it in onDisable.";
    }
}
