package dev.lamella.stress.files;

/** A file operation that is about to happen, on a path relative to the {@link Sandbox}. */
record Operation(Kind kind, String path) {
    enum Kind {
        OPEN,
        LIST,
        CREATE,
        WRITE,
        SYNC,
        COPY,
        MOVE,
        DELETE,
        SET_ATTRIBUTE
    }

    boolean needsSpace() {
        return kind == Kind.CREATE || writesBytes();
    }

    boolean writesBytes() {
        return kind == Kind.WRITE || kind == Kind.COPY;
    }

    @Override
    public String toString() {
        return kind + " " + path;
    }
}
