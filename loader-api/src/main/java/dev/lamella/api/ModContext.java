package dev.lamella.api;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Gives a mod access to the runtime: commands, events, services, tasks, settings and the other mods.
 *
 * <p>Whatever a mod registers through its context is released for it. Its registrations (commands, listeners, tasks,
 * services and extenders) are active only while the mod is enabled. A registration made before the first enable lasts
 * until the mod is unloaded and is activated at each enable. A registration made later lasts until the mod is disabled.
 * During {@code onEnable} only the mod itself can use its registrations. Registering throws
 * {@link IllegalStateException} once the mod is disabled or unloaded, and in a callback that was abandoned after its
 * time-out.
 */
public interface ModContext extends Mod {
    /**
     * The mod of the calling class, which may be in the mod's entry jar or in its {@code lib/}.
     *
     * @throws IllegalStateException if no mod's code is calling
     */
    static ModContext current() {
        return CallingMod.find()
                .orElseThrow(() -> new IllegalStateException("ModContext.current() was called from outside any mod"));
    }

    /**
     * Registers a resource for the runtime to close; resources are closed newest first. A resource registered during or
     * after {@code onEnable} is closed after {@code onDisable}, and any other resource after {@code onUnload}. If a
     * callback fails, the resources that it registered are closed at once. What {@code close} throws is logged.
     *
     * @return the resource
     * @throws IllegalStateException if the mod has been unloaded or this callback abandoned; the resource is then
     *     closed
     */
    <T extends AutoCloseable> T own(T resource);

    /**
     * Adds one to the mod's {@link ModUsage#errors}. A manager or a framework calls this when it catches and logs a
     * failure of the mod's code.
     */
    void countError();

    /**
     * Counts a call that a framework has made into the mod by its own means, such as an HTTP request, so that a
     * probation can take the call into account. The runtime counts the calls of services, listeners, commands and tasks
     * itself.
     *
     * @param nanos how long the call has taken; 0 if that is not known
     * @param error what went wrong, if the call has failed through the mod's fault. Such a failure adds to
     *     {@link ModUsage#errors} too
     */
    void countCall(long nanos, @Nullable String error);

    /**
     * Keeps state across reloads. At a first load this method returns {@code initial}, and it returns the same object
     * for the rest of that load. After a reload it returns the data that the old object had after {@code onDisable},
     * converted to the class of {@code initial}. A new field keeps the value that it has in {@code initial}. An unload
     * or a shutdown drops the state.
     *
     * <p>The state must be data. That means the types that a setting can have, plain classes without their
     * {@code transient} fields, arrays, atomics, {@code java.time} and the JDK's usual collections, but not views of
     * them. Call this method in {@code onLoad} or {@code onEnable}, because there old data that does not fit makes the
     * reload fail.
     *
     * @throws IllegalArgumentException naming the key and the field, if a type is not data or old data does not fit
     */
    <T> T keep(String key, T initial);

    /**
     * Reads what an earlier load has kept under a key into a new object of another class, for a migration. The result
     * is empty at a first load. This method does not claim the key.
     *
     * @throws IllegalArgumentException naming the key and the field, if the data does not fit
     */
    <T> Optional<T> kept(String key, Class<T> shape);

    /**
     * Stops the old version now, in an update whose new version is starting beside it. Call it before you take
     * something that the old version has, such as a file lock. This method makes the mod's callers wait, and returns
     * when the old version has been unloaded. {@link #keep}, {@link #kept} and {@link Scheduler#jobs} call it
     * themselves. Outside such an update it does nothing.
     *
     * @throws ModRefusal if the update has failed instead, for example because the old version's state cannot be kept
     */
    void takeOver();

    /**
     * Keeps a resource open across updates, such as a {@code ServerSocket}, a channel or an {@code HttpServer}. This
     * method calls {@code open} at a first load, and returns that same object to every later version. The resource is
     * closed at an unload, and after an update whose new version has not asked for it. The JDK's sockets and pools that
     * {@code open} creates also stay open, and are closed with the resource.
     *
     * <p>The resource must not refer to any of the mod's objects, or this version stays in memory. A service's handle
     * is safe. If the resource's class belongs to another mod, an update of that mod closes the resource, and it is
     * opened again.
     *
     * @param open returns an {@link AutoCloseable} or an {@code HttpServer}. It runs with the system class loader as
     *     the context class loader
     * @throws IllegalArgumentException if the result is neither, or its class is this mod's own
     * @throws java.io.UncheckedIOException if {@code open} throws an {@code IOException}. Another checked exception
     *     arrives as the cause of an {@link IllegalStateException}
     */
    <T> T keepOpen(String key, Callable<T> open);

    /** The loaded mods, and the operations on them. */
    Mods mods();

    /** The console's commands. */
    Commands commands();

    /** The services of all enabled mods, and of the host. */
    Services services();

    /** The runtime's event bus. */
    Events events();

    /** This mod's tasks. */
    Scheduler scheduler();

    /** The runtime that this mod runs in. */
    ModRuntime runtime();

    /**
     * Reads {@code config/config.json} on top of the defaults, and creates that file if it is absent. Each call reads
     * the file again. Components may be primitives and their boxes, {@code String}, {@code BigDecimal},
     * {@code BigInteger}, enums, {@code Duration}, {@code Path}, {@code URI}, {@code UUID}, records, and {@code List},
     * {@code Set}, {@code Optional} and {@code Map<String, V>} of these.
     *
     * @throws IllegalArgumentException naming the file and the key, if the file is malformed or a value is wrong; or if
     *     the record has a component of another type, or is not the record that this mod used before
     * @throws java.io.UncheckedIOException if the file cannot be read
     */
    <T extends Record> Config<T> config(T defaults);

    /** Works like {@link #config(Record)}. It is meant for a manager whose mods have no Java records. */
    Config<DataRecord> config(DataType<DataRecord> type, DataRecord defaults);

    /**
     * This mod's translations, as they were when it loaded.
     *
     * @throws IllegalArgumentException naming the file and the place, if a language file in use is malformed
     */
    Lang lang();

    /**
     * This mod's translations for a locale, such as a {@link Sender}'s. If the locale lacks a text, the text from
     * {@link #lang()} is used. The same holds for all texts of a malformed file, and the malformed file is logged.
     */
    Lang lang(Locale locale);

    /**
     * Makes this mod a framework for its dependents: the extender receives the context of each dependent as the last
     * step of enabling that dependent. Call it in {@code onLoad} or {@code onEnable}.
     */
    Registration extend(Extender extender);

    /**
     * For a mod of a custom type, returns a private copy of its folder (or the content of its jar) as it was loaded,
     * without {@code config/} and {@code data/}. For a mod of a {@link ModFormat} whose archive has its entry inside,
     * it is that archive's content. The copy is deleted when the mod is unloaded.
     *
     * @throws IllegalStateException for a native mod or any other mod of a {@link ModFormat}. Such a mod reads its
     *     resources through its class loader
     */
    Path codeDir();

    /** Implemented by each mod's class loader, so that the mod can be found from a class or a context class loader. */
    interface Source {
        /** The mod whose classes this loader defines. */
        ModContext context();
    }
}
