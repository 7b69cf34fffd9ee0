package dev.lamella.stress.files;

/** A mod's name, and where its files lie. */
record Mod(String name, String folder) {
    static final String MANIFEST = "manifest.json";
    static final String ENTRY = "mod.jar";

    String path(String inFolder) {
        return folder + "/" + inFolder;
    }

    /** Where it lies while it is a jar mod. */
    String jar() {
        return Tree.MODS + "/" + name + ".jar";
    }

    /** Whether a file at this path makes a start find the mod. */
    boolean isFoundBy(String path) {
        return path.equals(jar()) || path.equals(path(MANIFEST));
    }

    boolean isLibrary(String path) {
        return path.startsWith(path("lib/")) && path.endsWith(".jar");
    }

    boolean isSeed(String path) {
        return path.startsWith(path("config/")) || path.startsWith(path("data/"));
    }
}
