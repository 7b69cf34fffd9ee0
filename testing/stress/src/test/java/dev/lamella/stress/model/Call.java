package dev.lamella.stress.model;

/** A call of the runtime into a mod. */
record Call(String mod, Hook callback) {
    enum Hook {
        /** {@code ModManager.load}, of a custom type. */
        PREPARE,
        LOAD,
        ENABLE,
        READY,
        CHECK_DISABLE,
        CHECK_UNLOAD,
        DISABLE,
        UNLOAD,
        /** The {@code close} of something that the mod owns. */
        CLOSE;

        boolean starts() {
            return this == PREPARE || this == LOAD || this == ENABLE;
        }

        boolean asks() {
            return this == CHECK_DISABLE || this == CHECK_UNLOAD;
        }
    }

    @Override
    public String toString() {
        return mod + ":" + callback;
    }
}
