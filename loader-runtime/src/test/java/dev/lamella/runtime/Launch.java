package dev.lamella.runtime;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A process to start, usually of the built distribution. */
final class Launch {
    static final Path DISTRIBUTION = Path.of("target/lamella").toAbsolutePath();
    static final Path LIB = DISTRIBUTION.resolve("lib");
    static final String JAVA_HOME = System.getProperty("java.home");
    static final String JAVA = JAVA_HOME + "/bin/java";

    private final List<String> command = new ArrayList<>();
    private final Map<String, String> environment = new HashMap<>(Map.of("LC_ALL", "C.UTF-8", "JAVA_HOME", JAVA_HOME));
    private final Path work;
    private final List<Running> started;
    private Path folder;

    Launch(Path work, List<Running> started, Object... command) {
        this.work = work;
        this.folder = work;
        this.started = started;
        environment.put("XDG_CACHE_HOME", work.resolve("cache").toString());
        with(command);
    }

    Launch with(Object... arguments) {
        Arrays.stream(arguments).map(Object::toString).forEach(command::add);
        return this;
    }

    /** Adds an option for the JVM, to a command that starts with {@code java}. */
    Launch jvm(String option) {
        command.add(1, option);
        return this;
    }

    Launch env(String name, String value) {
        environment.put(name, value);
        return this;
    }

    Launch in(Path folder) {
        this.folder = folder;
        return this;
    }

    /** Runs the command from a line of shell, in which it is {@code "$@"}. */
    Launch through(String shell) {
        command.addAll(0, List.of("sh", "-c", shell, "sh"));
        return this;
    }

    /** Runs the command on a terminal of its own, whose screen is then the standard output. */
    Launch onTerminal() {
        String line = command.stream().map(word -> "'" + word + "'").collect(Collectors.joining(" "));
        command.clear();
        // A process inherits an ignored SIGINT, as from a build that was started in the background, and the JVM then
        // leaves it ignored.
        return with("script", "-qefc", "stty cols 200 rows 50; exec env --default-signal=INT " + line, "/dev/null")
                .env("TERM", "xterm")
                .env("SHELL", "/bin/sh");
    }

    Running start() {
        var builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().keySet().removeAll(Set.of("NO_COLOR", "JAVA_OPTS", "JAVA_TOOL_OPTIONS"));
        builder.environment().putAll(environment);
        var running = new Running(builder, work.resolve("stderr-" + started.size() + ".txt"));
        started.add(running);
        return running;
    }

    /** Starts a JSON console, and returns once it has answered. */
    Running ready() {
        Running running = start();
        running.ok("list");
        return running;
    }

    /** Runs to the end, with no input. */
    Running.Ended finish() {
        return start().closeInput().end();
    }
}
