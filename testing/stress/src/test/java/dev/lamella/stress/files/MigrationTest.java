package dev.lamella.stress.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModState;
import dev.lamella.core.Lamella;
import dev.lamella.stress.Puppets;
import dev.lamella.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** After a failure, a full disk or a kill at any file operation of a migration, code and data are both old or both new, and nothing is lost. */
class MigrationTest {
    private static final String DATA = Tree.MODS + "/shop/data";
    private static final String WORLD = Tree.HOME + "/worlds/earth/ll_data/shop";
    private static final Map<String, String> OLD =
            Map.of(DATA + "/db", "old db", DATA + "/logs/day", "old day", WORLD + "/map", "old map");
    private static final Map<String, String> NEW =
            Map.of(DATA + "/db", "new db", DATA + "/index/all", "new index", WORLD + "/map", "new map");

    private final Set<String> written = ConcurrentHashMap.newKeySet();
    private final Map<Tree, String> startedVersions = new ConcurrentHashMap<>();
    private Path root;
    private Path mount;
    private Path update;

    @ParameterizedTest
    @CsvSource({"false, false", "true, false", "true, true"})
    void codeAndDataAreBothOldOrBothNew(boolean newCodeFails, boolean dataIsAMount, @TempDir Path work)
            throws IOException {
        root = Files.createDirectory(work.resolve("disk")).toRealPath();
        mount = dataIsAMount ? root.resolve(DATA) : null;
        update = work.resolve("update");
        writeMod(update, 2);
        writeMod(root.resolve(Tree.MODS + "/shop"), 1);
        OLD.forEach((path, text) -> TestFiles.write(root.resolve(path), text));
        Tree before = Tree.read(root);

        List<Operation> operations = new ArrayList<>();
        Map<Tree, Set<String>> kills = new LinkedHashMap<>();
        install(before, newCodeFails, operation -> {
            operations.add(operation);
            kills.putIfAbsent(Tree.read(root), Set.copyOf(written));
        });
        assertThat(check(Tree.read(root), written, "no fault")).isEqualTo(newCodeFails ? "1.0.0" : "2.0.0");
        assertThat(kills).hasSizeGreaterThan(20);
        kills.forEach((tree, byThen) ->
                check(tree, byThen, "a kill with " + tree.nodes().keySet()));
        for (int i = 0; i < operations.size(); i++) {
            for (boolean full : operations.get(i).needsSpace() ? List.of(false, true) : List.of(false)) {
                var fault = new FailingOperation(i + 1, full);
                install(before, newCodeFails, fault);
                check(Tree.read(root), written, fault.toString());
            }
        }
    }

    private static void writeMod(Path folder, int version) {
        TestFiles.write(folder.resolve("mod.jar"), Puppets.jar("shop"));
        TestFiles.write(
                folder.resolve("manifest.json"),
                "{\"name\": \"shop\", \"entry\": \"mod.jar\", \"version\": \"%d.0.0\", \"dataVersion\": %d}"
                        .formatted(version, version - 1));
    }

    private void install(Tree before, boolean fails, Faults faults) {
        before.writeTo(root);
        written.clear();
        var provider = new FaultyProvider(root, mount);
        ModEntry code = new ModEntry() {
            @Override
            public void onEnable(ModContext mod) {
                if (mod.manifest().dataVersion() == 1) {
                    TestFiles.delete(root.resolve(DATA + "/logs"));
                    NEW.forEach((path, text) -> TestFiles.write(root.resolve(path), text));
                    written.addAll(NEW.values());
                    if (fails) {
                        throw new IllegalStateException("The migration fails");
                    }
                }
            }
        };
        try (Lamella lamella = Puppets.start(provider.wrap(root.resolve(Tree.HOME)), mod -> code)) {
            provider.inject(faults);
            lamella.console("install " + update);
            provider.inject(Faults.NONE);
            String running = versionOf(lamella);
            if (!running.isEmpty()) {
                assertThat(dataIn(Tree.read(root)))
                        .as("the data under %s, after %s", running, faults)
                        .isEqualTo(expectedFor(running));
            }
        }
    }

    /** Starts the home, and returns the version that runs. */
    private String check(Tree tree, Set<String> byNewCode, String fault) {
        Set<String> texts = Set.copyOf(byNewCode);
        return startedVersions.computeIfAbsent(tree, unused -> {
            tree.writeTo(root);
            Path home = new FaultyProvider(root, mount).wrap(root.resolve(Tree.HOME));
            try (Lamella lamella = Puppets.start(home, mod -> new ModEntry() {})) {
                Tree after = Tree.read(root);
                String running = versionOf(lamella);
                assertThat(running).as("the version after %s", fault).isNotEmpty();
                assertThat(dataIn(after)).as("the data after %s", fault).isEqualTo(expectedFor(running));
                assertThat(after.nodes().values().stream().map(Node::content))
                        .as("what is left after %s", fault)
                        .containsAll(OLD.values())
                        .containsAll(texts);
                return running;
            }
        });
    }

    private static Map<String, String> expectedFor(String version) {
        return version.equals("1.0.0") ? OLD : NEW;
    }

    private static String versionOf(Lamella lamella) {
        return lamella.mods()
                .find("shop")
                .filter(mod -> mod.state() == ModState.ENABLED)
                .map(mod -> mod.manifest().version().orElseThrow().toString())
                .orElse("");
    }

    private static Map<String, String> dataIn(Tree tree) {
        Map<String, String> files = new TreeMap<>();
        for (String folder : List.of(DATA, WORLD)) {
            tree.under(folder).forEach((path, node) -> {
                if (node.isFile()) {
                    files.put(path, node.content());
                }
            });
        }
        return files;
    }
}
