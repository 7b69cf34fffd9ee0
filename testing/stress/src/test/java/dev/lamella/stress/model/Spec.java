package dev.lamella.stress.model;

import dev.lamella.api.LoadingPhase;
import dev.lamella.stress.Puppets;
import java.util.List;
import java.util.stream.Stream;

/**
 * One version of a mod's files.
 *
 * @param revision tells apart two writes of one major version
 */
record Spec(
        String name,
        Type type,
        boolean passive,
        LoadingPhase phase,
        int major,
        int revision,
        List<Edge> edges,
        Condition condition,
        Link link,
        boolean overlap) {
    enum Type {
        NATIVE,
        PRELOAD,
        CUSTOM
    }

    enum Condition {
        SOUND,
        BAD_MANIFEST,
        DAMAGED_LIBRARY,
        DELETED
    }

    /** The mod's part in the one link between classes that a history can break. */
    enum Link {
        NONE,
        CALLS_ENGINE,
        LACKS_METHOD
    }

    /** A relation to another mod, in any version or only in version 1. */
    record Edge(String to, boolean required, boolean onlyFirstMajor) {
        boolean accepts(Spec other) {
            return !onlyFirstMajor || other.major == 1;
        }

        @Override
        public String toString() {
            return (required ? "needs " : "wants ") + to + (onlyFirstMajor ? "^1" : "");
        }
    }

    /** The written relations, and the one that a custom type implies. */
    List<Edge> relations() {
        return type == Type.CUSTOM
                ? Stream.concat(edges.stream(), Stream.of(new Edge(Puppets.ENGINE, true, false)))
                        .toList()
                : edges;
    }

    List<String> required() {
        return relations().stream().filter(Edge::required).map(Edge::to).toList();
    }

    boolean preload() {
        return type == Type.PRELOAD;
    }

    String version() {
        return major + "." + revision + ".0";
    }

    /** Whether it claims the second key of its kept state, which the other versions must carry on. */
    boolean claimsBothKeys() {
        return revision % 2 == 0;
    }

    Spec revised(int next) {
        return new Spec(name, type, passive, phase, major, next, edges, condition, link, overlap);
    }

    Spec withoutOverlap() {
        return new Spec(name, type, passive, phase, major, revision, edges, condition, link, false);
    }

    @Override
    public String toString() {
        return name + " " + major + ".x " + type + (passive ? " passive " : " ") + phase + " " + edges + " " + condition
                + " " + link + (overlap ? " overlap" : "");
    }
}
