package dev.lamella.core.facility.config;

import dev.lamella.api.DataType;
import org.jspecify.annotations.Nullable;

/** The type of a mod's settings, and the values that it has without a file. */
record Defaults(DataType<?> type, Record values) {
    /** The settings as a whole. */
    Key top() {
        return Key.top(type);
    }

    @Nullable
    Object tree() {
        return SettingsTree.of(values);
    }
}
