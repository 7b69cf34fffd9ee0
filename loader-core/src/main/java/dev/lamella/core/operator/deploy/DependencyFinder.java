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
                Found offered = choose(need.name(), all);
                if (offered != null && chosen != null && tried.add(offered)) {
                    // What the first version has brought along may no longer be needed.
                    preferred.put(need.name(), offered);
                    return complete(asked);
                } else if (offered != null && chosen == null) {
                    all.add(offered);
                }
            }
        }
        return all;
    }

    /** Of the versions that the POMs of a mod's users name, the first that all of them accept. */
    private @Nullable Found choose(String mod, List<Found> all) throws IOException, Rejection {
        List<Found> offers = new ArrayList<>();
        Optional.ofNullable(preferred.get(mod)).ifPresent(offers::add);
        Map<String, Relation> needs = new TreeMap<>();
        for (Found user : all) {
            for (Relation need : user.manifest().dependencies()) {
                if (need.name().equals(mod)) {
                    needs.put(Text.title(user.manifest()) + " needs " + need, need);
                    Optional.ofNullable(inPom(user, mod)).ifPresent(offers::add);
                }
            }
        }
        for (Found offer : offers) {
            if (needs.values().stream()
                    .allMatch(need -> need.accepts(offer.manifest().version()))) {
                return offer;
            }
        }
        if (offers.isEmpty()) {
            return null;
        }
        throw new Rejection(
                mod,
                Code.WRONG_VERSION,
                Text.printable(Text.list(needs.keySet()) + ", but a home has one version of a mod. The POMs name "
                        + Text.list(offers.stream()
                                .map(offer -> Text.title(offer.manifest()))
                                .distinct()
                                .toList())
                        + ". Name a version that suits in the same command, or choose other versions of its users."));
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
