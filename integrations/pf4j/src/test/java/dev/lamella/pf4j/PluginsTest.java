package dev.lamella.pf4j;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lamella.api.Problem;
import dev.lamella.core.Lamella;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pf4j.Plugin;
import org.pf4j.PluginManager;
import org.pf4j.PluginState;
import org.pf4j.PluginWrapper;

/** Plugins as PF4J's users pack them. */
class PluginsTest {
    @TempDir
    Path work;

    private Path plugins;
    private Lamella lamella;
    private PluginManager manager;

    @BeforeEach
    void makeFolder() throws IOException {
        plugins = Files.createDirectories(work.resolve("plugins"));
    }

    @AfterEach
    void close() {
        lamella.close();
    }

    private void open() {
        var pf4j = new Pf4jManager();
        lamella = Lamella.at(work).manager(pf4j).open();
        manager = pf4j.attach(lamella);
    }

    private void start() {
        open();
        lamella.start();
    }

    private List<String> greetings() {
        return lamella.services().all(Greeting.class).stream()
                .map(Greeting::text)
                .toList();
    }

    private List<String> problems() {
        return lamella.mods().statuses().stream()
                .flatMap(mod -> mod.problem().stream())
                .map(Problem::message)
                .toList();
    }

    /** The classes of a plugin with one extension. */
    private static TestJar code(String id, String annotation, String text, String start) {
        return new TestJar()
                .against(List.of(TestJar.locationOf(Plugin.class), TestJar.locationOf(Greeting.class)))
                .source(id + ".Main", """
                        public class Main extends org.pf4j.Plugin {
                            public Main(org.pf4j.PluginWrapper wrapper) { super(wrapper); }
                            public void start() { %s }
                            @org.pf4j.Extension(%s) public static class Hello implements dev.lamella.pf4j.Greeting { public String text() { return %s; } }
                        }""".formatted(start, annotation, text))
                .resource("META-INF/extensions.idx", "# Generated\r\n" + id + ".Main$Hello\r\n");
    }

    private static TestJar described(TestJar code, String id, String version, String more) {
        return code.resource(
                "META-INF/MANIFEST.MF",
                "Manifest-Version: 1.0\r\nPlugin-Id: %s\r\nPlugin-Class: %1$s.Main\r\nPlugin-Version: %s\r\n%s"
                        .formatted(id, version, more));
    }

    private static TestJar plugin(String id, String version, String more) {
        return described(code(id, "", "\"" + id + version + "\"", ""), id, version, more);
    }

    /** The files of a plugin that has its classes in {@code classes/}. */
    private Map<String, byte[]> unpacked(TestJar code) throws IOException {
        Map<String, byte[]> files = new HashMap<>();
        try (var jar = new ZipFile(code.writeTo(work.resolve("code.jar")).toFile())) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                files.put(
                        "classes/" + entry.getName(), jar.getInputStream(entry).readAllBytes());
            }
        }
        return files;
    }

    private static Path zip(Map<String, byte[]> files, Path file) {
        var zip = new TestJar();
        files.forEach(zip::resource);
        return zip.writeTo(file);
    }

    private static Path folder(Map<String, byte[]> files, Path folder) {
        files.forEach((name, bytes) -> TestFiles.write(folder.resolve(name), bytes));
        return folder;
    }

    @Test
    void aPluginThatSaysOverlapStartsBesideItsOldVersion() {
        String overlap = "Plugin-Overlap: True\r\n";
        plugin("a", "1.0.0", overlap).writeTo(plugins.resolve("a.jar"));
        start();
        var first = manager.getPlugin("a");
        described(code("a", "", "\"bad\"", "throw new IllegalStateException();"), "a", "2.0.0", overlap)
                .writeTo(plugins.resolve("a.jar"));
        assertThat(lamella.mods().reload("a").join().ok()).isFalse();
        assertThat(manager.getPlugin("a")).isSameAs(first);
        assertThat(first.getPluginState().isStarted()).isTrue();
        plugin("a", "3.0.0", overlap).writeTo(plugins.resolve("a.jar"));
        assertThat(lamella.mods().reload("a").join().problems()).isEmpty();
        assertThat(manager.getExtensions(Greeting.class, "a"))
                .extracting(Greeting::text)
                .containsExactly("a3.0.0");
        plugin("a", "4.0.0", "Plugin-Overlap: yes\r\n").writeTo(plugins.resolve("a.jar"));
        assertThat(lamella.console("reload a").problems().get(0).message()).contains("Write true or false");
    }

    @Test
    void jarsZipsAndFoldersRunWithTheirExtensionsByOrdinal() throws IOException {
        described(code("jar", "ordinal = 9", "\"jar\"", ""), "jar", "1.0.0.Final", "")
                .writeTo(plugins.resolve("any-name-1.0.jar"));
        Path library = new TestJar()
                .source("words.Words", "public class Words { public static String one() { return \"zip\"; } }")
                .writeTo(work.resolve("words.jar"));
        Map<String, byte[]> zip = unpacked(described(
                code("zip", "ordinal = -1", "words.Words.one()", "").against(List.of(library)), "zip", "1.0.0", ""));
        zip.put("lib/words.jar", TestFiles.read(library));
        zip(zip, plugins.resolve("plugin-zip-1.0.0.zip"));
        code("folder", "", "\"folder\"", "").writeTo(plugins.resolve("folder-2/lib/code.jar"));
        TestFiles.write(
                plugins.resolve("folder-2/plugin.properties"),
                "\uFEFFplugin.id = folder \r\n# mine\r\nplugin.version=2\r\nplugin.class=folder.Main\r\nplugin.dependencies=\r\n");
        start();
        assertThat(problems()).isEmpty();
        assertThat(greetings()).containsExactly("zip", "folder", "host", "jar");
        assertThat(manager.getExtensionClasses(Greeting.class))
                .extracting(Class::getName)
                .containsExactly(
                        "zip.Main$Hello", "folder.Main$Hello", Greeting.OfTheHost.class.getName(), "jar.Main$Hello");
        assertThat(manager.getExtensions(Greeting.class, "zip"))
                .extracting(Greeting::text)
                .containsExactly("zip");
        assertThat(manager.getPlugin("jar").getDescriptor().getVersion()).isEqualTo("1.0.0.Final");
    }

    private LamellaPluginManager startOwn() {
        var own = new LamellaPluginManager(plugins);
        own.loadPlugins();
        own.startPlugins();
        lamella = own.lamella();
        manager = own;
        return own;
    }

    private List<String> texts() {
        return manager.getExtensions(Greeting.class).stream()
                .map(Greeting::text)
                .toList();
    }

    @Test
    void ofTwoFilesWithOneIdTheOneThatPf4jChoosesRuns() throws IOException {
        Files.setLastModifiedTime(plugin("a", "1.0.0", "").writeTo(plugins.resolve("a-1.jar")), FileTime.fromMillis(0));
        Path second = plugin("a", "2.0.0", "").writeTo(plugins.resolve("a-2.jar"));
        startOwn();
        assertThat(texts()).containsOnly("host", "a1.0.0");
        manager.unloadPlugin("a");
        manager.startPlugin(manager.loadPlugin(second));
        assertThat(texts()).containsOnly("host", "a2.0.0");
        Path third = plugin("a", "3.0.0", "").writeTo(work.resolve("a-3.jar"));
        assertThat(lamella.mods().install(List.of(third)).join().problems()).isEmpty();
        lamella.close();
        startOwn();
        assertThat(texts()).containsOnly("host", "a3.0.0");
    }

    @Test
    void aPluginsStopAndAListenerCanCallTheExtensionsThatTheyFind() {
        String start = """
                } public void stop() {
                    wrapper.getPluginManager().getExtensions(dev.lamella.pf4j.Greeting.class).forEach(found -> found.text());""";
        described(code("a", "", "\"one\"", start), "a", "1.0.0", "").writeTo(plugins.resolve("a.jar"));
        startOwn();
        assertThat(manager.stopPlugin("a")).isEqualTo(PluginState.STOPPED);
        manager.startPlugin("a");
        List<List<String>> heard = new CopyOnWriteArrayList<>();
        manager.addPluginStateListener(event -> heard.add(texts()));
        Path next = plugin("a", "2.0.0", "Plugin-Overlap: true\r\n").writeTo(work.resolve("next.jar"));
        assertThat(lamella.mods().install(List.of(next)).join().problems()).isEmpty();
        assertThat(heard).hasSize(4).allSatisfy(texts -> assertThat(texts).containsOnly("host", "a2.0.0"));
    }

    @Test
    void anUpdateWhoseExtensionCannotBeMadeIsRolledBack() {
        plugin("a", "1.0.0", "").writeTo(plugins.resolve("a.jar"));
        startOwn();
        String failing = "\"bad\"; } public Hello() { throw new IllegalStateException()";
        Path next = described(code("a", "", failing, ""), "a", "2.0.0", "").writeTo(work.resolve("next.jar"));
        assertThat(lamella.mods().install(List.of(next)).join().problems()).isEmpty();
        await().pollInterval(Duration.ofMillis(5)).until(() -> texts().contains("a1.0.0"));
    }

    @Test
    void aPluginIsFoundAtEveryMomentOfAnUpdate() {
        plugin("a", "1.0.0", "").writeTo(plugins.resolve("a.jar"));
        startOwn();
        for (int i = 0; i < 5; i++) {
            for (var reload = lamella.mods().reload("a"); !reload.isDone(); ) {
                assertThat(manager.getPlugin("a")).isNotNull();
            }
        }
    }

    @Test
    void theClassPathAloneIsEnough() {
        plugin("a", "1.0.0", "").writeTo(plugins.resolve("a.jar"));
        lamella = Lamella.at(work).start();
        assertThat(problems()).isEmpty();
        assertThat(greetings()).containsExactly("a1.0.0");
    }

    @Test
    void aPluginSeesItsDependenciesHoweverIndirect() {
        Path base = plugin("base", "1.5.0-SNAPSHOT", "").writeTo(plugins.resolve("base.jar"));
        plugin("middle", "1.0.0", "Plugin-Dependencies: base@>=1.0.0 & <2.0.0, absent?")
                .writeTo(plugins.resolve("middle.jar"));
        described(
                        code("top", "", "\"top of \" + new base.Main.Hello().text()", "")
                                .against(List.of(base)),
                        "top",
                        "1.0.0",
                        "Plugin-Dependencies: middle")
                .writeTo(plugins.resolve("a.jar"));
        plugin("picky", "1.0.0", "Plugin-Dependencies: base@1.0.0").writeTo(plugins.resolve("picky.jar"));
        described(
                        code("extra", "plugins = \"absent\"", "\"extra\"", ""),
                        "extra",
                        "1.0.0",
                        "Plugin-Dependencies: absent?@^1")
                .writeTo(plugins.resolve("extra.jar"));
        start();
        assertThat(greetings())
                .containsExactly("base1.5.0-SNAPSHOT", "middle1.0.0", "top of base1.5.0-SNAPSHOT", "host");
        assertThat(problems()).singleElement().asString().contains("picky", "range 1.0.0");
    }

    @Test
    void anUpdateKeepsItsHandlesRollsBackAndLeavesNothing() throws IOException {
        zip(unpacked(plugin("a", "1.0.0", "")), plugins.resolve("a-1.0.0.zip"));
        start();
        Greeting kept = manager.getExtensions(Greeting.class).get(0);
        assertThat(lamella.mods()
                        .install(List.of(zip(unpacked(plugin("a", "2.0.0", "")), work.resolve("a-2.0.0.zip"))))
                        .join()
                        .problems())
                .isEmpty();
        Path broken = described(
                        code("a", "", "\"\"", "throw new IllegalStateException(\"no licence\");"), "a", "3.0.0", "")
                .writeTo(work.resolve("a-3.jar"));
        assertThat(lamella.mods().install(List.of(broken)).join().problems())
                .singleElement()
                .asString()
                .contains("no licence");
        assertThat(kept.text()).isEqualTo("a2.0.0");
        await().until(() -> lamella.mods().leaks().isEmpty());
        lamella.close();
        start();
        assertThat(greetings()).containsExactly("a2.0.0", "host");
    }

    @Test
    void ofAZipAndItsUnpackedFolderTheNewerRuns() throws IOException {
        for (String id : List.of("a", "b")) {
            Path zip = zip(unpacked(plugin(id, "1.0.0", "")), plugins.resolve(id + "-1.zip"));
            Path folder = folder(unpacked(plugin(id, "1.0.1", "")), plugins.resolve(id + "-1"));
            Files.setLastModifiedTime(id.equals("a") ? zip : folder, FileTime.fromMillis(0));
        }
        start();
        assertThat(greetings()).containsExactly("a1.0.1", "b1.0.0", "host");
        assertThat(manager.deletePlugin("a")).isTrue();
        lamella.close();
        start();
        assertThat(greetings()).containsExactly("b1.0.0", "host");
    }

    @Test
    void statesFollowThePluginManagersCalls() {
        plugin("a", "1.0.0", "").writeTo(plugins.resolve("a.jar"));
        plugin("off", "1.0.0", "").writeTo(plugins.resolve("off.jar"));
        plugin("future", "1.0.0", "Plugin-Requires: 3.0.0").writeTo(plugins.resolve("future.jar"));
        TestFiles.write(plugins.resolve("disabled.txt"), "\uFEFFoff \r\n# not now\r\n");
        open();
        manager.setSystemVersion("2.0.0");
        List<String> heard = new CopyOnWriteArrayList<>();
        manager.addPluginStateListener(
                event -> heard.add(event.getPlugin().getPluginId() + " " + event.getPluginState()));
        lamella.start();
        assertThat(manager.getPlugins(PluginState.DISABLED))
                .extracting(PluginWrapper::getPluginId)
                .containsExactlyInAnyOrder("future", "off");
        assertThat(lamella.mods().enable("future").join().problems())
                .singleElement()
                .asString()
                .contains("version 3.0.0", "this is 2.0.0");
        assertThat(manager.stopPlugin("a")).isEqualTo(PluginState.STOPPED);
        assertThat(manager.startPlugin("off")).isEqualTo(PluginState.STARTED);
        assertThat(manager.unloadPlugin("a")).isTrue();
        assertThat(heard)
                .containsExactly(
                        "a RESOLVED",
                        "future DISABLED",
                        "off DISABLED",
                        "a STARTED",
                        "a STOPPED",
                        "off CREATED",
                        "off STARTED",
                        "a UNLOADED");
        assertThat(plugins.resolve("disabled.txt")).isEmptyFile();
        assertThat(greetings()).containsExactly("off1.0.0", "host");
    }

    @Test
    void aMalformedPluginIsNamedAndStopsNoOther() {
        plugin("a", "1.0.0", "").writeTo(plugins.resolve("a.jar"));
        plugin("b", "", "").writeTo(plugins.resolve("b.jar"));
        plugin("c", "1.0.0", "Plugin-Dependencies: a@!=1.0.0").writeTo(plugins.resolve("c.jar"));
        described(new TestJar(), "d", "1.0.0", "").writeTo(plugins.resolve("d.jar"));
        start();
        assertThat(String.join("\n", problems()))
                .contains("gives no version for the plugin b", "needs a in the range !=1.0.0", "d.Main");
        assertThat(greetings()).containsExactly("a1.0.0", "host");
    }

    @Test
    void aModuleInfoIsIgnored() throws IOException {
        Path api = new TestJar().source("module-info", "module api {}").writeTo(work.resolve("api.jar"));
        Path descriptor = new TestJar()
                .against(List.of(api))
                .source("module-info", "module a { requires api; }")
                .writeTo(work.resolve("descriptor.jar"));
        try (var jar = new ZipFile(descriptor.toFile())) {
            plugin("a", "1.0.0", "")
                    .resource(
                            "module-info.class",
                            jar.getInputStream(jar.getEntry("module-info.class"))
                                    .readAllBytes())
                    .writeTo(plugins.resolve("a.jar"));
        }
        start();
        assertThat(greetings()).containsExactly("a1.0.0", "host");
    }

    @Test
    void aClassFindsTheResourcesOfItsDependenciesAndOfTheApplication() {
        plugin("base", "1.0.0", "").resource("base.txt", "").writeTo(plugins.resolve("base.jar"));
        String found =
                "(getClass().getResource(\"/base.txt\") != null) + \" \" + (getClass().getResourceAsStream(\"/org/pf4j/Plugin.class\") != null)";
        described(code("a", "ordinal = -1", found, ""), "a", "1.0.0", "Plugin-Dependencies: base")
                .writeTo(plugins.resolve("a.jar"));
        start();
        assertThat(greetings()).startsWith("true true");
    }

    @Test
    void pluginsThatOptionallyNeedEachOtherBothRun() {
        plugin("a", "1.0.0", "Plugin-Dependencies: b?").writeTo(plugins.resolve("a.jar"));
        plugin("b", "1.0.0", "Plugin-Dependencies: a?").writeTo(plugins.resolve("b.jar"));
        start();
        manager.stopPlugins();
        assertThat(manager.startPlugin("a")).isEqualTo(PluginState.STARTED);
        assertThat(manager.getExtensions(Greeting.class))
                .extracting(Greeting::text)
                .containsExactly("a1.0.0", "b1.0.0", "host");
    }

    @Test
    void anExtensionThatNeedsAnotherPluginComesAndGoesWithIt() {
        Path other = plugin("other", "1.0.0", "").writeTo(work.resolve("other.jar"));
        described(
                        code("a", "plugins = \"other\", ordinal = -1", "\"with \" + new other.Main.Hello().text()", "")
                                .against(List.of(other)),
                        "a",
                        "1.0.0",
                        "Plugin-Dependencies: other?")
                .writeTo(plugins.resolve("a.jar"));
        start();
        for (int round = 0; round < 2; round++) {
            assertThat(greetings()).containsExactly("host");
            manager.startPlugin(manager.loadPlugin(other));
            assertThat(greetings()).containsExactly("with other1.0.0", "other1.0.0", "host");
            manager.stopPlugin("other");
            assertThat(greetings()).containsExactly("host");
            assertThat(manager.unloadPlugin("other")).isTrue();
            await().until(() -> lamella.mods().leaks().isEmpty());
        }
        assertThat(plugins.toFile().list())
                .filteredOn(name -> name.endsWith(".jar"))
                .containsExactly("a.jar");
        assertThat(lamella.mods().install(List.of(other)).join().problems()).isEmpty();
        await().untilAsserted(() -> assertThat(greetings()).contains("with other1.0.0"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"com.acme:four", "Acme Inc.", ".four"})
    void aZipNeedsNoCodeAndItsFilesLieUnderItsPath(String id) {
        zip(
                Map.of(
                        "plugin.properties",
                        ("plugin.id=" + id + "\nplugin.version=1.0.0").getBytes(UTF_8),
                        "theme/site.css",
                        "body {}".getBytes(UTF_8)),
                plugins.resolve("four.zip"));
        start();
        assertThat(problems()).isEmpty();
        assertThat(manager.getPlugin(id).getPluginState()).isEqualTo(PluginState.STARTED);
        assertThat(manager.getPlugin(id).getPluginPath().resolve("theme/site.css"))
                .hasContent("body {}");
        assertThat(manager.deletePlugin(id)).isTrue();
        assertThat(plugins.resolve("four.zip")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"plugins/%d.jar", "plugins/%d.zip", "plugins/%d", "elsewhere/%d.jar"})
    void aDescriptorThatOnlyLamellaRefusesFailsWithItsReasonAndStopsNoOther(String place) {
        plugin("a", "1.0.0", "").writeTo(plugins.resolve("a.jar"));
        LamellaPluginManager own = startOwn();
        Map<String, String> reasons = Map.of(
                "aux",
                "Windows keeps it for a device",
                "tab\tbed",
                "it contains",
                "x".repeat(241),
                "it is longer than 240 bytes",
                "b\nplugin.overlap=yes",
                "Write true or false");
        reasons.forEach((lines, reason) -> {
            Map<String, byte[]> files =
                    Map.of("plugin.properties", ("plugin.version=1.0.0\nplugin.id=" + lines).getBytes(UTF_8));
            Path file = work.resolve(place.formatted(lines.length()));
            String id = own.loadPlugin(place.contains(".") ? zip(files, file) : folder(files, file));
            own.startPlugins();
            assertThat(own.getPlugin(id).getPluginState()).isEqualTo(PluginState.FAILED);
            assertThat(own.getPlugin(id).getFailedException())
                    .hasMessageContaining(reason)
                    .hasMessageNotContaining("PluginRuntimeException");
        });
        assertThat(own.getStartedPlugins())
                .extracting(PluginWrapper::getPluginId)
                .containsExactly("a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Plugin-Overlap: true\r\n"})
    void noLookUpMissesAnExtensionAndListenersFollowEachUpdate(String overlap) {
        plugin("a", "1.0.0", overlap).writeTo(plugins.resolve("a.jar"));
        start();
        List<String> heard = new CopyOnWriteArrayList<>();
        manager.addPluginStateListener(event -> heard.add(event.getOldState() + ">" + event.getPluginState()));
        Greeting kept = manager.getExtensions(Greeting.class).get(0);
        var done = new AtomicBoolean();
        CompletableFuture<Void> caller = CompletableFuture.runAsync(
                () -> {
                    while (!done.get()) {
                        assertThat(manager.getExtensions(Greeting.class))
                                .extracting(Greeting::text)
                                .containsExactly("a1.0.0", "host");
                        assertThat(kept.text()).isEqualTo("a1.0.0");
                    }
                },
                task -> new Thread(task).start());
        try {
            for (int i = 0; i < 100; i++) {
                assertThat(lamella.mods().reload("a").join().problems()).isEmpty();
                assertThat(heard)
                        .containsExactly("STARTED>STOPPED", "STOPPED>UNLOADED", "CREATED>RESOLVED", "RESOLVED>STARTED");
                heard.clear();
            }
        } finally {
            done.set(true);
        }
        caller.join();
        assertThat(manager.getStartedPlugins()).hasSize(1);
        await().until(() -> lamella.mods().leaks().isEmpty());
    }
}
