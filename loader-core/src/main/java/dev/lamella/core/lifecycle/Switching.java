package dev.lamella.core.lifecycle;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.support.home.DisabledMods;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The operations on loaded mods that read nothing from the disk. Each runs inside an {@link Operation}. */
public final class Switching {
    private final Kernel kernel;
    private final ModRegistry registry;
    private final DisabledMods disabledMods;

    Switching(Kernel kernel) {
        this.kernel = kernel;
        this.registry = kernel.registry();
        this.disabledMods = kernel.site().disabledMods();
    }

    public String enable(String name, boolean cascade) throws Rejection {
        if (registry.get(name) == null && disabledMods.names().contains(name)) {
            return switchOn(name);
        }
        LoadedMod mod = registry.require(name);
        if (!cascade && !mod.isEnabled()) {
            Protection.requireDependencies(mod.linked, registry, Set.of());
        }
        List<LoadedMod> disabled = withDisabledDependencies(mod);
        Transaction.run(kernel, transaction -> {
            for (LoadedMod next : disabled) {
                transaction.enable(next);
                keep(transaction, next.name(), false);
            }
            keep(transaction, name, false);
        });
        return summary("Enabled", disabled, name + " is already enabled.");
    }

    private List<LoadedMod> withDisabledDependencies(LoadedMod mod) throws Rejection {
        Set<LoadedMod> disabled = new HashSet<>();
        for (Deque<LoadedMod> queue = new ArrayDeque<>(List.of(mod)); !queue.isEmpty(); ) {
            LoadedMod next = queue.remove();
            if (!next.isEnabled() && disabled.add(next)) {
                for (String name : next.linked.binding().required()) {
                    queue.add(registry.require(name));
                }
            }
        }
        return ModRegistry.inOrder(disabled);
    }

    /** Loads a mod that was kept off, and then the mods that were off because of it. */
    private String switchOn(String name) throws Rejection {
        ModStatus status = registry.status(name);
        if (status == null || status.manifest().filter(Manifest::isPreload).isPresent()) {
            Transaction.run(kernel, transaction -> keep(transaction, name, false));
            return name + " is switched on for the next start.";
        }
        List<String> said = new ArrayList<>();
        Transaction.run(kernel, transaction -> {
            keep(transaction, name, false);
            said.add(kernel.loading().load(name));
        });
        said.addAll(kernel.loading().loadWaitingFor(name));
        return String.join(" ", said);
    }

    /** With {@code keep}, the mod is not loaded at later starts either; that works for any mod, loaded or not. */
    public String disable(String name, boolean cascade, boolean keep) throws Rejection {
        LoadedMod loaded = registry.get(name);
        boolean onlyLater = keep
                && registry.status(name) != null
                && (loaded == null || loaded.linked.manifest().isPreload());
        List<LoadedMod> affected = onlyLater || !registry.require(name).isEnabled()
                ? List.of()
                : Protection.affected(List.of(registry.require(name)), keep ? "disable --keep" : "disable", cascade);
        kernel.transitions().askLeave(affected, false);
        Transaction.run(kernel, transaction -> {
            if (keep) {
                keep(transaction, name, true);
            }
            transaction.disable(affected);
        });
        String later = name + " will not load at later starts, until: enable " + Text.word(name);
        return onlyLater
                ? later
                : summary("Disabled", affected, name + " is already disabled.") + (keep ? " " + later : "");
    }

    private void keep(Transaction transaction, String name, boolean off) throws Rejection {
        boolean was = disabledMods.names().contains(name);
        if (off || was) {
            transaction.step(() -> record(name, off), () -> record(name, was));
        }
    }

    private void record(String name, boolean off) throws Rejection {
        try {
            disabledMods.set(name, off);
        } catch (BadInput e) {
            throw new Rejection(name, Code.REFUSED, e.getMessage());
        }
    }

    public String reactivate(String name, boolean cascade) throws Rejection {
        LoadedMod mod = registry.require(name);
        if (!mod.isEnabled()) {
            return enable(name, cascade);
        }
        List<LoadedMod> affected = Protection.affected(List.of(mod), "reactivate", cascade);
        kernel.transitions().askLeave(affected, false);
        Transaction.run(kernel, transaction -> {
            transaction.disable(affected);
            for (LoadedMod next : affected) {
                transaction.enable(next);
            }
        });
        return summary("Reactivated", affected, "");
    }

    public String unload(String name, boolean cascade) throws Rejection {
        if (registry.get(name) != null) {
            return unload(List.of(name), cascade, "unload", null);
        }
        if (registry.status(name) == null) {
            throw registry.notFound(name);
        }
        return name + " is not loaded.";
    }

    /** Unloads loaded mods, and with a {@code change} also takes them off the disk. {@code verb} is the command that asked. */
    public String unload(List<String> names, boolean cascade, String verb, @Nullable DiskChange change)
            throws Rejection {
        List<LoadedMod> mods = new ArrayList<>();
        for (String name : names) {
            mods.add(registry.require(name));
        }
        List<LoadedMod> affected = Protection.affected(mods, verb, cascade);
        kernel.transitions().askLeave(affected, true);
        Transaction.run(kernel, transaction -> {
            transaction.unload(affected);
            if (change != null) {
                transaction.apply(change);
                change.commit();
            }
        });
        affected.forEach(unloaded -> registry.dismiss(unloaded.name()));
        return summary("Unloaded", affected, "");
    }

    private static String summary(String verb, List<LoadedMod> mods, String nothingToDo) {
        return mods.isEmpty()
                ? nothingToDo
                : verb + " " + Text.list(mods.stream().map(LoadedMod::name).toList()) + ".";
    }
}
