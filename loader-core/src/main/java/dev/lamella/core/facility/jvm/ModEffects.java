package dev.lamella.core.facility.jvm;

import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.loading.layer.ModClassLoader;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the code of one load of a mod has done to the JVM. Each class of hooks keeps its own part here. */
public final class ModEffects implements ModClassLoader.ClassAdapter {
    private final Redirector redirector;
    final ModClassLoader loader;
    final Scope scope;
    private final Map<Class<?>, Object> parts = new ConcurrentHashMap<>();
    private volatile @Nullable Long deadline;
    /** What one of its threads is opening just now. */
    volatile @Nullable OpenResource opening;

    boolean sharesChannel;

    ModEffects(Redirector redirector, ModClassLoader loader, Scope scope) {
        this.redirector = redirector;
        this.loader = loader;
        this.scope = scope;
    }

    /**
     * Returns the effects of the mod whose class has made a call. That is not always the mod on whose behalf the class
     * is running.
     */
    static ModEffects of(Lookup caller) {
        return Objects.requireNonNull(of(caller.lookupClass().getClassLoader()), "only a mod's classes are redirected");
    }

    public static @Nullable ModEffects of(@Nullable ClassLoader loader) {
        return loader instanceof ModClassLoader mod && mod.adapter() instanceof ModEffects effects ? effects : null;
    }

    @Override
    public byte[] adapt(byte[] classFile) {
        return redirector.rewrite(classFile, loader);
    }

    /** Notes the unload, with the time of {@link System#nanoTime} until which the mod's work may go on. */
    public void endWorkAt(long nanos) {
        deadline = nanos;
    }

    boolean isPastTimeOut() {
        Long known = deadline;
        return known != null && System.nanoTime() - known > 0;
    }

    /** Stops the old version, if this load is starting beside one. */
    void takeOver() {
        loader.context().takeOver();
    }

    boolean unloadsAtExit() {
        return redirector.unloadsAtExit();
    }

    Thread newExitHook(Runnable body) {
        return redirector.newExitHook(body);
    }

    Chore newChore(BooleanSupplier work) {
        return redirector.newChore(work);
    }

    <T> T part(Class<T> type, Function<ModEffects, T> maker) {
        Object known = parts.get(type);
        return type.cast(known != null ? known : parts.computeIfAbsent(type, unused -> maker.apply(this)));
    }

    /** Returns a part, if the mod's code has done something that created it. */
    public <T> Optional<T> part(Class<T> type) {
        return Optional.ofNullable(type.cast(parts.get(type)));
    }

    public ModClassLoader loader() {
        return loader;
    }

    public Scope scope() {
        return scope;
    }

    /** Whether an object's class is the mod's, or that of a loader which the mod has made. */
    boolean owns(@Nullable Object object) {
        return loader.owns(object);
    }
}
