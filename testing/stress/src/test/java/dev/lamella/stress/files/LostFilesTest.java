package dev.lamella.stress.files;

import dev.lamella.stress.files.Step.Verb;
import dev.lamella.stress.files.Write.When;
import java.io.IOException;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Plays the plainest ways to lose a file, so that the build does not depend on a seed to meet them. */
class LostFilesTest {
    private static final Mod SHOP = new Mod("shop", Tree.MODS + "/shop");
    private static final Step ADD_DATABASE = new Step.Add(SHOP.path("players.db"), Node.file("all players"));

    @Test
    void aFailedUpdateKeepsTheDatabaseAndTheOldLibraries() throws IOException {
        play(
                install(release(1, "lib/a.jar")),
                ADD_DATABASE,
                failingInstall(
                        release(2),
                        new Write(SHOP, true, "players.db", When.IF_ABSENT),
                        new Write(SHOP, true, "lib/native.so", When.ALWAYS)));
    }

    @Test
    void twoUpdatesKeepTheFilesBesideTheJar() throws IOException {
        play(install(release(1)), ADD_DATABASE, install(release(2)), install(release(3)));
    }

    @Test
    void removeKeepsTheProjectBehindALink() throws IOException {
        play(
                new Step.CopyIn(release(1, "readme.txt")),
                new Step.Link(SHOP.folder(), SHOP.folder(), 1),
                new Step.Command(Verb.REMOVE, List.of(SHOP), List.of(), true, List.of(), List.of()));
    }

    @Test
    void aFailedFirstInstallKeepsWhatTheModWrote() throws IOException {
        play(failingInstall(release(1), new Write(SHOP, true, "config/config.json", When.IF_ABSENT)));
    }

    private static Release release(int number, String... paths) {
        NavigableMap<String, Node> extras = new TreeMap<>();
        List.of(paths).forEach(path -> extras.put(path, HistoryGenerator.content(path, "version " + number)));
        return new Release(SHOP, number, Release.Form.ZIP, extras);
    }

    private static Step install(Release release) {
        return new Step.Command(Verb.INSTALL, List.of(SHOP), List.of(release), true, List.of(), List.of());
    }

    private static Step failingInstall(Release release, Write... writes) {
        return new Step.Command(Verb.INSTALL, List.of(SHOP), List.of(release), true, List.of(writes), List.of(SHOP));
    }

    private static void play(Step... steps) throws IOException {
        var report = new Report();
        try (var sandbox = new Sandbox()) {
            var trial = new Trial(new History(0, "", List.of(steps)), sandbox, report);
            if (trial.play()) {
                trial.disturb();
            }
        }
        report.assertNoFailure();
    }
}
