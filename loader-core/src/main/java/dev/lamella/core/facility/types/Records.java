package dev.lamella.core.facility.types;

import dev.lamella.api.DataType;
import dev.lamella.core.loading.layer.ModLayer;
import dev.lamella.core.support.json.Fields;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.ErrorText;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Describes a mod's classes with the runtime's right to open them, and finds the fields of records by what a user has typed. */
public final class Records {
    private Records() {}

    /**
     * Describes a class of a mod, whatever its access.
     *
     * @throws IllegalArgumentException if it is a record whose module keeps it from the runtime
     */
    public static <T> DataType<T> describe(Class<T> type) {
        if (type.isRecord()) {
            open(type.getDeclaredConstructors()[0]);
        }
        return DataType.of(type, Records::open);
    }

    private static void open(AccessibleObject member) {
        Class<?> type = ((Member) member).getDeclaringClass();
        ModLayer.openToRuntime(type);
        if (!member.trySetAccessible()) {
            throw new IllegalArgumentException("Lamella cannot make a " + type.getName()
                    + ". Add to its module-info.java: opens " + type.getPackageName() + " to dev.lamella.core;");
        }
    }

    public static List<String> keys(DataType<?> type) {
        return type.fields().stream().map(DataType.Field::name).toList();
    }

    /** The field that a key means, in any letter case; {@code null} if there is none, or the type is no record. */
    public static DataType.@Nullable Field field(DataType<?> type, String key) {
        List<String> known = keys(type);
        String name = Fields.match(key, known);
        return name == null ? null : type.fields().get(known.indexOf(name));
    }

    /** Makes a record, whose constructor may refuse the values. */
    public static <T> T make(DataType<T> type, @Nullable Object[] values) throws BadInput {
        try {
            return type.make(values);
        } catch (InvocationTargetException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new BadInput(Objects.requireNonNullElse(cause.getMessage(), ErrorText.describe(cause)));
        }
    }
}
