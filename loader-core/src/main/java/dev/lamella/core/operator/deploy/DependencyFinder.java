package dev.lamella.core.operator.deploy;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModRepositories.Coordinates;
import dev.lamella.api.ModRepositories.Download;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Relation;
import dev.lamella.core.lifecycle.operation.InstallRequest.Incoming;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Adds to some packages the required mods that the home lacks, or has in an unsuitable version. The manifest says what is needed, and the
 * POM says where to get it. What it cannot find is left for the install to report.
 */
final class DependencyFinder {
    /** A package. Its coordinates are {@code null} if it is a file of the user's. */
    record Found(
            Incoming incoming, Manifest manifest, @Nullable Coordinates coordinates) {}

    private final Downloads downloads;
    private final Map<String, Manifest> installed;
    private final Set<String> builtIns;
    /** The versions that have won over the one that an earlier round had found first. */
    private final Map<String, Found> preferred = new HashMap<>();

    private final Set<Found> tried = new HashSet<>();

    DependencyFinder(Downloads downloads, Map<String, Manifest> installed, Set<String> builtIns) {
        this.downloads = downloads;
        this.installed = installed;
        this.builtIns = builtIns;
    }

    Found read(Download download) throws IOException, Rejection {
        var incoming = new Incoming(download.file(), download.coordinates().toString(), null);
        return new Found(incoming, downloads.manifestOf(incoming), download.coordinates());
    }

    List<Found> complete(List<Found> asked) throws IOException, Rejection {
        List<Found> all = new ArrayList<>(asked);
        for (int i = 0; i < all.size(); i++) {
            Found user = all.get(i);
            for (Relation need : user.manifest().dependencies()) {
                Found chosen = all.stream()
                        .filter(each -> each.manifest().name().equals(need.name()))
                        .findFirst()
                        .orElse(null);
                Manifest present = chosen != null ? chosen.manifest() : installed.get(need.name());
                if (builtIns.contains(need.name())
                        || (chosen != null && asked.contains(chosen))
                        || (present != null && need.accepts(present.version()))) {
                    continue;
                }
                Found offered = chosen == null && preferred.containsKey(need.name())
                        ? preferred.get(need.name())
                        : inPom(user, need.name());
                if (offered != null) {
                    requireSuitable(offered, all, chosen != null && !tried.add(offered));
                    if (chosen != null) {
                        preferred.put(need.name(), offered);
                        return complete(asked);
                    }
                    all.add(offered);
                }
            }
        }
        return all;
    }

    /** Refuses a version that one of the packages, or an installed mod that stays, does not accept. */
    private void requireSuitable(Found offered, List<Found> all, boolean triedBefore) throws Rejection {
        String name = offered.manifest().name();
        Map<String, Manifest> users = new TreeMap<>(installed);
        all.forEach(each -> users.put(each.manifest().name(), each.manifest()));
        List<String> needs = new ArrayList<>();
        boolean suits = !triedBefore;
        for (Manifest user : users.values()) {
            for (Relation need : user.dependencies()) {
                if (need.name().equals(name)) {
                    needs.add(Text.title(user) + " needs " + need);
                    suits &= need.accepts(offered.manifest().version());
                }
            }
        }
        if (!suits) {
            throw new Rejection(
                    name,
                    Code.WRONG_VERSION,
                    Text.printable(Text.list(needs) + ". A POM offers " + Text.title(offered.manifest())
                            + ", which does not suit. A home has one version of a mod, so name a version that does in the same"
                            + " command, or choose other versions of its users."));
        }
    }

    private @Nullable Found inPom(Found user, String mod) throws IOException {
        if (user.coordinates() == null) {
            return null;
        }
        List<Coordinates> candidates = new ArrayList<>(downloads.session().dependencies(user.coordinates()));
        candidates.sort(Comparator.comparing(candidate -> !candidate.artifact().equalsIgnoreCase(mod)));
        for (Coordinates candidate : candidates) {
            Optional<Download> download = downloads.find(candidate);
            try {
                Found found = download.isEmpty() ? null : read(download.get());
                if (found != null && found.manifest().name().equals(mod)) {
                    return found;
                }
            } catch (Rejection noMod) {
                // It is a library.
            }
        }
        return null;
    }
}
