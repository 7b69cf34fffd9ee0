package dev.lamella.engine.call;

import dev.lamella.api.ModContext;
import dev.lamella.engine.EngineException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Calls a game's code on the tick thread, and knows whose code is running. */
public final class Calls {
    private final Owner engine;
    private final Profiler profiler;
    private final Map<ClassLoader, Owner> mods = new ConcurrentHashMap<>();
    private volatile @Nullable Site current;

    /** Game code that gives a result. */
    public interface Work {
        @Nullable
        Object run() throws Throwable;
    }

    /** Game code that gives none. */
    public interface Action {
        void run() throws Throwable;
    }

    public Calls(Owner engine, Profiler profiler) {
        this.engine = engine;
        this.profiler = profiler;
    }

    /** Makes a mod the owner of the code that its loader defines, until it closes. */
    public void admit(Owner mod) {
        // A simulation's mods have no loaders of their own.
        if (mod.loader() instanceof ModContext.Source) {
            mods.put(mod.loader(), mod);
            mod.tie(() -> mods.remove(mod.loader(), mod));
        }
    }

    /**
     * The owner of a task or an object that came through {@code holder}: that, unless its class is another mod's. Any
     * thread may ask.
     *
     * @throws IllegalStateException if that other mod is not registered
     */
    public Owner ownerOf(Object code, Owner holder) {
        ClassLoader loader = code.getClass().getClassLoader();
        if (!(loader instanceof ModContext.Source source)
                || loader.equals(holder.loader())
                || loader.equals(engine.loader())) {
            return holder;
        }
        Owner mod = mods.get(loader);
        if (mod == null) {
            throw new IllegalStateException(source.context().name() + " is not registered with the engine. A mod is,"
                    + " from its onReady until its disable, if its manifest lists game-engine as a dependency.");
        }
        return mod;
    }

    /** The code that is running now, if any. Any thread may ask. */
    public @Nullable Site current() {
        return current;
    }

    public Owner currentOwner() {
        Site site = current;
        return site == null ? engine : site.owner();
    }

    /** Runs code and logs what it throws. Does nothing if its owner has stopped. */
    public void run(Site site, Action action) {
        if (site.owner().callable()) {
            try {
                call(site, () -> {
                    action.run();
                    return null;
                });
            } catch (Throwable e) {
                site.failed(e);
            }
        }
    }

    /** Runs code and passes on what it throws, or an {@link EngineException} if its owner has stopped. */
    public @Nullable Object call(Site site, Work work) throws Throwable {
        if (!site.owner().callable()) {
            throw new EngineException(site + " has stopped", null);
        }
        Thread thread = Thread.currentThread();
        ClassLoader outerLoader = thread.getContextClassLoader();
        Site outer = current;
        Profiler.Span span = profiler.begin();
        current = site;
        thread.setContextClassLoader(site.owner().loader());
        try {
            Object result = work.run();
            site.succeeded();
            return result;
        } finally {
            thread.setContextClassLoader(outerLoader);
            current = outer;
            if (span != null) {
                profiler.end(span, site);
            }
            if (outer == null) {
                // An interrupt that was meant for this code must not reach the next mod's.
                Thread.interrupted();
            }
        }
    }
}
