package dev.lamella.core.lifecycle.unload;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Proxy;
import java.lang.runtime.ObjectMethods;
import java.util.Map;

/**
 * Clears the JDK's cache of record methods. The JDK remembers the last types for which it made a record's
 * {@code toString}, {@code hashCode} or {@code equals}, and so holds their loader. Making all three for a type of ours
 * replaces the cached types.
 */
final class RecordCache {
    /**
     * Java 25 caches the types of other class loaders separately from its own, so our type must also come from another
     * loader.
     */
    private static final Class<?> HARMLESS = Proxy.newProxyInstance(
                    new ClassLoader(null) {}, new Class<?>[0], (proxy, method, args) -> null)
            .getClass();

    private RecordCache() {}

    static void evict() {
        Map<String, MethodType> methods = Map.of(
                "toString", MethodType.methodType(String.class, HARMLESS),
                "hashCode", MethodType.methodType(int.class, HARMLESS),
                "equals", MethodType.methodType(boolean.class, HARMLESS, Object.class));
        MethodHandle getter = MethodHandles.empty(MethodType.methodType(HARMLESS, HARMLESS));
        try {
            for (Map.Entry<String, MethodType> method : methods.entrySet()) {
                ObjectMethods.bootstrap(
                        MethodHandles.lookup(), method.getKey(), method.getValue(), HARMLESS, "component", getter);
            }
        } catch (Throwable e) {
            throw new IllegalStateException("The JDK cannot make the methods of a record", e);
        }
    }
}
