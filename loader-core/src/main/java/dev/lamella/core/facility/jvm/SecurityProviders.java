package dev.lamella.core.facility.jvm;

import java.lang.invoke.MethodHandles.Lookup;
import java.security.Provider;
import java.security.Security;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds and removes security providers for a mod. The provider of each name is a {@link GlobalValue}. */
public final class SecurityProviders {
    private record Key(String name) {}

    private SecurityProviders() {}

    public static int addProvider(Provider provider, Lookup caller) {
        return insertProviderAt(provider, 0, caller);
    }

    /** Where another mod has a provider of that name, this one takes its place if that mod leaves. */
    public static int insertProviderAt(Provider provider, int position, Lookup caller) {
        GlobalValue<@Nullable Provider> named = named(provider.getName());
        ModEffects.of(caller).part(SecurityProviders.class, unused -> new SecurityProviders());
        int place = Security.insertProviderAt(provider, position);
        if (place < 0) {
            named.offer(ModEffects.of(caller), provider);
        } else {
            named.noteChange(ModEffects.of(caller), null);
        }
        return place;
    }

    public static void removeProvider(@Nullable String name, Lookup caller) {
        if (name != null) {
            named(name).set(null, caller);
        }
    }

    /** One that is put back gets the place that its name has now, or else the last. */
    private static GlobalValue<@Nullable Provider> named(String name) {
        int position = names().indexOf(name) + 1;
        return new GlobalValue<>(new Key(name), () -> Security.getProvider(name), provider -> {
            int present = names().indexOf(name) + 1;
            Security.removeProvider(name);
            if (provider != null) {
                Security.insertProviderAt(provider, present > 0 ? present : position);
            }
        });
    }

    public static List<String> names() {
        return Stream.of(Security.getProviders()).map(Provider::getName).toList();
    }

    /** Before the mod's values are taken back: claims those that are of its classes, as after a call through reflection. */
    public static void claim(ModEffects mod) {
        names().forEach(name -> named(name).claim(mod, null));
    }
}
