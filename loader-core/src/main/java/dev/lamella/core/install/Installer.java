package dev.lamella.core.install;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.discovery.Rejection;
import dev.lamella.core.home.FileTrees;
import dev.lamella.core.home.Home;
import dev.lamella.core.lifecycle.Kernel;
import dev.lamella.core.lifecycle.LoadedMod;
import dev.lamella.core.link.Preview;
import dev.lamella.core.link.Site;
import dev.lamella.core.link.Survey;
import dev.lamella.core.manifest.Candidate;
import dev.lamella.core.text.BadInput;
import dev.lamella.core.text.Causes;
import dev.lamella.core.text.FolderNames;
import dev.lamella.core.text.Spelling;
import dev.lamella.core.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Serves {@code install} and {@code remove}, in a running home or a stopped one. The home must be locked. */
public final class Installer {
    private final Site site;
    private final Home home;
    private final @Nullable Kernel kernel;

    /** With a kernel, each method must run inside one of its operations. */
    public Installer(Site site, @Nullable Kernel kernel) {
        this.site = site;
        this.home = site.home();
        this.kernel = kernel;
    }

    public String install(Path source) throws Rejection {
        String name = FileTrees.name(source);
        try (Journal journal = Journal.begin(home);
                var survey = new Survey(
                        site, kernel == null ? Map.of() : kernel.roster().linked())) {
            survey.readUnloaded();
            Parcel parcel = Parcel.unpack(source.toAbsolutePath().normalize(), journal.staging(), site.archives());
            name = parcel.name();
            journal.concerns(name);
            List<Path> old = locations(name, survey);
            Candidate candidate = place(parcel, old, journal);
            old.forEach(survey::hide);
            survey.put(candidate);
            String started = start(candidate, old, survey, journal);
            journal.commit();
            acknowledge(old, candidate.location(), candidate.modDir());

            List<String> said = new ArrayList<>(List.of(
                    (old.isEmpty() ? "Installed " : "Updated to ") + Text.title(parcel.manifest()) + ", in "
                            + candidate.label() + ".",
                    started));
            if (kernel != null) {
                said.addAll(kernel.loading().loadWaitingFor(name));
            }
            return String.join(" ", said).strip();
        } catch (IOException e) {
            throw new Rejection(name, Code.REFUSED, name + " cannot be installed: " + Causes.reason(e) + ".");
        } catch (BadInput e) {
            throw new Rejection(name, Code.REFUSED, e.getMessage());
        }
    }

    /** Where the mod of that name lies now: nowhere, in one place or, by mistake, in several. */
    private List<Path> locations(String name, Survey survey) {
        Set<Path> locations = new LinkedHashSet<>();
        LoadedMod loaded = kernel == null ? null : kernel.roster().get(name);
        if (loaded != null && Files.exists(loaded.linked().candidate().location())) {
            locations.add(loaded.linked().candidate().location());
        }
        survey.named(name).forEach(reading -> locations.add(reading.location()));
        return List.copyOf(locations);
    }

    /** Writes the renames into the journal, and returns the mod as it will be. */
    private Candidate place(Parcel parcel, List<Path> old, Journal journal) throws IOException, BadInput {
        Path named = FolderNames.resolve(home.root(), parcel.name());
        Path modDir = old.stream().filter(Files::isDirectory).findFirst().orElse(named);
        Path location = parcel.jar() == null ? modDir : FolderNames.resolve(home.root(), parcel.name() + ".jar");
        if (parcel.jar() != null) {
            displace(old, journal);
            if (Files.exists(location) && !old.contains(location)) {
                journal.displace(requireNoMod(location, parcel));
            }
            journal.move(parcel.content(), location);
            Path files = old.contains(modDir) ? journal.staging().resolve("none") : named;
            return new Candidate(
                    parcel.manifest(), location, home.label(location), named, files, parcel.jar(), parcel.warnings());
        }
        displace(
                old.contains(modDir)
                        ? old
                        : Stream.concat(old.stream(), Stream.of(modDir).filter(Files::exists))
                                .toList(),
                journal);
        if (!Files.exists(modDir)) {
            journal.move(parcel.content(), modDir);
        } else {
            for (Path entry : FileTrees.list(parcel.content())) {
                Path target = modDir.resolve(entry.getFileName());
                if (!(Home.isUsers(entry) || FileTrees.isHidden(entry))
                        || !Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
                    journal.move(entry, target);
                }
            }
        }
        return new Candidate(
                parcel.manifest(), location, home.label(location), modDir, parcel.content(), null, parcel.warnings());
    }

    /** A damaged jar of the mod's own name may be replaced; another mod that happens to have that file name may not. */
    private Path requireNoMod(Path jar, Parcel parcel) throws BadInput {
        try (var survey = new Survey(site, Map.of())) {
            Candidate other = survey.read(jar).candidate();
            if (other != null) {
                Objects.requireNonNull(parcel.jar()).close();
                throw new BadInput(other.label() + " holds the mod " + other.name() + ". Rename that file, so that "
                        + parcel.name() + " can have it.");
            }
        }
        return jar;
    }

    private static void displace(List<Path> locations, Journal journal) throws IOException {
        for (Path location : locations) {
            (Files.isDirectory(location) ? Home.codeIn(location) : List.of(location)).forEach(journal::displace);
        }
    }

    /** Changes the files, with the mod started from them where it can be started now. */
    private String start(Candidate candidate, List<Path> old, Survey survey, Journal journal) throws Rejection {
        String name = candidate.name();
        Manifest manifest = candidate.manifest();
        LoadedMod loaded = kernel == null ? null : kernel.roster().get(name);
        boolean pinned = manifest.isPreload()
                || (loaded != null && loaded.linked().manifest().isPreload());
        if (kernel != null && !pinned && loaded != null) {
            return kernel.loading().reload(List.of(name), survey, journal);
        }
        if (kernel != null
                && !pinned
                && !manifest.passive()
                && !site.keptOff().names().contains(name)) {
            return kernel.loading().load(name, survey, journal);
        }
        new DryRun(site).requireHarmless(name, old, candidate);
        journal.apply();
        if (kernel != null && loaded == null) {
            kernel.roster().note(new ModStatus(name, Optional.of(manifest), ModState.UNLOADED, Optional.empty()));
        }
        return kernel != null && pinned ? "It is a preload mod, so this takes effect at the next start." : "";
    }

    public String remove(String name, boolean cascade) throws Rejection {
        try (Journal journal = Journal.begin(home);
                var survey = new Survey(
                        site, kernel == null ? Map.of() : kernel.roster().linked())) {
            survey.readUnloaded();
            List<Path> old = locations(name, survey);
            if (old.isEmpty()) {
                Set<String> known =
                        new HashSet<>(Preview.statuses(survey, List.of()).keySet());
                known.addAll(
                        kernel == null ? Set.of() : kernel.roster().linked().keySet());
                throw new Rejection(
                        name,
                        Code.NOT_FOUND,
                        "No mod " + Text.quote(name) + " is installed." + Spelling.didYouMean(name, known));
            }
            journal.concerns(name);
            displace(old, journal);
            String stopped = "";
            if (kernel != null && kernel.roster().get(name) != null) {
                stopped = kernel.switching().unload(name, cascade, "remove", journal) + " ";
            } else {
                if (!cascade) {
                    new DryRun(site).requireHarmless(name, old, null);
                }
                journal.apply();
            }
            journal.commit();
            return stopped + "Removed " + name + "." + tidy(name, old);
        } catch (IOException e) {
            throw new Rejection(name, Code.REFUSED, name + " cannot be removed: " + Causes.reason(e) + ".");
        } catch (BadInput e) {
            throw new Rejection(name, Code.REFUSED, e.getMessage());
        }
    }

    /** Forgets a mod that has been removed, and says what is left of it. */
    private String tidy(String name, List<Path> old) throws IOException {
        if (kernel != null) {
            kernel.roster().forget(name);
        }
        site.keptOff().set(name, false);
        String left = "";
        for (Path location : old) {
            if (Files.isDirectory(location) && FileTrees.list(location).isEmpty()) {
                Files.delete(location);
            } else if (Files.isDirectory(location)) {
                left = " Its settings and data stay in " + home.label(location) + ".";
            }
        }
        acknowledge(old);
        return left;
    }

    /** Spares the watcher a change that has been acted on. */
    private void acknowledge(List<Path> old, Path... more) {
        Stream.concat(old.stream(), Stream.of(more))
                .forEach(path -> site.stamps().take(path, site.stamps().of(path)));
    }
}
