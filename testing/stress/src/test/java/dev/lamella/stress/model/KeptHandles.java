package dev.lamella.stress.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.lamella.api.ModState;
import dev.lamella.api.ServiceUnavailableException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A host that keeps the first handle that it gets of each mod, for a whole history. */
final class KeptHandles {
    private final Map<String, Identity> first = new TreeMap<>();

    /** Each kept handle equals the one found now and reaches the running load, or throws and names its mod. */
    void check(List<Identity> found, Stage stage) {
        Map<String, Actor> enabled = stage.alive()
                .filter(actor -> actor.state == ModState.ENABLED)
                .collect(Collectors.toMap(actor -> actor.name, actor -> actor));
        assertThat(found.stream().map(Identity::actor)).containsExactlyInAnyOrderElementsOf(enabled.values());
        for (Identity handle : found) {
            String mod = ((Actor) handle.actor()).name;
            first.putIfAbsent(mod, handle);
            assertThat(handle)
                    .as("the handle of %s", mod)
                    .isEqualTo(first.get(mod))
                    .hasSameHashCodeAs(first.get(mod));
        }
        first.forEach((mod, handle) -> {
            if (enabled.containsKey(mod)) {
                assertThat(handle.actor())
                        .as("whom the kept handle of %s reaches", mod)
                        .isSameAs(enabled.get(mod));
            } else {
                assertThatExceptionOfType(ServiceUnavailableException.class)
                        .as("the kept handle of %s", mod)
                        .isThrownBy(handle::actor)
                        .extracting(ServiceUnavailableException::mod)
                        .isEqualTo(mod);
            }
        });
    }
}
