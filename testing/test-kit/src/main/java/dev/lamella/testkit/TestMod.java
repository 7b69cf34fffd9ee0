package dev.lamella.testkit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A mod to build with {@link TestHome#add}. The mod {@code shop} is the module {@code m.shop}, with the entry
 * {@code m.shop.Entry}, and exports {@code m.shop.api.Api}, whose {@code id()} gives its tag. Each callback appends
 * {@code tag:step} to the home's trace. The Java given here has {@code mod}, {@code trace(Object)} and
 * {@code sees(className)} in scope, and the API and the common JDK packages imported.
 */
public final class TestMod {
    private static final List<String> STEPS = List.of("Load", "Enable", "Ready", "Disable", "Unload");
    private static final String IMPORTS = """
            import dev.lamella.api.*; import java.nio.file.*; import java.time.*;
            import java.util.*; import java.util.concurrent.*; import java.util.concurrent.atomic.*;
            """;
    private static final String ENTRY = """
            public class Entry implements ModEntry {
                interface Answer { Object to(List<String> args) throws Throwable; }
                public static void trace(Object line) {
                    try (var out = new java.io.FileOutputStream("the trace file", true)) {
                        out.write((line + "\\n").getBytes("UTF-8"));
                    } catch (java.io.IOException e) { throw new java.io.UncheckedIOException(e); }
                }
                static void command(ModContext mod, String name, Answer answer) {
                    mod.commands().register(name, "A test command", args -> {
                        try { return String.valueOf(answer.to(args)); } catch (Throwable e) { return "threw " + e; }
                    });
                }
                static boolean sees(String name) {
                    try { return Class.forName(name) != null; } catch (ClassNotFoundException e) { return false; }
                }
                %s
            }
            """;

    final String name;
    final Map<String, Object> manifest = new LinkedHashMap<>();
    /** The mods that the manifest names, each with the modifier of its {@code requires}. */
    final Map<String, String> requires = new LinkedHashMap<>();

    final List<Path> libs = new ArrayList<>();
    final List<Path> against = new ArrayList<>();
    final TestJar jar = new TestJar();
    String moduleName;
    boolean plain;

    @Nullable
    String jarFile;

    private final Map<String, List<Map<String, String>>> relations = new HashMap<>();
    private final Map<String, String> callbacks = new HashMap<>();
    private final Map<String, String> classes = new LinkedHashMap<>();
    private String tag;
    private String members = "";
    private String api = "";
    private String directives = "";

    private TestMod(String name) {
        this.name = name;
        this.tag = name;
        this.moduleName = "m." + name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "_");
        manifest.put("name", name);
        manifest.put("version", "1.0.0");
    }

    public static TestMod mod(String name) {
        return new TestMod(name);
    }

    public TestMod version(String version) {
        return with("version", version);
    }

    /** Sets any key of the manifest. */
    public TestMod with(String key, Object value) {
        manifest.put(key, value);
        return this;
    }

    /** Adds required dependencies, each a name or {@code name@range}. */
    public TestMod needs(String... mods) {
        return relate("dependencies", "", mods);
    }

    /** Adds optional dependencies, each a name or {@code name@range}. */
    public TestMod wants(String... mods) {
        return relate("optionalDependencies", "static", mods);
    }

    private TestMod relate(String key, String modifier, String... mods) {
        List<Map<String, String>> list = relations.computeIfAbsent(key, unused -> new ArrayList<>());
        for (String mod : mods) {
            String[] parts = mod.split("@", 2);
            list.add(parts.length == 1 ? Map.of("name", mod) : Map.of("name", parts[0], "version", parts[1]));
            requires.put(parts[0], modifier);
        }
        return with(key, list);
    }

    /** Tells this build apart from another, in the trace and in {@code Api.id()}. */
    public TestMod tag(String tag) {
        this.tag = tag;
        return this;
    }

    public TestMod onLoad(String java) {
        return callback("Load", java);
    }

    public TestMod onEnable(String java) {
        return callback("Enable", java);
    }

    public TestMod onReady(String java) {
        return callback("Ready", java);
    }

    public TestMod onDisable(String java) {
        return callback("Disable", java);
    }

    public TestMod onUnload(String java) {
        return callback("Unload", java);
    }

    private TestMod callback(String step, String java) {
        callbacks.merge(step, java, String::concat);
        return this;
    }

    /** Registers a command whose output is a Java expression over {@code args}, or {@code threw ...}. */
    public TestMod command(String command, String expression) {
        return onEnable("command(mod, \"" + command + "\", args -> " + expression + ");");
    }

    /** Adds members to the entry class. */
    public TestMod members(String java) {
        members += java;
        return this;
    }

    /** Adds members to the exported class {@code Api}. */
    public TestMod api(String java) {
        api += java;
        return this;
    }

    /** Adds a class beside the entry, in the package that is not exported. */
    public TestMod type(String simpleName, String java) {
        classes.put(simpleName, java);
        return this;
    }

    /** Adds directives to {@code module-info}. */
    public TestMod module(String java) {
        directives += java;
        return this;
    }

    /** Names the module, and its package, otherwise than after the mod. */
    public TestMod moduleName(String moduleName) {
        this.moduleName = moduleName;
        return this;
    }

    public TestMod resource(String path, String text) {
        jar.resource(path, text);
        return this;
    }

    /** Puts jars into {@code lib/}, and compiles against them. */
    public TestMod libs(Path... jars) {
        libs.addAll(List.of(jars));
        return against(jars);
    }

    /** Compiles against jars that the mod does not carry. */
    public TestMod against(Path... jars) {
        against.addAll(List.of(jars));
        return this;
    }

    /** Annotates the package of the entry. */
    public TestMod packageAnnotation(String annotation) {
        jar.source(moduleName + ".package-info", annotation);
        return this;
    }

    /** Leaves out {@code module-info}. */
    public TestMod plain() {
        plain = true;
        return this;
    }

    /** Makes it a jar mod, in a file of that name. */
    public TestMod asJar(String fileName) {
        jarFile = fileName;
        return this;
    }

    void addSources(Path trace, String requiresDirectives) {
        var body = new StringBuilder(members);
        for (String step : STEPS) {
            body.append(
                    "\n@Override public void on%s(ModContext mod) throws Exception { trace(\"%s:%s\"); if (true) { %s } }"
                            .formatted(step, tag, step.toLowerCase(Locale.ROOT), callbacks.getOrDefault(step, "")));
        }
        jar.source(moduleName + ".Entry", IMPORTS + ENTRY.formatted(body)).constant("the trace file", trace.toString());
        jar.source(
                moduleName + ".api.Api",
                IMPORTS + "public class Api { public static String id() { return \"" + tag + "\"; } " + api + " }");
        classes.forEach((simpleName, java) -> jar.source(moduleName + "." + simpleName, IMPORTS + java));
        if (plain) {
            jar.resource("META-INF/services/dev.lamella.api.ModEntry", moduleName + ".Entry\n");
        } else {
            jar.source(
                    "module-info",
                    "module %1$s { requires dev.lamella.api; exports %1$s.api; %2$s provides dev.lamella.api.ModEntry with %1$s.Entry; }"
                            .formatted(moduleName, requiresDirectives + directives));
        }
    }
}
