package dev.lamella.core.facility.jvm;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Clears a cache of Java 17. For each number of parameters, the cache remembers the last types for which a method
 * handle was given a {@code catch} or a {@code finally}, as dynamic languages do, and those of the identity. Creating
 * such a handle for the JDK's own types replaces the cached types.
 */
public final class MethodHandleCache {
    /** The JDK's methods and constructors whose results are passed to {@code made}. */
    static final String OBSERVED = "java.lang.invoke.MethodHandles catchException tryFinally identity";

    private final Set<Integer> counts = ConcurrentHashMap.newKeySet();

    private MethodHandleCache() {}

    public static void made(Object handle, Lookup caller) {
        if (Runtime.version().feature() == 17) {
            ModEffects.of(caller)
                    .part(MethodHandleCache.class, unused -> new MethodHandleCache())
                    .counts
                    .add(((MethodHandle) handle).type().parameterCount());
        }
    }

    public void evict() {
        var unusedIdentity =
                MethodHandles.identity(Object.class).asType(MethodType.methodType(String.class, String.class));
        MethodHandle handler = MethodHandles.empty(MethodType.methodType(void.class, Throwable.class));
        for (int count : counts) {
            MethodHandle target =
                    MethodHandles.empty(MethodType.methodType(void.class, Collections.nCopies(count, String.class)));
            var unused = MethodHandles.catchException(target, Throwable.class, handler);
        }
    }
}
