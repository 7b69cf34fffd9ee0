package dev.lamella.core.facility.jvm;

import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Loads a native library for a mod. The JVM lets only one class loader load a library file, so any other class loader
 * gets a copy of the file.
 */
public final class NativeLibraries {
    /** The JDK's methods whose calls come to the method of the same name here. */
    static final String REPLACED = """
            java.lang.System load loadLibrary
            java.lang.Runtime load loadLibrary
            """;

    private static final Pattern TAKEN =
            Pattern.compile("Native Library (.+) (already|is being) loaded in another classloader");

    /** The names and paths that a copy has been loaded for, since loading one again must do nothing. */
    private final Set<String> copied = ConcurrentHashMap.newKeySet();

    private NativeLibraries() {}

    public static void load(String path, Lookup caller) throws Throwable {
        load("load", path, caller);
    }

    public static void load(Runtime runtime, String path, Lookup caller) throws Throwable {
        load("load", path, caller);
    }

    public static void loadLibrary(String name, Lookup caller) throws Throwable {
        load("loadLibrary", name, caller);
    }

    public static void loadLibrary(Runtime runtime, String name, Lookup caller) throws Throwable {
        load("loadLibrary", name, caller);
    }

    /** Tries the original file first, because a library may look for others beside its own file. */
    private static void load(String method, String library, Lookup caller) throws Throwable {
        ModEffects mod = ModEffects.of(caller);
        Set<String> copied = mod.part(NativeLibraries.class, unused -> new NativeLibraries()).copied;
        if (copied.contains(library)) {
            return;
        }
        try {
            callAs(caller, method, library);
        } catch (UnsatisfiedLinkError e) {
            Matcher taken = TAKEN.matcher(String.valueOf(e.getMessage()));
            String copy = taken.matches() ? mod.loader.resources().nativeCopyOf(Path.of(taken.group(1))) : null;
            if (copy == null) {
                throw e;
            }
            callAs(caller, "load", copy);
            copied.add(library);
        }
    }

    /** The JVM binds a library to the class loader of whoever calls. */
    private static void callAs(Lookup caller, String method, String library) throws Throwable {
        caller.findStatic(System.class, method, MethodType.methodType(void.class, String.class))
                .invoke(library);
    }
}
