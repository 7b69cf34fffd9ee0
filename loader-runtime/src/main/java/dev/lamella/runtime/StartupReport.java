package dev.lamella.runtime;

import dev.lamella.api.Manifest;
import dev.lamella.api.Mod;
import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Mods;
import dev.lamella.core.Lamella;
import dev.lamella.runtime.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;

/** Tells how a start is going if it takes long, and how it went. */
final class StartupReport {
    private static final int PROGRESS_SECONDS = 2;
    private static final int MAX_NAMES = 20;

    private final Logger logger;
    private final long began = System.nanoTime();
    private final CountDownLatch finished = new CountDownLatch(1);

    StartupReport(Logger logger) {
        this.logger = logger;
    }

    /** Logs a line every few seconds, until {@link #finish}. */
    void showProgress(Mods mods) {
        try {
            while (!finished.await(PROGRESS_SECONDS, TimeUnit.SECONDS)) {
                List<Mod> loaded = mods.all();
                long enabled = loaded.stream()
                        .filter(mod -> mod.state() == ModState.ENABLED)
                        .count();
                logger.info("Still starting after {}: {} loaded, {} enabled", elapsed(), loaded.size(), enabled);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Logs what runs, what does not, and why. Each problem has been logged in full before. */
    void finish(Mods mods) {
        finished.countDown();
        List<ModStatus> statuses = mods.statuses();
        var running = new ArrayList<String>();
        var failed = new ArrayList<String>();
        var idle = new ArrayList<String>();
        for (ModStatus status : statuses) {
            if (status.state() == ModState.ENABLED) {
                running.add(status.name());
            } else if (status.problem().isPresent()) {
                failed.add(status.name() + " (" + status.problem().get().code() + ")");
            } else {
                boolean passive = status.manifest().map(Manifest::passive).orElse(false);
                idle.add(status.name() + (passive ? " (passive)" : " (turned off)"));
            }
        }
        logger.info(
                "Lamella {} started in {} with {} of {} enabled{}",
                Lamella.version(),
                elapsed(),
                running.size(),
                Text.count(statuses.size(), "mod"),
                running.isEmpty() ? "" : ": " + some(running));
        if (!idle.isEmpty()) {
            logger.info("Idle: {}", some(idle));
        }
        if (!failed.isEmpty()) {
            logger.warn("Not running: {}. `show MOD` tells why.", some(failed));
        }
    }

    private String elapsed() {
        long millis = (System.nanoTime() - began) / 1_000_000;
        return millis < 1000 ? millis + " ms" : millis / 1000 + "." + millis / 100 % 10 + " s";
    }

    private static String some(List<String> names) {
        return names.size() <= MAX_NAMES
                ? String.join(", ", names)
                : String.join(", ", names.subList(0, MAX_NAMES)) + " and " + (names.size() - MAX_NAMES) + " more";
    }
}
