package dev.lamella.core.lifecycle.heap;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Puts a path through a dump into words. */
final class Chains {
    private static final int LONGEST = 60;

    private final HeapDump heap;
    private final ObjectIndex index;
    private final String modLoaderClass;
    private final Set<Long> leaked;

    /** {@code leaked} has the ids of the loaders of all the unloaded mods. */
    Chains(HeapDump heap, ObjectIndex index, String modLoaderClass, Set<Long> leaked) {
        this.heap = heap;
        this.index = index;
        this.modLoaderClass = modLoaderClass;
        this.leaked = leaked;
    }

    /** The chain to the first thing of the loader at the path's end. It begins at the last static field of a class that stays. */
    List<Link> describe(List<Long> path) {
        long loader = idOf(path.get(path.size() - 1));
        List<Link> chain = new ArrayList<>(root(idOf(path.get(0))));
        int i = 0;
        for (; idOf(path.get(i)) != loader && typeOf(path.get(i)).loader() != loader; i++) {
            Link link = link(path.get(i), idOf(path.get(i + 1)));
            if (link.kind() == Link.Kind.FIELD && isClass(path.get(i)) && stays(typeOf(path.get(i)))) {
                chain.clear();
            }
            // A linked list takes the same step for each of its items.
            if (chain.isEmpty() || !link.equals(chain.get(chain.size() - 1))) {
                chain.add(link);
            }
        }
        if (chain.size() > LONGEST) {
            chain.subList(LONGEST / 2, chain.size() - LONGEST / 2).clear();
            chain.add(LONGEST / 2, other("..."));
        }
        long end = path.get(i);
        chain.add(other(
                idOf(end) == loader
                        ? "its class loader"
                        : (isClass(end) ? "its class " : "an object of its class ")
                                + plain(typeOf(end).name())));
        return chain;
    }

    private List<Link> root(long id) {
        HeapDump.Root root = heap.roots.stream()
                .filter(known -> known.id() == id)
                .min(Comparator.comparing(known -> known.thread() == 0))
                .orElseThrow();
        Long thread = heap.threads.get(root.thread());
        if (thread == null) {
            return List.of(other("the JVM, or native code"));
        }
        var first = new Link(Link.Kind.THREAD, "the thread \"" + text(thread, Thread.class, "name") + "\"", Link.JDK);
        String method = heap.methodOf(root);
        return thread == id
                ? List.of(first)
                : List.of(first, other("a local variable" + (method.isEmpty() ? "" : " of " + plain(method))));
    }

    private Link link(long from, long to) {
        List<Link> links = new ArrayList<>();
        new References(heap).forEach(from, (id, soft, declarer, field) -> {
            if (id != to) {
                return;
            }
            if (declarer == null) {
                links.add(other("an element of the array"));
            } else if (field == null) {
                links.add(other(
                        !isClass(from)
                                ? "the class " + plain(declarer.name())
                                : id == declarer.loader() ? "the loader of that class" : "the superclass"));
            } else if (soft) {
                links.add(other("a soft reference"));
            } else {
                links.add(new Link(
                        Link.Kind.FIELD,
                        (isClass(from) ? "static " : "") + plain(declarer.name()) + "." + field.name(),
                        ownerOf(declarer)));
            }
        });
        return links.get(0);
    }

    /** Without the address that the name of a hidden class has, so that the chains of two copies are equal. */
    private static String plain(String className) {
        return className.replaceAll("(\\$\\d+)?[+./]0x\\p{XDigit}+", "");
    }

    private boolean stays(DumpedClass type) {
        String loader = loaderClassOf(type);
        return plain(type.name()).equals(type.name())
                && !leaked.contains(type.loader())
                && (type.loader() == 0 || loader.equals(modLoaderClass) || loader.startsWith("jdk.internal.loader."));
    }

    private String ownerOf(DumpedClass type) {
        String loader = loaderClassOf(type);
        if (type.loader() == 0 || loader.endsWith("$PlatformClassLoader")) {
            return Link.JDK;
        }
        for (long id = type.loader();
                id != 0;
                id = heap.file.u8(heap.field(positionOf(id), ClassLoader.class.getName(), "parent"))) {
            if (typeOf(positionOf(id)).name().equals(modLoaderClass)) {
                return nameOfLoader(id);
            }
        }
        return Link.HOST;
    }

    String nameOfLoader(long id) {
        return text(id, ClassLoader.class, "name");
    }

    private String loaderClassOf(DumpedClass type) {
        return type.loader() == 0 ? "" : typeOf(positionOf(type.loader())).name();
    }

    private String text(long object, Class<?> declarer, String field) {
        long string = positionOf(heap.file.u8(heap.field(positionOf(object), declarer.getName(), field)));
        return heap.text(string, positionOf(heap.file.u8(heap.field(string, String.class.getName(), "value"))));
    }

    /** The class of an object, or the class that it is. */
    private DumpedClass typeOf(long at) {
        return Objects.requireNonNull(isClass(at) ? heap.classes.get(idOf(at)) : heap.classOf(at));
    }

    private boolean isClass(long at) {
        return heap.file.u1(at) == HeapDump.CLASS;
    }

    private long idOf(long at) {
        return heap.file.u8(at + 1);
    }

    private long positionOf(long id) {
        return index.positionOf(index.slotOf(id));
    }

    private static Link other(String text) {
        return new Link(Link.Kind.OTHER, text, Link.JDK);
    }
}
