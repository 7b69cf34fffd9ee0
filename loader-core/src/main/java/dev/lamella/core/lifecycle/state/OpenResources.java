package dev.lamella.core.lifecycle.state;

import dev.lamella.core.facility.jvm.OpenResource;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.scope.Update;
import dev.lamella.core.lifecycle.callback.CallbackExecutor;
import dev.lamella.core.support.text.Text;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Holds the resources that mods keep open across their updates, such as ports. Each resource stays for as long as a
 * version of its mod has asked for it.
 */
public final class OpenResources {
    private record Key(String mod, String name) {}

    /**
     * @param openedIn the update that was current then, which is an empty one between updates
     * @param users the loads that have asked for it, and have not been unloaded
     */
    private record Kept(OpenResource resource, Scope opener, Update openedIn, Set<Scope> users) {}

    private final CallbackExecutor callbacks;
    private final Map<Key, Kept> all = new ConcurrentHashMap<>();

    public OpenResources(CallbackExecutor callbacks) {
        this.callbacks = callbacks;
    }

    /** Returns the mod's resource of that name, and opens it if there is none. */
    public Object keepOpen(LoadedMod mod, String name, Callable<?> open) {
        var key = new Key(mod.name(), Objects.requireNonNull(name, "key"));
        Scope scope = mod.scope;
        scope.requireRunning("resource");
        Kept before = all.get(key);
        if (before != null && !before.users().contains(scope) && cannotCross(before, scope.update())) {
            mod.takeOver("the class of its resource " + Text.quote(name) + " belongs to a mod that restarts too");
        }
        // The operation's thread never takes this lock.
        synchronized (mod.opening) {
            Kept kept = all.get(key);
            if (kept == null || kept.resource().isClosed()) {
                if (kept != null) {
                    kept.resource().closeQuietly();
                }
                kept = new Kept(
                        OpenResource.open(mod.effects, name, open),
                        scope,
                        scope.update(),
                        ConcurrentHashMap.newKeySet());
            }
            kept.users().add(scope);
            kept.resource().shareWith(mod.effects);
            all.put(key, kept);
            if (scope.isGone() && kept.users().remove(scope) && kept.users().isEmpty() && all.remove(key, kept)) {
                // The callback has been abandoned meanwhile.
                kept.resource().closeQuietly();
            }
            return kept.resource().value();
        }
    }

    private static boolean cannotCross(Kept kept, Update update) {
        return update.restarts(kept.resource().value().getClass());
    }

    /** Closes what a load that is being unloaded has asked for, unless a later version may want it. */
    void release(Scope scope) {
        Update update = scope.update();
        all.forEach((key, kept) -> {
            if (kept.users().remove(scope) && kept.users().isEmpty()) {
                boolean mayBeWanted = update.includes(scope.gate()) && kept.openedIn() != update;
                if (!mayBeWanted || cannotCross(kept, update)) {
                    close(key, kept);
                }
            }
        });
    }

    /** Closes, after an update, the resources that the versions now running have not asked for. */
    void closeUnwanted() {
        all.forEach((key, kept) -> {
            if (kept.users().isEmpty()) {
                close(key, kept);
            }
        });
    }

    private void close(Key key, Kept kept) {
        if (all.remove(key, kept)) {
            callbacks.runOrLog(kept.opener(), "closing its resource " + Text.quote(key.name()), kept.resource()::close);
        }
    }
}
