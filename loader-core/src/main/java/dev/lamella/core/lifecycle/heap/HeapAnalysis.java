package dev.lamella.core.lifecycle.heap;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The program that analyses a dump. Its arguments are the folder that has the dump; the class of the weak references to
 * unloaded mods' loaders; the class of those loaders; and the classes that watch over leftover work.
 */
public final class HeapAnalysis {
    public static final String DUMP = "heap.hprof";
    /** For each loader that is held: its name, whether softly, the length of its chain, and each {@link Link}. */
    public static final String RESULT = "chains";

    /** With their nested classes, these are all that the program needs. */
    public static final List<Class<?>> CLASSES = List.of(
            HeapAnalysis.class,
            Chains.class,
            DumpedClass.class,
            HeapDump.class,
            Link.class,
            MappedFile.class,
            ObjectIndex.class,
            PathSearch.class,
            References.class);

    private HeapAnalysis() {}

    public static void main(String[] args) throws IOException {
        // Nobody would read the result, or delete these files.
        var unused =
                ProcessHandle.current().parent().map(runtime -> runtime.onExit().thenRun(() -> System.exit(1)));
        Path folder = Path.of(args[0]);
        var heap = new HeapDump(folder.resolve(DUMP));
        var index = new ObjectIndex(heap, folder.resolve("index"));
        Map<Long, Long> loaders = unloaded(heap, index, args[1]);
        var search = new PathSearch(heap, index, Set.copyOf(List.of(args).subList(3, args.length)), folder);
        var chains = new Chains(heap, index, args[2], Set.copyOf(loaders.values()));
        try (var out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(folder.resolve(RESULT))))) {
            for (Map.Entry<Long, PathSearch.Reach> found :
                    search.find(loaders.keySet()).entrySet()) {
                List<Link> chain = chains.describe(search.pathTo(found.getKey()));
                out.writeUTF(chains.nameOfLoader(Objects.requireNonNull(loaders.get(found.getKey()))));
                out.writeBoolean(found.getValue() == PathSearch.Reach.SOFT);
                out.writeInt(chain.size());
                for (Link link : chain) {
                    link.write(out);
                }
            }
        }
    }

    /** The id of each unloaded mod's loader, by its slot. */
    private static Map<Long, Long> unloaded(HeapDump heap, ObjectIndex index, String referenceClass) {
        Set<Long> types = heap.classes.values().stream()
                .filter(type -> type.name().equals(referenceClass))
                .map(DumpedClass::id)
                .collect(Collectors.toSet());
        Map<Long, Long> loaders = new HashMap<>();
        heap.forEachRecord(at -> {
            if (heap.file.u1(at) == HeapDump.INSTANCE && types.contains(heap.file.u8(at + 13))) {
                long id = heap.file.u8(heap.field(at, Reference.class.getName(), "referent"));
                loaders.put(index.slotOf(id), id);
            }
        });
        loaders.remove(ObjectIndex.NONE);
        return loaders;
    }
}
