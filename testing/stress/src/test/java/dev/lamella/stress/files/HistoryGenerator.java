package dev.lamella.stress.files;

import dev.lamella.stress.files.Step.Verb;
import dev.lamella.stress.files.Write.When;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Makes up the history of a seed. All draw on a few paths, so that packages, users and mods often meet at one. */
final class HistoryGenerator {
    private static final String DOCS_FILE = "docs";
    private static final String IN_DOCS_FOLDER = "docs/guide.txt";
    private static final List<String> TEXTS =
            List.of("readme.txt", "lang/en.txt", "web/css/site.css", DOCS_FILE, IN_DOCS_FOLDER);
    private static final List<String> OTHERS =
            List.of("lib/a.jar", "lib/b.jar", "config/config.json", "data/start.txt");
    private static final List<String> USERS = List.of(
            "players.db",
            "players.db",
            "data/scores.txt",
            "lang/fr.txt",
            "lib/driver.jar",
            "docs/notes.txt",
            "config/config.json");

    private final SplittableRandom random;
    private final List<Step> steps = new ArrayList<>();
    private final List<Mod> mods = new ArrayList<>();
    private final Map<Mod, Release> latest = new HashMap<>();
    private Model model = Model.empty();
    private boolean lastIsRefused;
    private int numbers;

    private HistoryGenerator(SplittableRandom random) {
        this.random = random;
    }

    static History generate(int seed) {
        var random = new SplittableRandom(seed);
        while (true) {
            var generator = new HistoryGenerator(random);
            History history = generator.history(seed);
            // A refusal has few operations to disturb, so only some seeds may end in one.
            if (!generator.lastIsRefused || seed % 5 == 0) {
                return history;
            }
        }
    }

    private History history(int seed) {
        addMod("shop", "Shop");
        if (chance(35)) {
            addMod("bank", "BANK");
        }
        // Any four seeds in a row end in each command, so that even the short form disturbs them all.
        Verb last =
                List.of(Verb.INSTALL, Verb.INSTALL, Verb.ROLLBACK, Verb.REMOVE).get(Math.floorMod(seed, 4));
        // Some have so many updates that they pass the limit of earlier versions.
        for (int left = chance(12) ? 5 : 0; left > 0; left--) {
            addCommand(Verb.INSTALL, mods, true);
        }
        for (int left = random.nextInt(4); left > 0; left--) {
            List<Mod> targets = targets();
            int versions = versions(targets);
            Verb verb = chance(versions > 1 ? 40 : 3)
                    ? Verb.ROLLBACK
                    : chance(versions > 0 ? 25 : 3) ? Verb.REMOVE : Verb.INSTALL;
            addCommand(verb, targets, false);
        }
        List<Mod> targets = targets();
        for (int left = (last == Verb.ROLLBACK ? 2 : chance(80) ? 1 : 0) - versions(targets); left > 0; left--) {
            addCommand(Verb.INSTALL, targets, false);
        }
        addCommand(last, targets, false);
        return new History(
                seed, chance(70) ? "" : chance(40) ? Tree.MODS : pick(mods).folder(), steps);
    }

    private void addMod(String name, String otherCase) {
        boolean byHand = chance(40);
        boolean inOtherCase = byHand && chance(35);
        var mod = new Mod(name, Tree.MODS + "/" + (inOtherCase ? otherCase : name));
        mods.add(mod);
        if (byHand) {
            latest.put(mod, release(mod, inOtherCase ? Release.Form.FOLDER : form()));
            var copyIn = new Step.CopyIn(latest.get(mod));
            steps.add(copyIn);
            model = model.after(copyIn);
        }
        if (inOtherCase) {
            // With a user's file in it the folder never goes, so its name is certain.
            add(new Step.Add(mod.path("data/scores.txt"), content("data/scores.txt", "the user")));
        }
    }

    private List<Mod> targets() {
        return chance(50) ? mods : List.of(pick(mods));
    }

    private int versions(List<Mod> targets) {
        return targets.stream()
                .mapToInt(mod -> model.versions().getOrDefault(mod, List.of()).size())
                .min()
                .orElseThrow();
    }

    /** Adds a command, after some changes by the user. A quiet one has few of those, and seldom fails. */
    private void addCommand(Verb verb, List<Mod> targets, boolean quiet) {
        boolean running = chance(65);
        List<Release> releases = new ArrayList<>();
        List<Write> writes = new ArrayList<>();
        List<Mod> failing = new ArrayList<>();
        for (Mod mod : targets) {
            Release next = wasInstalled(latest.get(mod)) && chance(10) ? latest.get(mod) : release(mod, form());
            for (int left = random.nextInt(model.versions().containsKey(mod) && !quiet ? 6 : 2); left > 0; left--) {
                add(fileChange(mod, next));
            }
            if (running) {
                writes.addAll(writes(mod, next));
            }
            if (running && verb != Verb.REMOVE && chance(quiet ? 5 : 25)) {
                failing.add(mod);
            }
            if (verb == Verb.INSTALL) {
                releases.add(next);
            }
        }
        var command = new Step.Command(verb, targets, releases, running, writes, failing);
        steps.add(command);
        Rules.Prediction prediction = Rules.predict(model, command);
        lastIsRefused = !prediction.refusals().isEmpty();
        if (!lastIsRefused && failing.isEmpty()) {
            releases.forEach(release -> latest.put(release.mod(), release));
            model = prediction.after();
        }
    }

    private void add(Step.FileChange change) {
        Model changed = model.after(change);
        if (!changed.equals(model)) {
            steps.add(change);
            model = changed;
        }
    }

    private boolean wasInstalled(Release release) {
        return release != null && !steps.contains(new Step.CopyIn(release));
    }

    private Release.Form form() {
        return chance(25) ? Release.Form.JAR : chance(50) ? Release.Form.ZIP : Release.Form.FOLDER;
    }

    private Release release(Mod mod, Release.Form form) {
        int number = ++numbers;
        Map<String, Node> before = latest.containsKey(mod) ? latest.get(mod).extras() : Map.of();
        NavigableMap<String, Node> extras = new TreeMap<>();
        for (String path : Stream.concat(TEXTS.stream(), OTHERS.stream()).toList()) {
            if (chance(55)) {
                extras.put(
                        path,
                        before.containsKey(path) && chance(50) ? before.get(path) : content(path, "version " + number));
            }
        }
        extras.remove(chance(50) ? DOCS_FILE : IN_DOCS_FOLDER);
        return new Release(mod, number, form, extras);
    }

    private Step.FileChange fileChange(Mod mod, Release next) {
        int number = ++numbers;
        Release current = latest.getOrDefault(mod, next);
        String shipped = pick(current.files().keySet().stream()
                .filter(path -> !path.equals(mod.path(Mod.ENTRY)))
                .toList());
        if (chance(30)) {
            return new Step.Edit(shipped, number);
        }
        if (chance(25) && !next.extras().isEmpty()) {
            String path = pick(List.copyOf(next.extras().keySet()));
            return new Step.Add(
                    mod.path(path), chance(30) ? next.extras().get(path) : content(path, "the user " + number));
        }
        if (chance(70)) {
            String path = pick(USERS);
            return new Step.Add(mod.path(path), content(path, "the user " + number));
        }
        if (chance(20) && mod.folder().endsWith(mod.name())) {
            return new Step.Link(mod.folder(), mod.path(Mod.MANIFEST), number);
        }
        String path =
                chance(45) ? shipped : mod.path(pick(List.of("data", "data", "config", "lang", "lib", "web/css")));
        return new Step.Link(path, path, number);
    }

    private List<Write> writes(Mod mod, Release next) {
        List<Write> all = List.of(
                new Write(mod, false, text(latest.getOrDefault(mod, next)), When.IF_PRESENT),
                new Write(mod, true, text(next), When.IF_PRESENT),
                new Write(mod, true, pick(List.of("cache.txt", "lib/native.so", "lang/made.txt")), When.ALWAYS),
                new Write(mod, true, "players.db", When.IF_ABSENT),
                new Write(mod, true, "config/config.json", When.IF_ABSENT));
        return all.stream().filter(write -> chance(40)).toList();
    }

    /** A path that is no jar, and that the package has if it has any. */
    private String text(Release release) {
        List<String> shipped =
                TEXTS.stream().filter(release.extras()::containsKey).toList();
        return pick(shipped.isEmpty() ? TEXTS : shipped);
    }

    /** A file that says who made it, and that is a jar if its name says so. */
    static Node content(String path, String author) {
        Node text = Node.file(path + " of " + author);
        return path.endsWith(".jar") ? Node.file("").zippedWith(Map.of("about.txt", text)) : text;
    }

    private boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
