package dev.lamella.spring;

import dev.lamella.api.Mods;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.availability.ApplicationAvailabilityBean;
import org.springframework.boot.availability.AvailabilityChangeEvent;
import org.springframework.boot.availability.AvailabilityState;
import org.springframework.boot.availability.ReadinessState;

/** Boot's availability, except that the application refuses traffic while a required mod is not enabled and healthy. */
final class ModAvailability extends ApplicationAvailabilityBean {
    private final Supplier<Mods> mods;

    ModAvailability(Supplier<Mods> mods) {
        this.mods = mods;
    }

    @Override
    public <S extends AvailabilityState> @Nullable AvailabilityChangeEvent<S> getLastChangeEvent(Class<S> type) {
        AvailabilityChangeEvent<S> last = super.getLastChangeEvent(type);
        boolean refuses = last != null
                && last.getState() == ReadinessState.ACCEPTING_TRAFFIC
                && !mods.get().readiness().isEmpty();
        return refuses ? new AvailabilityChangeEvent<>(this, type.cast(ReadinessState.REFUSING_TRAFFIC)) : last;
    }
}
