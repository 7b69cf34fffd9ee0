package dev.lamella.core.facility.types;

import dev.lamella.core.loading.layer.ModLayer;
import dev.lamella.core.support.json.Fields;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.ErrorText;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reflection on a mod's records. Nothing is cached, so nothing here can keep a mod in memory. */
public final class Records {
    private Records() {}

    public static List<String> keys(Class<?> type) {
        return Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getName)
                .toList();
    }

    /** The component that a key means, in any letter case; {@code null} if there is none, or the type is no record. */
    public static @Nullable RecordComponent component(Class<?> type, String key) {
        List<String> known = type.isRecord() ? keys(type) : List.of();
        String name = Fields.match(key, known);
        return name == null ? null : type.getRecordComponents()[known.indexOf(name)];
    }

    public static @Nullable Object get(@Nullable Object record, RecordComponent component) {
        if (record == null) {
            return null;
        }
        try {
            return opened(component.getAccessor()).invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("Cannot read " + component.getName() + " of the settings", e);
        }
    }

    /** Makes a record, whose constructor may refuse the values. */
    public static Object make(Class<?> type, @Nullable Object[] values) throws BadInput {
        try {
            return constructor(type).newInstance(values);
        } catch (InvocationTargetException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new BadInput(Objects.requireNonNullElse(cause.getMessage(), ErrorText.describe(cause)));
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("Cannot make " + type.getName(), e);
        }
    }

    /** The canonical constructor. It throws {@link IllegalArgumentException} if the record's module keeps that from the runtime. */
    public static Constructor<?> constructor(Class<?> type) {
        RecordComponent[] components = type.getRecordComponents();
        Class<?>[] parameters = new Class<?>[components.length];
        for (int i = 0; i < parameters.length; i++) {
            parameters[i] = components[i].getType();
        }
        try {
            return opened(type.getDeclaredConstructor(parameters));
        } catch (NoSuchMethodException | InaccessibleObjectException e) {
            throw new IllegalArgumentException(
                    "Lamella cannot make a " + type.getName() + ". Add to its module-info.java: opens "
                            + type.getPackageName() + " to dev.lamella.core;",
                    e);
        }
    }

    private static <E extends Executable> E opened(E member) {
        ModLayer.openToRuntime(member.getDeclaringClass());
        member.setAccessible(true);
        return member;
    }
}
