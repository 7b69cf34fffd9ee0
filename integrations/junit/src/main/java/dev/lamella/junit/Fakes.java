package dev.lamella.junit;

import dev.lamella.api.DataType;
import dev.lamella.api.Extender;
import dev.lamella.api.Mod;
import dev.lamella.api.ModEvent;
import dev.lamella.api.Mods;
import dev.lamella.api.Registration;
import dev.lamella.api.Services;
import dev.lamella.core.Lamella;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Offers a test's fakes as the host's services, under each mod's own copy of their interfaces, for as long as that is loaded. */
final class Fakes {
    private record Fake(Class<?> type, Object service) {}

    private record Offer(Fake fake, Class<?> type, Registration registration) {}

    private final List<Fake> fakes = new ArrayList<>();
    private final List<Offer> offers = new ArrayList<>();

    void add(Class<?> type, Object service) {
        fakes.add(new Fake(type, service));
    }

    /** An extender that does nothing. With fakes it allows no overlap, since they must be offered before a new version's {@code onEnable}. */
    Extender extender() {
        return fakes.isEmpty() ? (Extender.Overlapping) mod -> {} : mod -> {};
    }

    void offerIn(Lamella lamella) {
        lamella.events().on(ModEvent.class, event -> {
            ClassLoader loader =
                    event.step() == ModEvent.Step.LOADED ? event.mod().classLoader() : null;
            if (loader != null) {
                fakes.forEach(fake -> offer(fake, loader, lamella.services()));
            } else if (event.step() == ModEvent.Step.UNLOADED) {
                withdrawUnloaded(lamella.mods(), event.mod());
            }
        });
    }

    private void offer(Fake fake, ClassLoader mod, Services services) {
        ClassLoader test = Objects.requireNonNullElse(fake.type().getClassLoader(), Fakes.class.getClassLoader());
        Class<?> type = new ClassBridge(test, mod).counterpart(fake.type()).orElse(null);
        if (type != null && offers.stream().noneMatch(offer -> offer.fake().equals(fake) && offer.type() == type)) {
            Object service = type == fake.type()
                    ? fake.service()
                    : new ClassBridge(test, type.getClassLoader()).carry(fake.service(), DataType.of(type));
            offers.add(new Offer(fake, type, provide(services, type, Objects.requireNonNull(service))));
        }
    }

    private static <T> Registration provide(Services services, Class<T> type, Object service) {
        return services.provide(type, type.cast(service), Integer.MIN_VALUE);
    }

    private void withdrawUnloaded(Mods mods, Mod unloaded) {
        offers.removeIf(offer -> {
            boolean gone = offer.type() != offer.fake().type()
                    && mods.owner(offer.type())
                            .filter(owner -> !owner.name().equals(unloaded.name()))
                            .isEmpty();
            if (gone) {
                offer.registration().close();
            }
            return gone;
        });
    }

    /** The interfaces that no loaded mod can see, so that their fakes can do nothing. */
    List<String> unused() {
        return fakes.stream()
                .filter(fake -> offers.stream().noneMatch(offer -> offer.fake().equals(fake)))
                .map(fake -> fake.type().getName())
                .toList();
    }
}
