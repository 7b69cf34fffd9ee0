package dev.lamella.stress.files;

/** A file that a mod's own code writes in its folder during a command: the old code as it stops, or the new as it starts. */
record Write(Mod mod, boolean byNewCode, String inFolder, When when) {
    enum When {
        ALWAYS,
        IF_ABSENT,
        IF_PRESENT
    }

    String path() {
        return mod.path(inFolder);
    }

    Node content() {
        return Node.file(inFolder + " by the " + (byNewCode ? "new" : "old") + " code");
    }

    /** Repeats on the model a write that has happened. The real file may have been absent only by a fault. */
    void applyTo(Tree tree) {
        if (when != When.IF_ABSENT || tree.get(path()) == null) {
            tree.put(path(), content());
        }
    }

    @Override
    public String toString() {
        return (byNewCode ? "new" : "old") + " code writes " + path() + " " + when;
    }
}
