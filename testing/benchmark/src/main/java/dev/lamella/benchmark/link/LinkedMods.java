package dev.lamella.benchmark.link;

import dev.lamella.testkit.TestHome;
import dev.lamella.testkit.TestMod;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The mod {@code base}, and ten dependents of 200 classes. Each class implements an interface of it and calls it. */
public final class LinkedMods {
    private static final int DEPENDENTS = 10;
    private static final int CLASSES_OF_A_DEPENDENT = 200;
    private static final int METHODS_OF_A_CLASS = 8;
    private static final int METHODS_OF_BASE = 100;

    private LinkedMods() {}

    /** Builds them in an empty folder, and returns the home. */
    public static Path write(Path work) {
        var home = new TestHome(work);
        TestMod base = TestMod.mod("base").api("public interface Rule { long apply(String name); }");
        for (int i = 0; i < METHODS_OF_BASE; i++) {
            base.api("public static long price%d(String name) { return name.length(); }".formatted(i));
        }
        home.add(base);
        for (int i = 0; i < DEPENDENTS; i++) {
            TestMod dependent = TestMod.mod("user" + i).needs("base");
            for (int part = 0; part < CLASSES_OF_A_DEPENDENT; part++) {
                dependent.type("Part" + part, part(part));
            }
            home.add(dependent);
        }
        return home.dir();
    }

    private static String part(int part) {
        String methods = IntStream.range(0, METHODS_OF_A_CLASS)
                .mapToObj(
                        i -> "long step%d(String name) { names.add(name.trim()); return m.base.api.Api.price%d(name); }"
                                .formatted(i, (part * METHODS_OF_A_CLASS + i) % METHODS_OF_BASE))
                .collect(Collectors.joining("\n"));
        return """
                class Part%d implements m.base.api.Api.Rule {
                    final List<String> names = new ArrayList<>();
                    public long apply(String name) { return new Part%d().step0(name); }
                    %s
                }
                """.formatted(part, (part + 1) % CLASSES_OF_A_DEPENDENT, methods);
    }
}
