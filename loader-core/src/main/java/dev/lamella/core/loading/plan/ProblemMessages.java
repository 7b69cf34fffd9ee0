package dev.lamella.core.loading.plan;

import dev.lamella.api.Platform;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Relation;
import dev.lamella.api.Version;
import dev.lamella.core.support.text.Spelling;
import dev.lamella.core.support.text.Text;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The planner's problems and warnings, worded in one place: each names the mods, the cause and the remedy. */
final class ProblemMessages {
    private static final int LONGEST_CYCLE = 20;

    private ProblemMessages() {}

    static Problem duplicate(String mod, List<PlanInput> sameName) {
        List<String> labels = sameName.stream().map(PlanInput::label).sorted().toList();
        return new Problem(
                mod,
                Code.DUPLICATE_NAME,
                Text.list(labels) + " each hold a mod called " + mod
                        + ", letter case aside. Keep one, and remove the rest.");
    }

    static Problem nameTaken(PlanInput mod) {
        return new Problem(
                mod.name(),
                Code.BAD_MANIFEST,
                mod.label() + ": the name " + mod.name()
                        + " is taken, for the runtime, the JVM or the host. Give the mod another.");
    }

    static Problem wrongPlatform(PlanInput mod, Platform runtime) {
        String wanted = mod.manifest().platform().id();
        return new Problem(
                mod.name(),
                Code.WRONG_PLATFORM,
                mod.name() + " is for the " + wanted + " platform, but this is a " + runtime.id() + ". Remove "
                        + mod.label() + ", or run with --platform " + wanted + ".");
    }

    static Problem unknownType(PlanInput mod, Set<String> known) {
        String type = mod.manifest().type();
        String wayOut = type.equals("js")
                ? "Scripts need the mod js-engine. Copy it from the mods/ folder of Lamella's distribution into this home."
                : type.equals("spring")
                        ? "A Spring mod runs only in a Spring Boot application that has Lamella's starter. Install it there, or use `mvn lamella:run` in its project."
                        : "Add the mod that provides the type of " + mod.name() + ", or correct it."
                                + Spelling.didYouMean(type, known);
        return new Problem(
                mod.name(),
                Code.UNKNOWN_TYPE,
                "Unrecognized mod type " + Text.quote(type) + " in " + mod.label() + ". The known types are "
                        + Text.printable(Text.list(known)) + ". " + wayOut);
    }

    static Problem missing(String mod, Relation relation, @Nullable String otherCase) {
        String hint =
                otherCase == null ? "" : " There is a mod called " + otherCase + ", but names are case-sensitive.";
        return new Problem(
                mod,
                Code.MISSING_DEPENDENCY,
                mod + " needs " + show(relation) + ", which is not installed. Add " + relation.name() + ", or remove "
                        + mod + "." + hint);
    }

    static Problem wrongVersion(String mod, Relation relation, PlanInput found) {
        Optional<Version> version = found.manifest().version();
        String remedy;
        if (version.isEmpty()) {
            remedy = "Give " + found.name() + " a version, or drop the range from " + mod + ".";
        } else if (isReleaseAccepted(relation, version.get())) {
            remedy = "A range takes a pre-release only if it names one. Use a release of " + found.name()
                    + ", or the range ^" + version.get() + ".";
        } else if (isTooOld(relation, version.get())) {
            remedy = "Update " + found.name() + ", or use an older " + mod + ".";
        } else {
            remedy = "Update " + mod + ", or use an older " + found.name() + ".";
        }
        return new Problem(
                mod, Code.WRONG_VERSION, mod + " needs " + show(relation) + ", but " + has(found) + ". " + remedy);
    }

    static Problem canGoWithout(Problem problem, String optional) {
        return new Problem(
                problem.mod(),
                problem.code(),
                problem.message() + " Or unload " + problem.mod() + " first: it can load without " + optional + ".");
    }

    private static boolean isReleaseAccepted(Relation relation, Version version) {
        return relation.accepts(
                Optional.of(new Version(version.major(), version.minor(), version.patch(), List.of(), "")));
    }

    private static boolean isTooOld(Relation relation, Version version) {
        return relation.range().orElseThrow().reachesAbove(version);
    }

    static Problem wrongBuiltIn(String mod, Relation relation, Version actual) {
        return new Problem(
                mod,
                Code.WRONG_VERSION,
                mod + " needs " + show(relation) + ", but this is " + relation.name() + " " + actual
                        + ". Run on another " + relation.name() + ", or use another version of " + mod + ".");
    }

    static Problem dependencyFailed(String mod, String dependency, Problem cause) {
        return new Problem(
                mod, Code.DEPENDENCY_FAILED, mod + " needs " + dependency + ", which cannot load: " + cause.message());
    }

    static Problem switchedOff(String mod, String dependency) {
        return new Problem(
                mod,
                Code.DEPENDENCY_DISABLED,
                mod + " needs " + dependency + ", which is switched off with disable --keep. Run: enable "
                        + Text.word(dependency));
    }

    static Problem preloadDependency(String mod, String dependency) {
        return new Problem(
                mod,
                Code.PRELOAD_DEPENDENCY,
                mod + " is a preload mod, so it starts before " + dependency + " and cannot depend on it. Make " + mod
                        + " an ordinary mod, or " + dependency + " a preload mod.");
    }

    static Problem cycle(String mod, List<Node> cycle) {
        List<String> names = cycle.stream().limit(LONGEST_CYCLE).map(Node::name).toList();
        String path = String.join(" -> ", names) + (cycle.size() > LONGEST_CYCLE ? " -> ... -> " + names.get(0) : "");
        return new Problem(
                mod,
                Code.CYCLE,
                mod + " is caught in a cycle of required dependencies: " + path
                        + ". Make one of them optional, or drop it.");
    }

    static Problem conflict(String rejected, String declarer, Relation conflict, PlanInput target) {
        return new Problem(
                rejected,
                Code.CONFLICT,
                declarer + " conflicts with " + show(conflict) + ", and " + has(target) + ". Remove " + declarer
                        + " or " + target.name() + ".");
    }

    static Problem conflictWithBuiltIn(String mod, Relation conflict, Version actual) {
        return new Problem(
                mod,
                Code.CONFLICT,
                mod + " conflicts with " + show(conflict) + ", and this is " + conflict.name() + " " + actual
                        + ". Run on another " + conflict.name() + ", or remove " + mod + ".");
    }

    static String optionalInWrongVersion(String mod, Relation relation, PlanInput found) {
        return mod + " can use " + show(relation) + ", but " + has(found) + ", so it goes without.";
    }

    static String optionalOfPreload(String mod, String dependency) {
        return mod + " is a preload mod, so it starts before " + dependency + " and goes without it.";
    }

    static String edgeDropped(String later, String earlier, boolean optional) {
        return optional
                ? later + " goes without its optional dependency " + earlier + ", which would close a cycle."
                : earlier + " cannot load before " + later + " as it asks, because that would close a cycle.";
    }

    static String loadBeforeTooLate(String mod, PlanInput other) {
        return mod + " asks to load before " + other.name() + ", which "
                + (other.manifest().isPreload()
                        ? "is a preload mod."
                        : "is already loaded. A restart puts them in order.");
    }

    static String severalManagers(PlanInput mod, List<PlanInput> providers, PlanInput chosen) {
        return Text.list(providers.stream().map(PlanInput::name).toList()) + " each provide the type of " + mod.name()
                + ", which gets " + chosen.name() + ". To choose, name one under \"dependencies\".";
    }

    static String switchedOffButAbsent(String name, Set<String> mods) {
        return "disabled.json names " + Text.quote(name) + ", which is not installed."
                + Spelling.didYouMean(name, mods);
    }

    static String unusedPassiveFailed(Problem problem) {
        return "No mod uses the passive mod " + problem.mod() + ", which could not load: " + problem.message();
    }

    private static String has(PlanInput mod) {
        return mod.label() + " has "
                + mod.manifest().version().map(Version::toString).orElse("no version");
    }

    private static String show(Relation relation) {
        return Text.printable(relation.toString());
    }
}
