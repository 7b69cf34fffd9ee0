package dev.lamella.core.lifecycle.operation;

import dev.lamella.core.lifecycle.state.LoadedMod;
import dev.lamella.core.loading.layer.ModClassLoader;
import dev.lamella.core.loading.layer.ModLayer;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Log;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;

/**
 * Loads the classes that the mods needed in their last start, on other cores, while earlier mods are starting or waiting. The record is only
 * a list of names, so one that is outdated or damaged costs time and nothing else.
 *
 * <p>This is tuning: without it, the benchmark's real home starts some 8% later. Unlike an update, it links no class, since a start has no time to spare for
 * linking those that the mod only loads.
 */
final class LoadAhead implements Runnable {
    private static final int MOST_THREADS = 4;

    /** A mod with fewer classes gains less than its record costs. */
    private static final int WORTH_RECORDING = 20;

    private record Work(ModLayer layer, String classes) {}

    /** Each line has the name of a mod and those of its classes, with spaces between them. */
    private final Path file;

    private final RuntimeThreads threads;
    private final Map<String, String> recorded = new HashMap<>();
    private final Deque<Work> work = new ConcurrentLinkedDeque<>();
    private volatile boolean ended;

    LoadAhead(Home home, RuntimeThreads threads) {
        this.file = home.runtimeDir().resolve("start-classes");
        this.threads = threads;
        try {
            for (String line : Files.isRegularFile(file) ? Files.readAllLines(file) : List.<String>of()) {
                int space = line.indexOf(' ');
                recorded.put(line.substring(0, Math.max(space, 0)), line.substring(space + 1));
            }
        } catch (IOException e) {
            Log.CORE.debug("No classes are loaded ahead: {}", ErrorText.reason(e));
        }
    }

    /** Begins with the last of these mods, since the first ones are loading their classes themselves. */
    void begin(Collection<LoadedMod> aboutToStart) {
        for (LoadedMod mod : aboutToStart) {
            String classes = recorded.get(mod.name());
            if (classes != null) {
                work.push(new Work(mod.linked().layer(), classes));
            }
        }
        // Even a single core is idle while a mod waits for a server.
        int spareCores = Math.min(Math.max(1, Runtime.getRuntime().availableProcessors() - 1), MOST_THREADS);
        for (int i = Math.min(spareCores, work.size()); i > 0; i--) {
            threads.factory("load-ahead").newThread(this).start();
        }
    }

    @Override
    public void run() {
        for (Work next; (next = work.poll()) != null; ) {
            for (String name : next.classes().split(" ", -1)) {
                if (!ended) {
                    next.layer().visibleClass(name);
                }
            }
        }
    }

    /** Stops the threads, and records what the mods have loaded for the next start. */
    void end(Collection<LoadedMod> started) {
        ended = true;
        work.clear();
        Map<String, String> loaded = new HashMap<>();
        List<String> lines = new ArrayList<>();
        for (LoadedMod mod : started) {
            ModClassLoader loader = mod.linked().layer().loader();
            if (loader.classCount() >= WORTH_RECORDING) {
                List<String> names = new ArrayList<>();
                for (Class<?> type : loader.definedClasses()) {
                    names.add(type.getName());
                }
                loaded.put(mod.name(), String.join(" ", names));
                lines.add(mod.name() + " " + loaded.get(mod.name()));
            }
        }
        if (!loaded.equals(recorded)) {
            threads.execute(() -> write(String.join("\n", lines)));
        }
    }

    private void write(String text) {
        try {
            FileTrees.writeWhole(file, text);
        } catch (IOException e) {
            Log.CORE.debug("The next start loads no classes ahead: {}", ErrorText.reason(e));
        }
    }
}
