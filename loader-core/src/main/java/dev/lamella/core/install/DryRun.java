package dev.lamella.core.install;

import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.discovery.Rejection;
import dev.lamella.core.link.Linker;
import dev.lamella.core.link.Site;
import dev.lamella.core.link.Survey;
import dev.lamella.core.manifest.Candidate;
import dev.lamella.core.text.Text;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans the next start with and without a change, for a change that no running mod can put to the test. */
final class DryRun {
    private final Site site;

    DryRun(Site site) {
        this.site = site;
    }

    /**
     * Refuses a change after which the mod, or another that loads now, would not.
     *
     * @param old where the mod lies now
     * @param fresh the mod as it will be; {@code null} if it is to be removed
     */
    void requireHarmless(String name, List<Path> old, @Nullable Candidate fresh) throws Rejection {
        Set<String> loading = new HashSet<>();
        List<Problem> after;
        try (var survey = new Survey(site, Map.of())) {
            survey.readUnloaded();
            new Linker(site, survey, Map.of()).linkAll().order().forEach(mod -> loading.add(mod.name()));
            old.forEach(survey::hide);
            loading.remove(name);
            Set<String> wanted = new HashSet<>(loading);
            if (fresh != null) {
                Survey.Reading reading = survey.put(fresh);
                if (reading.snapshot() == null) {
                    throw new Rejection(Objects.requireNonNull(reading.problem()));
                }
                wanted.add(name);
            }
            after = new Linker(site, survey, Map.of()).link(wanted, Map.of()).problems();
        }
        List<Problem> harm = after.stream()
                .filter(problem -> problem.mod().equals(name) || loading.contains(problem.mod()))
                .sorted(Comparator.comparing(problem -> !problem.mod().equals(name)))
                .toList();
        if (!harm.isEmpty() && fresh == null) {
            List<String> users = harm.stream().map(Problem::mod).distinct().toList();
            throw new Rejection(
                    name,
                    Code.IN_USE,
                    name + " is needed by " + Text.list(users) + ". Remove " + (users.size() == 1 ? "that" : "those")
                            + " first, or run: remove " + Text.word(name) + " --cascade");
        }
        if (!harm.isEmpty()) {
            throw new Rejection(harm);
        }
    }
}
