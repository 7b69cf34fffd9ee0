package dev.lamella.core.facility.config;

import dev.lamella.core.loading.layer.ModLayer;
import dev.lamella.core.support.json.Fields;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.ErrorText;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reflection on a mod's records. Nothing is cached, so nothing here can keep a mod in memory. */
final class Records {
    private Records() {}

    static List<String> keys(Class<?> type) {
        return Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getName)
                .toList();
    }

    /** The component that a key means, in any letter case; {@code null} if there is none, or the type is no record. */
    static @Nullable RecordComponent component(Class<?> type, String key) {
        List<String> known = type.isRecord() ? keys(type) : List.of();
        String name = Fields.match(key, known);
        return name == null ? null : type.getRecordComponents()[known.indexOf(name)];
    }

    static @Nullable Object get(@Nullable Object record, RecordComponent component) {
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
    static Object make(Class<?> type, @Nullable Object[] values) throws BadInput {
        Class<?>[] parameters = Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new);
        try {
            return opened(type.getDeclaredConstructor(parameters)).newInstance(values);
        } catch (InvocationTargetException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new BadInput(Objects.requireNonNullElse(cause.getMessage(), ErrorText.describe(cause)));
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("Cannot make " + type.getName(), e);
        }
    }

    private static <E extends Executable> E opened(E member) {
        ModLayer.openToRuntime(member.getDeclaringClass());
        member.setAccessible(true);
        return member;
    }
}
