package dev.lamella.core.lifecycle.operation;

import dev.lamella.api.ProbationEvent;
import dev.lamella.core.support.home.UnprovenInstalls.Effect;
import dev.lamella.core.support.home.UnprovenInstalls.Install;
import dev.lamella.core.support.text.Text;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The probation of one install. */
public final class Probation {
    final Install install;
    /** The mods that the install has started or restarted, by name. */
    final Map<String, WatchedMod> watched = new ConcurrentHashMap<>();

    volatile CompletableFuture<ProbationEvent> verdict;
    /** The time of {@link System#nanoTime} at which it may pass. */
    volatile long end;

    volatile @Nullable ProbationEvent outcome;

    Probation(Install install, CompletableFuture<ProbationEvent> verdict) {
        this.install = install;
        this.verdict = verdict;
    }

    /** Returns a future that completes once the probation, and any roll-back that it causes, has ended. */
    public CompletableFuture<ProbationEvent> verdict() {
        return verdict.copy();
    }

    /** The verdict, if there is one by now. */
    public Optional<ProbationEvent> outcome() {
        return Optional.ofNullable(outcome);
    }

    public long secondsLeft() {
        return Math.max(0, TimeUnit.NANOSECONDS.toSeconds(end - System.nanoTime()) + 1);
    }

    /** Whether it waits for one of its mods to be enabled. Only such a probation has an outcome before it has ended. */
    public boolean isPaused() {
        return outcome != null;
    }

    String title() {
        return Text.list(install.items().stream()
                .filter(item -> item.effect() != Effect.REMOVED)
                .map(item -> Text.title(item.mod(), item.version()))
                .toList());
    }

    boolean hasEarlierVersion() {
        return install.hasEarlierVersion();
    }

    boolean installsSameModAs(Probation other) {
        return !Collections.disjoint(install.mods(), other.install.mods());
    }

    boolean watchesSameModAs(Probation other) {
        return !Collections.disjoint(watched.keySet(), other.watched.keySet());
    }
}
