package dev.lamella.core.leak;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.runtime.ObjectMethods;
import java.util.Map;

/**
 * The JDK remembers the last component type for which it made a record's {@code toString}, {@code hashCode} or
 * {@code equals}, and so holds that type's loader. Making all three for a record of ours replaces it with String.
 */
final class RecordCache {
    private record Harmless(String text) {}

    private RecordCache() {}

    static void displace() {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        Map<String, MethodType> methods = Map.of(
                "toString", MethodType.methodType(String.class, Harmless.class),
                "hashCode", MethodType.methodType(int.class, Harmless.class),
                "equals", MethodType.methodType(boolean.class, Harmless.class, Object.class));
        try {
            MethodHandle getter = lookup.findVirtual(Harmless.class, "text", MethodType.methodType(String.class));
            for (Map.Entry<String, MethodType> method : methods.entrySet()) {
                ObjectMethods.bootstrap(lookup, method.getKey(), method.getValue(), Harmless.class, "text", getter);
            }
        } catch (Throwable e) {
            throw new IllegalStateException("The JDK cannot make the methods of a record", e);
        }
    }
}
