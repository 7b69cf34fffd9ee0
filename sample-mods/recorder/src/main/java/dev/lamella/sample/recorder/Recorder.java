package dev.lamella.sample.recorder;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModEvent;
import dev.lamella.api.StartupComplete;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;

/** Keeps the latest lifecycle events. Only a preload mod is there early enough to hear the first. */
public final class Recorder implements ModEntry {
    private static final int KEPT = 200;

    /** Text, not events: what a long-lived mod keeps of another should not hold on to its objects. */
    private final Deque<String> lines = new ArrayDeque<>();

    public Recorder() {}

    @Override
    public void onEnable(ModContext mod) {
        mod.events()
                .on(
                        ModEvent.class,
                        event -> add(
                                event.mod().name() + " " + event.step().name().toLowerCase(Locale.ROOT)));
        mod.events().on(StartupComplete.class, event -> add("start-up complete"));
        mod.commands().register("recent", "Shows what last happened to the mods", args -> text());
    }

    private synchronized void add(String line) {
        if (lines.size() == KEPT) {
            lines.removeFirst();
        }
        lines.addLast("%tT %s".formatted(System.currentTimeMillis(), line));
    }

    private synchronized String text() {
        return String.join("\n", lines);
    }
}
