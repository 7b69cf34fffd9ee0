package dev.lamella.core.loading.linkcheck;

import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Reports what mods use of each other and of the host that would throw a {@link LinkageError}. */
public final class LinkCheck {
    private static final int MOST_FOR_A_MOD = 5;
    private static final int MOST_IN_A_REFUSAL = 20;

    /** The classes of the JDK and the host never change, so each is read once. */
    private final Map<Class<?>, ClassOutline> sharedOutlines = new HashMap<>();

    /** The broken links of the mods that a start would load, the first few of each. */
    public List<Problem> problemsOf(List<LinkedMod> order) {
        var finder = new ClassFinder(sharedOutlines);
        var nothing = new RunningCode(Map.of(), finder);
        List<Problem> problems = new ArrayList<>();
        for (LinkedMod mod : order) {
            List<BrokenLink> broken = new ModLinks(mod.layer(), finder, nothing, name -> true).findBroken();
            problems.addAll(problems(mod, broken, "Install versions that were built for each other."));
        }
        return problems;
    }

    /**
     * Refuses a change that would break a link which is not broken already.
     *
     * @param order the mods as they would be, each after those that it is bound to
     * @param running the mods as they are, by name
     */
    public void requireNoneBroken(List<LinkedMod> order, Map<String, LinkedMod> running) throws Rejection {
        var finder = new ClassFinder(sharedOutlines);
        var before = new RunningCode(running, finder);
        Set<String> changing = new HashSet<>();
        List<Problem> problems = new ArrayList<>();
        for (LinkedMod mod : order) {
            LinkedMod old = running.get(mod.name());
            boolean isNew = old == null || !old.runsFrom(mod.candidate());
            boolean rebound =
                    old == null || !old.binding().all().equals(mod.binding().all());
            if (!isNew
                    && !rebound
                    && Collections.disjoint(changing, mod.binding().all())) {
                continue;
            }
            changing.add(mod.name());
            // Code that stays as it is can only be broken by code that does not.
            Predicate<String> inQuestion = name -> isNew || rebound || changing.contains(name);
            List<BrokenLink> broken = new ModLinks(mod.layer(), finder, before, inQuestion).findBroken();
            if (old != null && !broken.isEmpty()) {
                Set<String> already = new HashSet<>();
                new ModLinks(old.layer(), finder, before, inQuestion)
                        .findBroken()
                        .forEach(link -> already.add(link.target()));
                broken.removeIf(link -> already.contains(link.target()));
            }
            String wayOut = isNew
                    ? "Use versions that were built for each other, or add --force."
                    : "Update " + mod.name() + " too in the same command, or add --force.";
            problems.addAll(problems(mod, broken, wayOut));
            if (problems.size() >= MOST_IN_A_REFUSAL) {
                break;
            }
        }
        if (!problems.isEmpty()) {
            throw new Rejection(problems.subList(0, Math.min(problems.size(), MOST_IN_A_REFUSAL)));
        }
    }

    /** One problem for each fault, wherever else the mod meets it. The first counts those that are left out. */
    private static List<Problem> problems(LinkedMod mod, List<BrokenLink> broken, String wayOut) {
        if (broken.isEmpty()) {
            return List.of();
        }
        Map<String, String> places = new LinkedHashMap<>();
        broken.stream()
                .sorted(Comparator.comparing(BrokenLink::place))
                .forEach(link -> places.putIfAbsent(link.fault().text(), link.place()));
        List<Problem> problems = new ArrayList<>();
        places.forEach((fault, place) -> {
            if (problems.size() < MOST_FOR_A_MOD) {
                String count = problems.isEmpty() && places.size() > MOST_FOR_A_MOD
                        ? "It is one of " + places.size() + " broken links. "
                        : "";
                String message = mod.name() + " " + fault + " (" + place + "). " + count + wayOut;
                problems.add(new Problem(mod.name(), Code.BROKEN_LINK, Text.printable(message)));
            }
        });
        return problems;
    }
}
