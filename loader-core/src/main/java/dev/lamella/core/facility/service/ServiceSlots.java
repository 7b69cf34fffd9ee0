package dev.lamella.core.facility.service;

import dev.lamella.core.facility.scope.CallGate;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.scope.Update;
import dev.lamella.core.support.text.Text;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of one mod's services of one type takes over which handle. A service with a name takes the handle of
 * that name. The others are matched with those of the enable before, once {@code onEnable} has provided them all. A
 * service that cannot be distinguished from the others gets a new handle, and the old handle throws.
 */
final class ServiceSlots {
    private record Place(String className, ServiceSlot slot) {}

    private final Supplier<ServiceSlot> newSlot;
    private final Map<String, ServiceSlot> named = new HashMap<>();
    /** The named services of a version that is starting beside the old one. */
    private final Map<String, ServiceSlot> staged = new HashMap<>();

    private final Set<Provider> unnamed = new LinkedHashSet<>();
    /** The unnamed services that the mod had when it was last enabled. */
    private List<Place> places = List.of();

    /**
     * The unnamed services that were provided after {@code onEnable}. A handle can follow such a service only if there
     * is just one.
     */
    private final Set<Provider> late = new HashSet<>();

    private @Nullable ServiceSlot lateSlot;
    /** The update in which a late service has taken that slot over. */
    private @Nullable Update lateSince;

    ServiceSlots(Supplier<ServiceSlot> newSlot) {
        this.newSlot = newSlot;
    }

    synchronized void add(Provider provider, Scope scope) {
        String name = provider.name;
        if (scope.update().isRetiring(provider.gate())) {
            provider.take(newSlot.get());
        } else if (name != null) {
            ServiceSlot slot = (scope.isStaged() ? staged : named).computeIfAbsent(name, unused -> newSlot.get());
            Provider other = slot.provider();
            if (other != null && other.gate() == provider.gate() && !other.hasEnded()) {
                throw new IllegalArgumentException(
                        "The " + provider.describe() + " has the name " + Text.quote(name) + " twice.");
            }
            provider.take(slot);
        } else if (provider.gate().isOpen()) {
            addLate(provider, scope.update());
        } else {
            provider.take(newSlot.get());
            unnamed.add(provider);
        }
    }

    /** Gives a named service the old version's handle. The handle that it has had so far leads to the same place. */
    synchronized void unstage(Provider provider) {
        ServiceSlot own = staged.remove(provider.name);
        ServiceSlot lasting = own == null ? null : named.putIfAbsent(provider.name, own);
        if (own != null && lasting != null) {
            provider.moveTo(lasting);
        }
    }

    private void addLate(Provider provider, Update update) {
        if (late.isEmpty()) {
            lateSince = lateSlot != null && update.isActive() ? update : null;
            lateSlot = lateSlot != null ? lateSlot : newSlot.get();
            provider.take(lateSlot);
        } else {
            if (lateSlot != null && lateSince == update) {
                // The new version has more than one, so the first may not be the old version's.
                Provider first = late.iterator().next();
                lateSlot.vacate(first);
                first.take(newSlot.get());
            }
            lateSlot = null;
            provider.take(newSlot.get());
        }
        late.add(provider);
    }

    synchronized void remove(Provider provider, boolean withItsMod) {
        unnamed.remove(provider);
        staged.remove(provider.name, provider.slot());
        if (late.remove(provider) && !withItsMod) {
            lateSlot = null;
        }
    }

    /** Matches the unnamed services of a mod that is about to open. A roll-back goes by what the mod had before the update. */
    synchronized void match(CallGate gate, Update update) {
        List<Place> before = update.carried(this, () -> places);
        List<Provider> now = unnamed.stream().filter(one -> one.gate() == gate).toList();
        Map<String, Integer> oldIndex =
                uniqueIndexes(before.stream().map(Place::className).toList());
        Map<String, Integer> newIndex =
                uniqueIndexes(now.stream().map(Provider::className).toList());
        oldIndex.keySet().retainAll(newIndex.keySet());
        Set<ServiceSlot> free = new HashSet<>();
        before.forEach(place -> free.add(place.slot()));
        Set<Provider> staying = new HashSet<>();
        // What was provided in onLoad is still the same service.
        now.stream().filter(provider -> free.remove(provider.slot())).forEach(staying::add);
        for (int i = 0; i < now.size(); i++) {
            Provider provider = now.get(i);
            Integer index = oldIndex.get(provider.className());
            if (index == null
                    && before.size() == now.size()
                    && !oldIndex.containsKey(before.get(i).className())) {
                index = i;
            }
            if (index != null
                    && !staying.contains(provider)
                    && free.remove(before.get(index).slot())) {
                provider.moveTo(before.get(index).slot());
            }
            provider.matched = true;
        }
        places = now.stream().map(one -> new Place(one.className(), one.slot())).toList();
    }

    private static Map<String, Integer> uniqueIndexes(List<String> classNames) {
        Map<String, Integer> indexes = new HashMap<>();
        for (int i = 0; i < classNames.size(); i++) {
            indexes.merge(classNames.get(i), i, (first, second) -> -1);
        }
        indexes.values().removeIf(index -> index < 0);
        indexes.remove("");
        return indexes;
    }
}
