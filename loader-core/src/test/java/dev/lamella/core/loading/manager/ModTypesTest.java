package dev.lamella.core.loading.manager;

import static dev.lamella.api.Problem.Code.*;
import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModManager;
import dev.lamella.api.ModType;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestJar;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ModTypesTest extends InAHome {
    /** Each note is a command that answers with its text, read from the snapshot at each call. */
    private static final String MANAGER = """
            @Deprecated(since = "1") @ModType("Note") public class Notes implements ModManager {
                public ModEntry load(ModContext note) throws Exception {
                    Entry.trace(note.name() + ":prepare");
                    Path file = note.codeDir().resolve(note.manifest().entry().get());
                    if (Files.readString(file).isEmpty()) throw new ModRefusal("an empty note");
                    return new ModEntry() {
                        public void onEnable(ModContext mod) { mod.commands().register(mod.name(), "A note", args -> Files.readString(file)); }
                        public void onDisable(ModContext mod) { Entry.trace(mod.name() + ":disable"); }
                    };
                }
            }""";

    private void addEngine() {
        home.add(mod("zengine")
                .with("passive", true)
                .type("Notes", MANAGER)
                .module("provides dev.lamella.api.ModManager with m.zengine.Notes;"));
    }

    private void addNote(String name, String text) {
        home.write(
                "mods/" + name + "/manifest.json",
                "{\"name\": \"" + name + "\", \"type\": \"NOTE\", \"entry\": \"text/note.txt\"}");
        home.write("mods/" + name + "/text/note.txt", text);
    }

    @Test
    void aModOfACustomTypeIsBoundToTheModOfItsManager() {
        addNote("memo", "one");
        checked("memo").isRefused(UNKNOWN_TYPE);
        addEngine();
        assertThat(builder().check().order()).containsExactly("zengine", "memo");
        assertThat(home.trace()).isEmpty();
        start();
        assertThat(lamella.runtime().modTypes()).containsExactly("native", "note", "preload-native");
        assertThat(lamella.mods().find("memo").orElseThrow().layer().parents())
                .contains(lamella.mods().find("zengine").orElseThrow().layer());
        refused("unload zengine", IN_USE).mentioning("zengine is in use by memo.");
        run("unload zengine --cascade");
        assertThat(lamella.runtime().modTypes()).containsExactly("native", "preload-native");
        run("load memo");
        assertThat(run("memo")).isEqualTo("one");
    }

    @Test
    void aScriptWithoutItsEngineIsToldWhereToGetIt() {
        home.declare("a", "\"type\": \"js\"");
        checked("a").isRefused(UNKNOWN_TYPE).mentioning("js-engine", "distribution");
    }

    @ModType("offered")
    record Offering(ClassLoader offered) implements ModManager {
        @Override
        public Optional<ClassLoader> libraries() {
            return Optional.of(offered);
        }

        @Override
        public ModEntry load(ModContext mod) {
            return new ModEntry() {};
        }
    }

    @Test
    void aManagersLibrariesLieBehindTheModsOwnPackages() throws Exception {
        Path libraries = new TestJar()
                .source("other.Tool", "public class Tool {}")
                .source("both.Old", "public class Old {}")
                .resource("other/notes.txt", "")
                .resource("META-INF/services/both.Old", "other.Tool")
                .writeTo(home.file("libraries.jar"));
        home.declare("a", "\"type\": \"offered\"");
        new TestJar().source("both.New", "public class New {}").writeTo(home.file("mods/a/lib/both.jar"));
        try (var offered = new URLClassLoader(new URL[] {libraries.toUri().toURL()}, null)) {
            lamella = builder().manager(new Offering(offered)).start();
            ClassLoader mod = lamella.mods().find("a").orElseThrow().classLoader();
            assertThat(mod.loadClass("other.Tool").getClassLoader()).isSameAs(offered);
            assertThat(mod.getResource("other/notes.txt")).isNotNull();
            assertThatThrownBy(() -> mod.loadClass("both.Old")).isInstanceOf(ClassNotFoundException.class);
            assertThat(mod.getResource("META-INF/services/both.Old")).isNull();
        }
    }

    @Test
    void theCodeDirIsACopyWithoutTheUsersFolders() {
        addEngine();
        addNote("memo", "one");
        home.write("mods/memo/data/save", "");
        start();
        addNote("memo", "two");
        Path codeDir = ((ModContext) lamella.mods().find("memo").orElseThrow()).codeDir();
        assertThat(run("memo")).isEqualTo("one");
        assertThat(codeDir.resolve("data")).doesNotExist();
        run("unload memo");
        assertThat(codeDir).doesNotExist();
    }

    @Test
    void aReloadPreparesBeforeAnythingStopsUnlessTheManagerIsReplaced() {
        addEngine();
        addNote("memo", "one");
        start();
        addNote("memo", "");
        home.trace();
        refused("reload memo", REFUSED).mentioning("an empty note");
        assertThat(home.trace()).containsExactly("memo:prepare");

        WeakReference<ClassLoader> engine = loaderOf("zengine");
        run("reload zengine");
        assertThat(home.trace()).containsSubsequence("memo:disable", "zengine:unload", "zengine:load", "memo:prepare");
        assertThat(run("memo")).isEqualTo("one");
        awaitCollected(engine);

        home.add(mod("zengine"));
        refused("reload zengine", UNKNOWN_TYPE).mentioning("type \"note\" in mods/memo");
    }

    @Test
    void aJarModMayBeOfACustomType() {
        addEngine();
        new TestJar()
                .resource("manifest.json", "{\"name\": \"memo\", \"type\": \"note\", \"entry\": \"a.txt\"}")
                .resource("a.txt", "packed")
                .writeTo(home.file("mods/memo.jar"));
        start();
        assertThat(run("memo")).isEqualTo("packed");
    }

    @Test
    void aManagerMustNameItsType() {
        home.add(mod("engine")
                .type("Notes", MANAGER.replace("@ModType(\"Note\")", ""))
                .module("provides dev.lamella.api.ModManager with m.engine.Notes;"));
        checked("engine").isRefused(BAD_MODULE).mentioning("m.engine.Notes", "@ModType");
    }
}
