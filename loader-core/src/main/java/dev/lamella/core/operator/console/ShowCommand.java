package dev.lamella.core.operator.console;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Relation;
import dev.lamella.api.Version;
import dev.lamella.core.lifecycle.Kernel;
import dev.lamella.core.lifecycle.LoadedMod;
import dev.lamella.core.loading.content.JarModule;
import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.operator.install.ModStore;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleDescriptor.Exports;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The reply to {@code show}. */
final class ShowCommand {
    private final Kernel kernel;
    private final ModStatus status;
    private final @Nullable LoadedMod loaded;
    private final Table table = new Table();

    ShowCommand(Kernel kernel, String name) throws Rejection {
        ModStatus found = kernel.registry().status(name);
        if (found == null) {
            throw kernel.registry().notFound(name);
        }
        this.kernel = kernel;
        this.status = found;
        this.loaded = kernel.registry().get(name);
    }

    String text() {
        line("state", status.state().id());
        lines("why", reasons());
        String onDisk = new DiskVersions(kernel).instead(status.name());
        if (onDisk != null) {
            line("on disk", onDisk + "; a reload or the next start goes by that");
        }
        lines("earlier", earlierVersions());
        status.manifest().ifPresent(this::describe);
        lines("needed by", users());
        if (loaded != null) {
            describe(loaded);
        }
        String version = status.manifest()
                .flatMap(Manifest::version)
                .map(known -> " " + known)
                .orElse("");
        return Text.printable(status.name()) + version + "\n" + table.text();
    }

    /** The versions that {@code rollback} would bring back, one after another. */
    private List<String> earlierVersions() {
        try {
            return ModStore.earlierVersions(kernel.site().home(), status.name()).stream()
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
                    .orElse(idleness(mod));
            if (!reason.isEmpty()) {
                reasons.add(reason);
            }
        }
        return reasons;
    }

    private @Nullable ModStatus disabledDependency(ModStatus mod) {
        LoadedMod running = mod.state() == ModState.DISABLED ? kernel.registry().get(mod.name()) : null;
        return (running == null ? List.<String>of() : running.linked().binding().required())
                .stream()
                        .map(kernel.registry()::status)
                        .filter(other -> other != null && other.state() != ModState.ENABLED)
                        .findFirst()
                        .orElse(null);
    }

    private String idleness(ModStatus mod) {
        String name = Text.word(mod.name());
        if (kernel.site().disabledMods().names().contains(mod.name())) {
            return mod.name() + " is switched off with disable --keep. Run: enable " + name;
        }
        if (mod.state() == ModState.DISABLED) {
            return mod.name() + " was disabled on request. Run: enable " + name;
        }
        if (mod.state() == ModState.UNLOADED) {
            boolean passive = mod.manifest().filter(Manifest::passive).isPresent();
            String never = passive ? " is passive, and no loaded mod uses it." : " came after the start.";
            return mod.name() + (kernel.registry().isDismissed(mod.name()) ? " was unloaded on request." : never)
                    + " Run: load " + name;
        }
        return "";
    }

    private void describe(Manifest manifest) {
        manifest.description().ifPresent(text -> line("description", text));
        manifest.author().ifPresent(text -> line("author", text));
        line("type", manifest.type() + (manifest.passive() ? ", passive" : ""));
        manifest.entry().ifPresent(text -> line("entry", text));
        line("platform", manifest.platform().id());
        line("phase", Text.fold(manifest.loadingPhase().name()).replace("_d", "D"));
        lines("needs", relations(manifest.dependencies()));
        lines("can use", relations(manifest.optionalDependencies()));
        lines("conflicts", manifest.conflicts().stream().map(Relation::toString).toList());
        lines(
                "loads before",
                manifest.loadBefore().stream().map(Relation::toString).toList());
        lines(
                "extra",
                manifest.extraInfo().entrySet().stream()
                        .map(entry -> entry.getKey() + ": " + entry.getValue())
                        .toList());
    }

    private List<String> relations(List<Relation> relations) {
        List<String> lines = new ArrayList<>();
        for (Relation relation : relations) {
            ModStatus other = kernel.registry().status(relation.name());
            Version builtIn = kernel.site().builtIns().get(relation.name());
            String state = other == null
                    ? Objects.toString(builtIn, "not installed")
                    : other.state().id();
            boolean unbound = other != null
                    && loaded != null
                    && !loaded.linked().binding().all().contains(relation.name());
            lines.add(relation + " (" + state + (unbound ? ", not bound" : "") + ")");
        }
        return lines;
    }

    private List<String> users() {
        Set<String> users = new LinkedHashSet<>();
        if (loaded != null) {
            loaded.dependents()
                    .forEach(user -> users.add(user.name()
                            + (user.linked().binding().required().contains(status.name()) ? "" : " (optional)")));
        }
        for (ModStatus other : kernel.registry().statuses()) {
            List<Relation> needs = other.manifest().map(Manifest::dependencies).orElse(List.of());
            if (kernel.registry().get(other.name()) == null
                    && needs.stream().anyMatch(relation -> relation.name().equals(status.name()))) {
                users.add(other.name() + " (" + other.state().id() + ")");
            }
        }
        return List.copyOf(users);
    }

    private void describe(LoadedMod mod) {
        LinkedMod linked = mod.linked();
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
        Map<String, Integer> registered = new LinkedHashMap<>();
        mod.scope().registrations().forEach(registration -> registered.merge(registration.describe(), 1, Integer::sum));
        if (mod.scope().ownedCount() > 0) {
            registered.put("owned resource", mod.scope().ownedCount());
        }
        lines(
                "registered",
                registered.entrySet().stream()
                        .map(entry -> entry.getKey() + (entry.getValue() > 1 ? " (" + entry.getValue() + ")" : ""))
                        .toList());
        line("start time", String.format(Locale.ROOT, "%.1f ms", mod.startTime().toNanos() / 1e6));
    }

    private static String library(ModContent jar) {
        String module = JarModule.ofLibrary(jar).name();
        return jar.fileName() + (module == null ? "" : " (module " + module + ")");
    }

    private void line(String heading, String text) {
        lines(heading, List.of(text));
    }

    private void lines(String heading, List<String> texts) {
        for (int i = 0; i < texts.size(); i++) {
            table.row("", i == 0 ? heading : "", texts.get(i));
        }
    }
}
