package dev.lamella.core.operator.console;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Relation;
import dev.lamella.api.Version;
import dev.lamella.core.lifecycle.operation.ModQueries;
import dev.lamella.core.lifecycle.operation.Operations;
import dev.lamella.core.lifecycle.operation.Probation;
import dev.lamella.core.loading.content.JarModule;
import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.operator.install.ModStore;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Table;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleDescriptor.Exports;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Implements the {@code show} command: all that is known of one mod. */
final class ShowCommand {
    private final Home home;
    private final ModQueries mods;
    private final Map<String, Version> builtIns;
    private final ModStatus status;
    private final @Nullable LinkedMod loaded;
    private final Optional<Probation> probation;
    private final Table table = new Table();

    ShowCommand(Home home, ModQueries mods, Operations operations, Map<String, Version> builtIns, String name)
            throws Rejection {
        ModStatus found = mods.status(name);
        if (found == null) {
            throw mods.notFound(name);
        }
        this.home = home;
        this.mods = mods;
        this.builtIns = builtIns;
        this.status = found;
        this.probation = operations.probationOf(name);
        this.loaded = mods.loaded().get(name);
    }

    String text(DiskVersions disk) {
        line("state", status.state().id());
        lines("why", reasons());
        String onDisk = disk.instead(status.name());
        if (onDisk != null) {
            line("on disk", onDisk + "; a reload or the next start goes by that");
        }
        probation.ifPresent(found -> line("probation", ProbationText.line(found)));
        lines("earlier", earlierVersions());
        status.manifest().ifPresent(this::describe);
        lines("needed by", users());
        if (loaded != null) {
            describe(loaded);
        }
        return Text.printable(status.manifest().map(Text::title).orElse(status.name())) + "\n" + table.text();
    }

    /** The versions that {@code rollback} would bring back, one after another. */
    private List<String> earlierVersions() {
        try {
            return ModStore.earlierVersions(home, status.name()).stream()
                    .map(version -> version.isEmpty() ? "one without a version number" : version)
                    .toList();
        } catch (IOException e) {
            return List.of("unknown: " + ErrorText.reason(e));
        } catch (BadInput e) {
            return List.of("unknown: " + e.getMessage());
        }
    }

    /** Its problem and then, down a chain of disabled dependencies, theirs. */
    private List<String> reasons() {
        List<String> reasons = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (ModStatus mod = status; mod != null && seen.add(mod.name()); mod = disabledDependency(mod)) {
            String reason = mod.problem()
                    .map(problem -> problem.code() + ": " + problem.message())
                    .orElse(whyIdle(mod));
            if (!reason.isEmpty()) {
                reasons.add(reason);
            }
        }
        return reasons;
    }

    private @Nullable ModStatus disabledDependency(ModStatus mod) {
        LinkedMod running = mods.loaded().get(mod.name());
        if (running == null || mod.state() != ModState.DISABLED) {
            return null;
        }
        return running.binding().required().stream()
                .map(mods::status)
                .filter(other -> other != null && other.state() != ModState.ENABLED)
                .findFirst()
                .orElse(null);
    }

    private String whyIdle(ModStatus mod) {
        String name = Text.word(mod.name());
        if (mods.isSwitchedOff(mod.name())) {
            return mod.name() + " is switched off with disable --keep. Run: enable " + name;
        }
        if (mod.state() == ModState.DISABLED) {
            String why = mods.enableFailed(mod.name())
                    ? " failed to enable before its last reload."
                    : " was disabled on request.";
            return mod.name() + why + " Run: enable " + name;
        }
        if (mod.state() == ModState.UNLOADED) {
            boolean passive = mod.manifest().filter(Manifest::passive).isPresent();
            String never = passive ? " is passive, and no loaded mod uses it." : " came after the start.";
            return mod.name() + (mods.isUnloadedOnRequest(mod.name()) ? " was unloaded on request." : never)
                    + " Run: load " + name;
        }
        return "";
    }

    private void describe(Manifest manifest) {
        manifest.description().ifPresent(text -> line("description", text));
        manifest.author().ifPresent(text -> line("author", text));
        line("type", manifest.type() + (manifest.passive() ? ", passive" : ""));
        if (manifest.overlap()) {
            line("overlap", "yes");
        }
        if (manifest.dataVersion() > 0) {
            line("data version", String.valueOf(manifest.dataVersion()));
        }
        manifest.entry().ifPresent(text -> line("entry", text));
        line("platform", manifest.platform().id());
        line("phase", Text.fold(manifest.loadingPhase().name()).replace("_d", "D"));
        lines("needs", relations(manifest.dependencies()));
        lines("can use", relations(manifest.optionalDependencies()));
        lines("conflicts", manifest.conflicts());
        lines("loads before", manifest.loadBefore());
        lines(
                "extra",
                manifest.extraInfo().entrySet().stream()
                        .map(entry -> entry.getKey() + ": " + entry.getValue())
                        .toList());
    }

    private List<String> relations(List<Relation> relations) {
        List<String> lines = new ArrayList<>();
        for (Relation relation : relations) {
            ModStatus other = mods.status(relation.name());
            Version builtIn = builtIns.get(relation.name());
            String state = other == null
                    ? Objects.toString(builtIn, "not installed")
                    : other.state().id();
            boolean unbound =
                    other != null && loaded != null && !loaded.binding().all().contains(relation.name());
            lines.add(relation + " (" + state + (unbound ? ", not bound" : "") + ")");
        }
        return lines;
    }

    private List<String> users() {
        Set<String> users = new LinkedHashSet<>();
        mods.dependents(status.name())
                .forEach(user -> users.add(
                        user.name() + (user.binding().required().contains(status.name()) ? "" : " (optional)")));
        for (ModStatus other : mods.statuses()) {
            List<Relation> needs = other.manifest().map(Manifest::dependencies).orElse(List.of());
            if (!mods.loaded().containsKey(other.name())
                    && needs.stream().anyMatch(relation -> relation.name().equals(status.name()))) {
                users.add(other.name() + " (" + other.state().id() + ")");
            }
        }
        return List.copyOf(users);
    }

    private void describe(LinkedMod linked) {
        line("files", linked.planInput().label());
        if (linked.binding().manager() != null) {
            line("manager", linked.binding().manager());
        }
        ModuleDescriptor module = linked.layer().module().getDescriptor();
        line("module", module.name());
        lines("exports", module.exports().stream().map(Exports::source).sorted().toList());
        lines(
                "libraries",
                linked.snapshot().libs().stream().map(ShowCommand::library).toList());
        lines("mod types", linked.planInput().types());
        mods.details(linked.name()).ifPresent(this::describe);
    }

    private void describe(ModQueries.Details details) {
        lines(
                "registered",
                details.registrations().entrySet().stream()
                        .map(entry -> entry.getKey() + (entry.getValue() > 1 ? " (" + entry.getValue() + ")" : ""))
                        .toList());
        line(
                "start time",
                String.format(Locale.ROOT, "%.1f ms", details.startTime().toNanos() / 1e6));
    }

    private static String library(ModContent jar) {
        String module = JarModule.ofLibrary(jar).name();
        return jar.fileName() + (module == null ? "" : " (module " + module + ")");
    }

    private void line(String heading, String text) {
        lines(heading, List.of(text));
    }

    private void lines(String heading, List<?> values) {
        for (int i = 0; i < values.size(); i++) {
            table.row("", i == 0 ? heading : "", values.get(i).toString());
        }
    }
}
