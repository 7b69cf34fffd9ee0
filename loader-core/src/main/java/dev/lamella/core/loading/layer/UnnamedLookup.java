package dev.lamella.core.loading.layer;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.function.Supplier;

/** Gives a {@link Lookup} in its own module. A mod's loader defines a copy of this class, so it may use only the JDK. */
public final class UnnamedLookup implements Supplier<Lookup> {
    @Override
    public Lookup get() {
        return MethodHandles.lookup();
    }
}
