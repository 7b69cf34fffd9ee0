package dev.lamella.spring;

import dev.lamella.api.Mod;
import dev.lamella.api.Mods;
import dev.lamella.api.Registration;
import dev.lamella.api.ServiceUnavailableException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;

/** The contexts of the mods that have started, for the parts of the application that describe them. */
final class RunningContexts implements ContextFeature {
    /** By the class loader, since two versions of a mod may overlap. */
    private final Map<ClassLoader, ModApplicationContext> contexts = new ConcurrentHashMap<>();

    private final AtomicLong changes = new AtomicLong();
    private final Supplier<Mods> mods;

    RunningContexts(Supplier<Mods> mods) {
        this.mods = mods;
    }

    @Override
    public void started(ModApplicationContext context) {
        ClassLoader loader = context.mod.classLoader();
        contexts.put(loader, context);
        context.mod.own(() -> {
            contexts.remove(loader);
            changes.incrementAndGet();
        });
    }

    @Override
    public void ready(ModApplicationContext context) {
        changes.incrementAndGet();
    }

    /** A number that grows whenever a mod's context comes or goes. */
    long changes() {
        return changes.get();
    }

    /** Asks the context of each mod that serves requests now. */
    <T> List<T> collect(Function<ModApplicationContext, Collection<? extends T>> question) {
        List<T> answers = new ArrayList<>();
        for (Mod mod : mods.get().all()) {
            if (mod.manifest().type().equals(SpringManager.TYPE)) {
                ask(mod.name(), question).ifPresent(answers::addAll);
            }
        }
        return answers;
    }

    /** Asks one mod's context, as a call that waits out an update. The result is empty if the mod is not enabled. */
    <T> Optional<T> ask(String mod, Function<ModApplicationContext, T> question) {
        Registration call;
        try {
            call = mods.get().enter(mod);
        } catch (ServiceUnavailableException disabled) {
            return Optional.empty();
        }
        try (call) {
            return Optional.ofNullable(contexts.get(Thread.currentThread().getContextClassLoader()))
                    .map(question);
        }
    }
}
