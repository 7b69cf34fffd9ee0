package dev.lamella.stress;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModManager;
import dev.lamella.core.Lamella;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestJar;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;

/**
 * Real mods whose callbacks a test supplies. A puppet's jar holds an entry that passes each callback on to the
 * {@link ModEntry} that the host's {@link ModManager} service makes, so a new version needs no compiler.
 */
public final class Puppets {
    /** The puppet that provides the manager of {@link #TYPE}. */
    public static final String ENGINE = "engine";

    public static final String TYPE = "puppet";

    private static final String ENTRY = """
            import dev.lamella.api.*;
            public class Entry implements ModEntry {
                private ModEntry strings;
                static ModEntry strings(ModContext mod) throws Exception {
                    return mod.services().find(ModManager.class).orElseThrow().load(mod);
                }
                public static java.util.concurrent.ExecutorService pool() { return java.util.concurrent.Executors.newSingleThreadExecutor(); }
                public static Thread thread(Runnable work) { return new Thread(() -> work.run()); }
                public void onLoad(ModContext mod) throws Exception { strings = strings(mod); strings.onLoad(mod); }
                public void onEnable(ModContext mod) throws Exception { strings.onEnable(mod); }
                public void onReady(ModContext mod) throws Exception { strings.onReady(mod); }
                public void onDisable(ModContext mod) throws Exception { strings.onDisable(mod); }
                public void onUnload(ModContext mod) throws Exception { strings.onUnload(mod); }
                public void checkDisable(ModContext mod) throws Exception { strings.checkDisable(mod); }
                public void checkUnload(ModContext mod) throws Exception { strings.checkUnload(mod); }
            }
            """;
    private static final String MANAGER = """
            import dev.lamella.api.*;
            @ModType("%s") public class Manager implements ModManager {
                public ModEntry load(ModContext mod) throws Exception { return Entry.strings(mod); }
            }
            """.formatted(TYPE);
    private static final Map<String, byte[]> JARS = new ConcurrentHashMap<>();

    private Puppets() {}

    /** Starts a runtime whose puppets get their callbacks from {@code strings}. */
    public static Lamella start(Path home, ModManager strings) {
        return Lamella.at(home)
                .beforeStart(lamella -> lamella.services().provide(ModManager.class, strings))
                .start();
    }

    /** Writes a native puppet that requires the given mods. */
    public static void write(Path home, String name, String... needs) {
        write(home, name, false, needs);
    }

    public static void write(Path home, String name, boolean overlap, String... needs) {
        Path folder = home.resolve("mods").resolve(name);
        var manifest = Map.of("name", name, "entry", "mod.jar", "dependencies", List.of(needs), "overlap", overlap);
        TestFiles.write(folder.resolve("manifest.json"), new com.google.gson.Gson().toJson(manifest));
        TestFiles.write(folder.resolve("mod.jar"), jar(name));
    }

    /** A pool that a native puppet's own code has made. */
    public static ExecutorService ownPool(ModContext mod) {
        return (ExecutorService) call(mod, "pool", new Class<?>[0]);
    }

    /** A thread that a native puppet's own code has made, and on which that code runs. */
    public static Thread ownThread(ModContext mod, Runnable work) {
        return (Thread) call(mod, "thread", new Class<?>[] {Runnable.class}, work);
    }

    private static Object call(ModContext mod, String method, Class<?>[] types, Object... arguments) {
        try {
            return mod.classLoader()
                    .loadClass(exportedBy(mod.name()))
                    .getMethod(method, types)
                    .invoke(null, arguments);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(method, e);
        }
    }

    /** A class that the puppet of that name exports. */
    public static String exportedBy(String name) {
        return "puppet." + name + ".Entry";
    }

    /** The entry jar of a puppet, compiled once for each name because the names of modules and packages must differ. */
    public static byte[] jar(String name) {
        return JARS.computeIfAbsent(name, Puppets::compile);
    }

    private static byte[] compile(String name) {
        String module = "puppet." + name;
        var jar = new TestJar().source(exportedBy(name), ENTRY);
        String provides = "provides dev.lamella.api.ModEntry with " + exportedBy(name) + ";";
        if (name.equals(ENGINE)) {
            jar.source(module + ".Manager", MANAGER);
            provides += "provides dev.lamella.api.ModManager with " + module + ".Manager;";
        }
        jar.source(
                "module-info",
                "module %s { requires dev.lamella.api; exports %s; %s }".formatted(module, module, provides));
        try (var folder = TemporaryFolder.create()) {
            return TestFiles.read(jar.writeTo(folder.path().resolve("mod.jar")));
        }
    }
}
