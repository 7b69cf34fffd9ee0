package dev.lamella.core.facility.jvm;

import java.lang.invoke.MethodHandles.Lookup;
import java.security.Provider;
import java.security.Security;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds and removes security providers for a mod. The provider of each name is a {@link GlobalValue}. */
public final class SecurityProviders {
    /** The JDK's methods whose calls come to the method of the same name here. */
    static final String REPLACED = "java.security.Security addProvider insertProviderAt removeProvider";

    private record Key(String name) {}

    private SecurityProviders() {}

    public static int addProvider(Provider provider, Lookup caller) {
        return insertProviderAt(provider, 0, caller);
    }

    /**
     * Inserts a provider. If another mod already has a provider of that name, this provider replaces it when that mod
     * is unloaded.
     */
    public static int insertProviderAt(Provider provider, int position, Lookup caller) {
        GlobalValue<@Nullable Provider> named = named(provider.getName());
        ModEffects.of(caller).part(SecurityProviders.class, unused -> new SecurityProviders());
        String before = order().getter().get();
        int place = Security.insertProviderAt(provider, position);
        order().noteChange(ModEffects.of(caller), before);
        if (place < 0) {
            named.addFallback(ModEffects.of(caller), provider);
        } else {
            named.noteChange(ModEffects.of(caller), null);
        }
        return place;
    }

    public static void removeProvider(@Nullable String name, Lookup caller) {
        if (name != null) {
            GlobalValue<String> order = order();
            String before = order.getter().get();
            named(name).set(null, caller);
            order.noteChange(ModEffects.of(caller), before);
        }
    }

    /**
     * Returns the provider of a name as a global value. A provider that is restored gets the position that its name has
     * now, or else the last position.
     */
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

    /** The order of the JDK's and the host's providers, which a mod changes by taking one out and putting it back. */
    private static GlobalValue<String> order() {
        Supplier<Stream<Provider>> others = () -> Stream.of(Security.getProviders())
                .filter(provider -> ModEffects.of(provider.getClass().getClassLoader()) == null);
        return new GlobalValue<>(
                Provider.class, () -> others.get().map(Provider::getName).collect(Collectors.joining("\n")), text -> {
                    List<String> wanted = text.lines().toList();
                    List<Provider> present = others.get()
                            .filter(provider -> wanted.contains(provider.getName()))
                            .toList();
                    List<Integer> places = present.stream()
                            .map(provider -> names().indexOf(provider.getName()) + 1)
                            .toList();
                    List<Provider> sorted = present.stream()
                            .sorted(Comparator.comparing(provider -> wanted.indexOf(provider.getName())))
                            .toList();
                    for (int i = 0; i < sorted.size(); i++) {
                        if (names().indexOf(sorted.get(i).getName()) + 1 != places.get(i)) {
                            Security.removeProvider(sorted.get(i).getName());
                            Security.insertProviderAt(sorted.get(i), places.get(i));
                        }
                    }
                });
    }

    public static List<String> names() {
        return Stream.of(Security.getProviders()).map(Provider::getName).toList();
    }

    /**
     * Attributes to the mod the providers whose classes belong to it, as happens after a call through reflection. Call
     * this before the mod's values are undone.
     */
    public static void attributeByClass(ModEffects mod) {
        names().forEach(name -> named(name).attributeByClass(mod, null));
    }
}
