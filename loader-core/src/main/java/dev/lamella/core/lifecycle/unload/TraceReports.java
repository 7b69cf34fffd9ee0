package dev.lamella.core.lifecycle.unload;

import dev.lamella.api.LeakTrace;
import dev.lamella.api.LeakTrace.Strength;
import dev.lamella.core.lifecycle.heap.Link;
import dev.lamella.core.loading.manager.ModManagerRegistry;
import dev.lamella.core.support.text.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Describes the chains that hold unloaded mods. The copies of a mod that are held in the same way share a report. */
final class TraceReports {
    private static final String OWN_PACKAGE =
            LeakDetector.class.getPackageName().replace("lifecycle.unload", "");

    private final List<UnloadedMod> leaked;
    private final Map<String, HeapTracer.Chain> chains;

    private record Finding(String mod, Strength strength, List<String> chain, String advice) {}

    TraceReports(List<UnloadedMod> leaked, Map<String, HeapTracer.Chain> chains) {
        this.leaked = leaked;
        this.chains = chains;
    }

    List<LeakTrace> all() {
        // The threads of two copies differ in their numbers.
        Function<UnloadedMod, String> alike =
                mod -> mod.mod + "\n" + findingOf(mod).toString().replaceAll("\\d+", "");
        return leaked.stream()
                .collect(Collectors.groupingBy(alike, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(copies -> report(findingOf(copies.get(0)), copies))
                .toList();
    }

    private Finding findingOf(UnloadedMod mod) {
        HeapTracer.Chain chain = chains.get(mod.loaderName);
        if (chain == null) {
            return new Finding(
                    mod.mod,
                    Strength.UNKNOWN,
                    List.of(),
                    "Nothing in the heap dump leads to it. A dump leaves out what the JVM keeps with a class, such as the values of a ClassValue.");
        }
        List<String> steps = chain.links().stream()
                .map(link -> Text.printable(link.text())
                        + ownerOf(link).map(owner -> " (" + owner + ")").orElse(""))
                .toList();
        return chain.soft()
                ? new Finding(
                        mod.mod,
                        Strength.SOFT,
                        steps,
                        "That is harmless: the JVM clears a soft reference before memory runs out.")
                : new Finding(mod.mod, Strength.STRONG, steps, advice(chain.links()));
    }

    /** The field to clear is the last one that is neither the JDK's nor the runtime's. */
    private String advice(List<Link> links) {
        for (int i = links.size() - 1; i >= 0; i--) {
            Link link = links.get(i);
            Optional<String> owner = ownerOf(link);
            if (leaked.stream().anyMatch(other -> other.loaderName.equals(link.owner()))) {
                return "It goes when " + owner.orElseThrow() + " does.";
            }
            if (owner.isPresent() && !link.text().contains(OWN_PACKAGE)) {
                return "The field " + Text.printable(link.text().replace("static ", "")) + " belongs to " + owner.get()
                        + ", which must let go of it.";
            }
        }
        return links.get(0).kind() == Link.Kind.THREAD
                ? "It goes when " + Text.printable(links.get(0).text()) + " ends, or lets go of it."
                : "No field of a mod or of the host is on the way.";
    }

    private Optional<String> ownerOf(Link link) {
        if (link.owner().equals(Link.JDK) || link.owner().equals(Link.HOST)) {
            return Optional.of(link.text().contains(OWN_PACKAGE) ? "Lamella" : "the host")
                    .filter(name -> link.owner().equals(Link.HOST));
        }
        String mod = Text.printable(ModManagerRegistry.modOfLoader(link.owner()));
        return Optional.of(
                leaked.stream().anyMatch(other -> other.loaderName.equals(link.owner())) ? "the unloaded " + mod : mod);
    }

    private static LeakTrace report(Finding finding, List<UnloadedMod> copies) {
        String how = switch (finding.strength()) {
            case STRONG -> " It is held strongly, by";
            case SOFT -> " It is held only softly, by";
            case UNKNOWN -> "";
        };
        String chain = finding.chain().isEmpty()
                ? " "
                : finding.chain().stream().collect(Collectors.joining("\n  -> ", "\n  ", "\n"));
        return new LeakTrace(
                finding.mod(),
                copies.size(),
                finding.strength(),
                finding.chain(),
                UnloadedMod.stillInMemory(copies) + how + chain + finding.advice());
    }
}
