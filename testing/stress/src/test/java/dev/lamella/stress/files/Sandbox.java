package dev.lamella.stress.files;

import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Reply;
import dev.lamella.core.Lamella;
import dev.lamella.stress.Puppets;
import dev.lamella.stress.TemporaryFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Runs the real Lamella in a temporary folder, each time from a given {@link Tree}. */
final class Sandbox implements AutoCloseable {
    /**
     * How a command or a start ended.
     *
     * @param reply {@code null} for a start
     * @param running each enabled mod's version; {@code null} in a stopped home
     */
    record Result(Reply reply, Map<String, String> running, Tree tree) {}

    private final TemporaryFolder folder = TemporaryFolder.create();
    private final Path root;
    private Path mount;

    Sandbox() throws IOException {
        root = Files.createDirectory(folder.path().resolve("disk")).toRealPath();
    }

    /** Makes a folder, or none for {@code null}, look like another file system from now on. */
    void mount(String path) {
        mount = path == null ? null : root.resolve(path);
    }

    SecondHome secondHome() {
        return new SecondHome(folder.path().resolve("second"), root.resolve(Tree.MODS));
    }

    Tree read() {
        return Tree.read(root);
    }

    /** The faults apply from the command's first operation until it returns. */
    Result run(Tree tree, Step.Command command, ModCode code, Faults faults) {
        tree.writeTo(root);
        var provider = new FaultyProvider(root, mount);
        Path home = provider.wrap(root.resolve(Tree.HOME));
        if (!command.running()) {
            provider.inject(faults);
            return new Result(Lamella.at(home).offline(words(command)), null, read());
        }
        try (Lamella lamella = Puppets.start(home, mod -> code)) {
            code.begin(command, running(lamella));
            provider.inject(faults);
            try {
                Reply reply = lamella.console(
                        words(command).stream().map(word -> '"' + word + '"').collect(Collectors.joining(" ")));
                return new Result(reply, running(lamella), read());
            } finally {
                provider.inject(Faults.NONE);
                code.end();
            }
        }
    }

    /** Starts a fresh runtime, on the plain file system unless there are faults or a mount. */
    Result start(Tree tree, Faults faults) {
        tree.writeTo(root);
        var provider = new FaultyProvider(root, mount);
        provider.inject(faults);
        Path home = root.resolve(Tree.HOME);
        boolean plain = mount == null && faults.equals(Faults.NONE);
        try (Lamella lamella = Puppets.start(plain ? home : provider.wrap(home), mod -> new ModCode())) {
            provider.inject(Faults.NONE);
            return new Result(null, running(lamella), read());
        }
    }

    private List<String> words(Step.Command command) {
        List<String> words = new ArrayList<>(List.of(command.word()));
        if (command.verb() == Step.Verb.INSTALL) {
            command.releases()
                    .forEach(release ->
                            words.add(release.writeInto(folder.path()).toString()));
        } else {
            command.mods().forEach(mod -> words.add(mod.name()));
        }
        return words;
    }

    private static Map<String, String> running(Lamella lamella) {
        Map<String, String> running = new TreeMap<>();
        for (ModStatus status : lamella.mods().statuses()) {
            if (status.state() == ModState.ENABLED) {
                running.put(
                        status.name(),
                        status.manifest().orElseThrow().version().orElseThrow().toString());
            }
        }
        return running;
    }

    @Override
    public void close() {
        folder.close();
    }
}
