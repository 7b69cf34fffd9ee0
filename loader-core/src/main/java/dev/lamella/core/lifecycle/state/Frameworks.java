package dev.lamella.core.lifecycle.state;

import dev.lamella.api.Extender;
import dev.lamella.core.lifecycle.callback.CallbackExecutor;
import dev.lamella.core.support.text.Rejection;
import java.util.List;
import java.util.Objects;
import org.slf4j.event.Level;

/** Runs the extenders of frameworks on the mods that are bound to them, and the host's extenders on every mod. */
final class Frameworks {
    private Frameworks() {}

    /** The last step of a mod's enable. */
    static void extend(LoadedMod mod, ModRegistry registry, List<Extender> hosts, CallbackExecutor callbacks)
            throws Rejection {
        for (String name : mod.linked.binding().all()) {
            extend(mod, Objects.requireNonNull(registry.newest(name)), callbacks);
        }
        for (Extender extender : hosts) {
            mod.linked.layer().openToHost(extender.getClass().getModule());
            callbacks.runOrFail(mod.scope, "the extender of the host", () -> extender.extend(mod.context));
        }
    }

    /**
     * Runs a framework's extenders on the dependents that are already enabled. A mod that only optionally depends on
     * the framework may have been enabled while the framework was not. This step cannot be undone, so it runs after the
     * operation that enabled the framework.
     */
    static void catchUp(LoadedMod framework, CallbackExecutor callbacks) {
        if (framework.extenders.isEmpty()) {
            return;
        }
        for (LoadedMod mod : framework.dependents()) {
            try {
                if (mod.isEnabled()) {
                    extend(mod, framework, callbacks);
                }
            } catch (Rejection e) {
                mod.scope.logLifecycle(Level.WARN, e.first().message() + " It stays enabled, as it was before.");
            }
        }
    }

    private static void extend(LoadedMod mod, LoadedMod framework, CallbackExecutor callbacks) throws Rejection {
        if (framework.isEnabled() && !framework.extenders.isEmpty() && mod.extendedBy.add(framework.name())) {
            mod.linked.layer().openTo(framework.linked.layer());
            for (Extender extender : framework.extenders) {
                callbacks.runOrFail(
                        mod.scope, "the extender of " + framework.name(), () -> extender.extend(mod.context));
            }
        }
    }
}
