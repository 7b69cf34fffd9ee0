package dev.lamella.pf4j;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.pf4j.DefaultPluginManager;
import org.pf4j.Plugin;
import org.pf4j.PluginDescriptor;
import org.pf4j.PluginManager;
import org.pf4j.PluginRuntimeException;
import org.pf4j.PluginState;
import org.pf4j.PluginWrapper;

/**
 * Makes the same seeded calls on PF4J's {@link DefaultPluginManager} and on {@link LamellaPluginManager}, and compares the results, the
 * states, the events, the plugins' own callbacks and the files. {@code -Dseeds=500} is the long form.
 *
 * <p>These differences are deliberate, and the comparison allows for each:
 *
 * <ol>
 *   <li>A plugin stops only after all that need it, so that no running plugin calls a stopped one. The events are therefore compared for
 *       each plugin, and not across plugins.
 *   <li>For the same reason a plugin does not start while a plugin that it requires is not running, where {@code startPlugins} of PF4J
 *       starts it. The control has that rule too.
 *   <li>A plugin is restarted when an optional dependency of it is loaded or unloaded, so that it can see that plugin's classes, and keeps
 *       none of them in memory. Its events and callbacks are not compared in such a step.
 *   <li>{@code getStartedPlugins} does not list a plugin that has been unloaded, since that would keep the plugin in memory.
 *   <li>A plugin whose dependencies are missing has no classes yet, so its {@code delete} is not called.
 * </ol>
 */
class Pf4jDifferentialTest {
    private static final int STEPS = 40;
    private static final List<String> IDS = List.of("base", "left", "right", "com.acme:top", "alone");

    @TempDir
    static Path work;

    private static final Map<String, Path> CODE = new HashMap<>();

    /** Each plugin's classes are compiled once. Its description says which callback throws. */
    @BeforeAll
    static void compile() {
        for (String id : IDS) {
            String name = packageOf(id);
            String needs = id.equals("alone") ? "plugins = \"left\"" : "ordinal = -1";
            CODE.put(
                    id,
                    new TestJar()
                            .against(List.of(TestJar.locationOf(Plugin.class), TestJar.locationOf(Greeting.class)))
                            .source(name + ".Main", """
                            public class Main extends org.pf4j.Plugin {
                                public Main(org.pf4j.PluginWrapper wrapper) { super(wrapper); }
                                void step(String name) {
                                    ((dev.lamella.pf4j.Journal) wrapper.getPluginManager()).note(wrapper.getPluginId(), name);
                                    String fault = wrapper.getDescriptor().getPluginDescription();
                                    if (fault.equals(name)) throw new IllegalStateException(name);
                                    if (fault.equals(name + " politely")) throw new org.pf4j.PluginRuntimeException(name);
                                }
                                public void start() { step("start"); }
                                public void stop() { step("stop"); }
                                public void delete() { step("delete"); }
                                @org.pf4j.Extension public static class One implements dev.lamella.pf4j.Greeting {
                                    int calls;
                                    public String text() { return "%1$s" + ++calls; }
                                }
                                @org.pf4j.Extension(%2$s) public static class Two implements dev.lamella.pf4j.Greeting {
                                    public String text() { return "second of %1$s"; }
                                }
                                @org.pf4j.Extension public static class Broken implements dev.lamella.pf4j.Greeting {
                                    public Broken() { throw new IllegalStateException(); }
                                    public String text() { return ""; }
                                }
                            }""".formatted(name, needs))
                            .resource(
                                    "META-INF/extensions.idx",
                                    "%1$s.Main$One\n%1$s.Main$Two\n%1$s.Main$Broken\n".formatted(name))
                            .writeTo(work.resolve(name + ".jar")));
        }
    }

    private static String packageOf(String id) {
        return id.replaceAll("\\W", "");
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 25));
    }

    private static final class Control extends DefaultPluginManager implements Journal {
        final Map<String, List<String>> notes = new TreeMap<>();

        Control(Path root) {
            super(root);
        }

        @Override
        public Map<String, List<String>> notes() {
            return notes;
        }

        /** The second difference. */
        @Override
        protected PluginWrapper createPluginWrapper(PluginDescriptor descriptor, Path path, ClassLoader loader) {
            var wrapper = new PluginWrapper(this, descriptor, path, loader) {
                @Override
                public Plugin getPlugin() {
                    boolean isStarting = StackWalker.getInstance()
                            .walk(frames -> frames.anyMatch(
                                    frame -> frame.getMethodName().equals("doStartPlugin")));
                    if (isStarting
                            && descriptor.getDependencies().stream()
                                    .anyMatch(needed -> !needed.isOptional()
                                            && !Control.this
                                                    .getPlugin(needed.getPluginId())
                                                    .getPluginState()
                                                    .isStarted())) {
                        throw new PluginRuntimeException("A required plugin is not running.");
                    }
                    return super.getPlugin();
                }
            };
            wrapper.setPluginFactory(getPluginFactory());
            return wrapper;
        }
    }

    private static final class Subject extends LamellaPluginManager implements Journal {
        final Map<String, List<String>> notes = Collections.synchronizedMap(new TreeMap<>());

        Subject(Path root) {
            super(root);
        }

        @Override
        public Map<String, List<String>> notes() {
            return notes;
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void bothManagersGiveTheSameResultsStatesAndEvents(int seed) throws IOException {
        var random = new Random(seed * 7919L);
        Path pf4jRoot = work.resolve(seed + "/pf4j");
        Path lamellaRoot = work.resolve(seed + "/lamella");
        Map<String, String> dependencies = new HashMap<>();
        for (String id : IDS) {
            dependencies.put(id, dependenciesOf(id, random));
        }
        for (String id : IDS) {
            // PF4J stops at the first stop that throws, in an order that the first difference changes.
            boolean isBound = !dependencies.get(id).isEmpty()
                    || dependencies.values().stream().anyMatch(list -> list.contains(id));
            String fault = pick(
                    random,
                    "",
                    "",
                    "",
                    "",
                    "start",
                    "start politely",
                    isBound ? "" : "stop",
                    isBound ? "" : "stop politely");
            String descriptor = "plugin.id=%s\nplugin.class=%s.Main\nplugin.version=1.2.0\n"
                            .formatted(id, packageOf(id))
                    + "plugin.description=%s\nplugin.dependencies=%s\nplugin.requires=%s\n"
                            .formatted(fault, dependencies.get(id), pick(random, "*", "*", "*", "*", "1.0.0", "3.0.0"));
            boolean zipped = random.nextInt(3) == 0;
            for (Path root : List.of(pf4jRoot, lamellaRoot)) {
                pack(id, descriptor, root.resolve(packageOf(id) + (zipped ? ".zip" : ".jar")));
            }
        }
        String disabled = pick(random, "", "", "left\n", "# off\nalone\n");
        List.of(pf4jRoot, lamellaRoot).forEach(root -> TestFiles.write(root.resolve("disabled.txt"), disabled));

        var control = new Control(pf4jRoot);
        try (var subject = new Subject(lamellaRoot)) {
            List<String> story = new ArrayList<>(List.of(dependencies.toString()));
            for (PluginManager manager : List.of(control, subject)) {
                manager.setSystemVersion("2.0.0");
                manager.addPluginStateListener(event -> ((Journal) manager)
                        .note(event.getPlugin().getPluginId(), event.getOldState() + ">" + event.getPluginState()));
            }
            for (int step = 0; step < STEPS; step++) {
                String id = IDS.get(random.nextInt(IDS.size()));
                Call call = step == 0 ? CALLS.get(0) : CALLS.get(random.nextInt(CALLS.size()));
                story.add(call.name() + " " + id);
                Set<String> loadedBefore = idsOf(control.getResolvedPlugins());
                boolean isUnresolved = idsOf(control.getUnresolvedPlugins()).contains(id);
                assertThat(outcome(call, subject, id)).as("%s", story).isEqualTo(outcome(call, control, id));
                if (!loadedBefore.equals(idsOf(control.getResolvedPlugins())) && step > 0) {
                    Set<String> restarted = optionalUsers(dependencies);
                    control.notes.keySet().removeAll(restarted);
                    subject.notes.keySet().removeAll(restarted);
                }
                if (isUnresolved && control.notes.containsKey(id)) {
                    control.notes.get(id).remove("delete");
                }
                assertThat(subject.notes).as("%s", story).isEqualTo(control.notes);
                assertThat(picture(subject)).as("%s", story).isEqualTo(picture(control));
                control.notes.clear();
                subject.notes.clear();
            }
        } finally {
            outcome(new Call("", (manager, id) -> done(manager::unloadPlugins)), control, "");
        }
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static String dependenciesOf(String id, Random random) {
        return switch (id) {
            case "left", "right" -> pick(random, "", "base", "base@>=1.0.0 & !=1.1.0", "base?");
            case "com.acme:top" -> pick(random, "left", "left, right", "right, base?", "absent?");
            case "alone" -> pick(random, "", "left?");
            default -> "";
        };
    }

    /** The plugins with an optional dependency, and those that need them. */
    private static Set<String> optionalUsers(Map<String, String> dependencies) {
        Set<String> users = new HashSet<>();
        for (String id : IDS) {
            if (dependencies.get(id).contains("?") || users.stream().anyMatch(dependencies.get(id)::contains)) {
                users.add(id);
            }
        }
        return users;
    }

    private static void pack(String id, String descriptor, Path file) throws IOException {
        String folder = file.toString().endsWith(".zip") ? "classes/" : "";
        var archive = new TestJar().resource("plugin.properties", descriptor);
        try (var code = new ZipFile(CODE.get(id).toFile())) {
            for (ZipEntry entry : Collections.list(code.entries())) {
                if (!entry.isDirectory() && !entry.getName().endsWith(".MF")) {
                    archive.resource(
                            folder + entry.getName(), code.getInputStream(entry).readAllBytes());
                }
            }
        }
        archive.writeTo(file);
    }

    private record Call(String name, BiFunction<PluginManager, String, Object> action) {}

    private static final List<Call> CALLS = List.of(
            new Call("loadPlugins", (manager, id) -> done(manager::loadPlugins)),
            new Call("startPlugins", (manager, id) -> done(manager::startPlugins)),
            new Call("startPlugins", (manager, id) -> done(manager::startPlugins)),
            new Call("stopPlugins", (manager, id) -> done(manager::stopPlugins)),
            new Call("startPlugin", PluginManager::startPlugin),
            new Call("startPlugin", PluginManager::startPlugin),
            new Call("stopPlugin", PluginManager::stopPlugin),
            new Call("disablePlugin", PluginManager::disablePlugin),
            new Call("enablePlugin", PluginManager::enablePlugin),
            new Call("unloadPlugin", PluginManager::unloadPlugin),
            new Call("loadPlugin", (manager, id) -> manager.loadPlugin(fileOf(manager, id))),
            new Call("loadPlugin", (manager, id) -> manager.loadPlugin(fileOf(manager, id))),
            new Call("deletePlugin", (manager, id) -> id.equals("base") ? "" : manager.deletePlugin(id)));

    private static Object done(Runnable action) {
        action.run();
        return "done";
    }

    private static Path fileOf(PluginManager manager, String id) {
        Path jar = manager.getPluginsRoots().get(0).resolve(packageOf(id) + ".jar");
        return Files.exists(jar) ? jar : jar.resolveSibling(packageOf(id) + ".zip");
    }

    private static String outcome(Call call, PluginManager manager, String id) {
        try {
            return String.valueOf(call.action().apply(manager, id));
        } catch (RuntimeException e) {
            return e.getClass().getName();
        }
    }

    private static Set<String> idsOf(List<PluginWrapper> plugins) {
        return plugins.stream()
                .filter(plugin -> plugin.getPluginState() != PluginState.UNLOADED)
                .map(PluginWrapper::getPluginId)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** All that an application can ask. */
    private static List<Object> picture(PluginManager manager) throws IOException {
        Path root = manager.getPluginsRoots().get(0);
        List<Object> picture = new ArrayList<>(List.of(
                idsOf(manager.getResolvedPlugins()),
                idsOf(manager.getUnresolvedPlugins()),
                idsOf(manager.getStartedPlugins()),
                Files.readAllLines(root.resolve("disabled.txt")),
                Stream.of(root.toFile().list())
                        .filter(name -> !name.startsWith("."))
                        .sorted()
                        .toList()));
        for (Greeting greeting : manager.getExtensions(Greeting.class)) {
            PluginWrapper owner = manager.whichPlugin(greeting.getClass());
            picture.add(greeting.text() + greeting.text() + (owner == null ? "" : owner.getPluginId()));
        }
        for (String id : IDS) {
            PluginWrapper plugin = manager.getPlugin(id);
            picture.add(id + " "
                    + (plugin == null
                            ? manager.getPluginClassLoader(id)
                            : plugin.getPluginState() + " " + root.relativize(plugin.getPluginPath())));
            picture.add(
                    manager.getExtensionClasses(id).stream().map(Class::getName).toList());
            picture.add(manager.getExtensions(Greeting.class, id).size());
        }
        return picture;
    }
}
