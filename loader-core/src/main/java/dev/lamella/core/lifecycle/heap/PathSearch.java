package dev.lamella.core.lifecycle.heap;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the shortest path from a root to some objects, breadth first, by the strongest kind of reference that leads there. */
final class PathSearch {
    /** Each kind of search also follows what those before it do. */
    enum Reach {
        STRONG,
        /** Through the runtime's watch over a mod's leftover work, which only follows from that work. */
        WATCHED,
        SOFT
    }

    private final HeapDump heap;
    private final ObjectIndex index;
    private final References references;
    private final Set<String> watchers;
    /**
     * For each slot, the number of the slot from which it was reached, plus one. A root stores its own number plus one.
     */
    private final MappedFile parents;

    private final MappedFile queue;
    private long queued;

    PathSearch(HeapDump heap, ObjectIndex index, Set<String> watchers, Path folder) throws IOException {
        this.heap = heap;
        this.index = index;
        this.references = new References(heap);
        this.watchers = watchers;
        this.parents = MappedFile.create(folder.resolve("parents"), index.slots * Integer.BYTES);
        this.queue = MappedFile.create(folder.resolve("queue"), heap.objects * Integer.BYTES);
    }

    /** How each of these slots is reached, if it is. */
    Map<Long, Reach> find(Set<Long> targets) {
        Map<Long, Reach> found = new HashMap<>();
        for (Reach reach : Reach.values()) {
            heap.roots.forEach(root -> add(index.slotOf(root.id()), ObjectIndex.NONE, reach));
            Deque<Long> missing = new ArrayDeque<>(targets);
            for (long next = 0; next < queued && !missing.isEmpty(); next++) {
                long slot = queue.u4(next * Integer.BYTES);
                references.forEach(index.positionOf(slot), (id, soft, declarer, field) -> {
                    if (!soft || reach == Reach.SOFT) {
                        add(index.slotOf(id), slot, reach);
                    }
                });
                while (!missing.isEmpty() && isReached(missing.element())) {
                    found.putIfAbsent(missing.remove(), reach);
                }
            }
            missing.stream().filter(this::isReached).forEach(slot -> found.putIfAbsent(slot, reach));
        }
        return found;
    }

    private void add(long slot, long parent, Reach reach) {
        if (slot != ObjectIndex.NONE && !isReached(slot) && (reach != Reach.STRONG || !isWatcher(slot))) {
            parents.putU4(slot * Integer.BYTES, (parent == ObjectIndex.NONE ? slot : parent) + 1);
            queue.putU4(queued++ * Integer.BYTES, slot);
        }
    }

    private boolean isWatcher(long slot) {
        DumpedClass type = heap.classOf(index.positionOf(slot));
        return type != null && watchers.contains(type.name());
    }

    private boolean isReached(long slot) {
        return parents.u4(slot * Integer.BYTES) != 0;
    }

    /** The positions of the objects from a root to one that has been reached. */
    List<Long> pathTo(long target) {
        Deque<Long> path = new ArrayDeque<>();
        for (long slot = target, child = ObjectIndex.NONE;
                slot != child;
                child = slot, slot = parents.u4(slot * Integer.BYTES) - 1) {
            path.push(index.positionOf(slot));
        }
        return List.copyOf(path);
    }
}
