package dev.lamella.spring;

import dev.lamella.api.ModContext;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.core.ConfigurableObjectInputStream;
import org.springframework.util.ReflectionUtils;

/**
 * A value in its serialized form, which another version of a mod can read into its own classes.
 *
 * @param classes the classes of mods that the value has objects of
 * @param fault why it could not be written whole, if it could not
 */
@SuppressWarnings("ArrayRecordComponent")
record PackedValue(
        Set<Class<?>> classes, byte[] bytes, @Nullable String fault) {
    /** How many objects that are not serializable are searched for a mod's objects. Beyond a few, they lead into the whole application. */
    private static final int MOST_OPENED = 20;

    static PackedValue of(Object value) {
        var bytes = new ByteArrayOutputStream();
        Set<Class<?>> classes = new HashSet<>();
        List<String> faults = new ArrayList<>();
        Consumer<Class<?>> note = type -> {
            if (type.getClassLoader() instanceof ModContext.Source) {
                classes.add(type);
            }
        };
        try (var out = new ObjectOutputStream(bytes) {
            {
                enableReplaceObject(true);
            }

            @Override
            protected void annotateClass(Class<?> type) {
                note.accept(type);
            }

            /** It goes on past an object that cannot be written, so that it still meets the classes behind that. */
            @Override
            protected @Nullable Object replaceObject(@Nullable Object object) {
                if (object == null) {
                    return null;
                }
                note.accept(object.getClass());
                if (object instanceof Serializable) {
                    return object;
                }
                faults.add(object.getClass().getName() + " is not Serializable");
                return faults.size() <= MOST_OPENED ? partsOf(object) : null;
            }
        }) {
            out.writeObject(value);
        } catch (IOException | RuntimeException | LinkageError | StackOverflowError e) {
            faults.add(e.toString());
        }
        note.accept(value.getClass());
        return new PackedValue(classes, bytes.toByteArray(), faults.isEmpty() ? null : faults.get(0));
    }

    private static List<@Nullable Object> partsOf(Object object) {
        List<@Nullable Object> parts = new ArrayList<>(ObjectGraph.contentOf(object));
        if (object instanceof Map.Entry<?, ?> entry) {
            parts.addAll(Arrays.asList(entry.getKey(), entry.getValue()));
        } else if (!(object instanceof BeanFactory || object instanceof ClassLoader)) {
            ReflectionUtils.doWithFields(
                    object.getClass(),
                    field -> parts.add(field.get(object)),
                    field -> !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible());
        }
        return parts;
    }

    /** Reads bytes that this class has written, into the classes of a mod or else of the application. */
    @SuppressWarnings("BanSerializableRead")
    static Object read(byte[] bytes, ClassLoader mod, ClassLoader application)
            throws IOException, ClassNotFoundException {
        try (var in = new ConfigurableObjectInputStream(new ByteArrayInputStream(bytes), mod) {
            @Override
            protected Class<?> resolveFallbackIfPossible(String name, ClassNotFoundException missing)
                    throws ClassNotFoundException {
                return Class.forName(name, false, application);
            }
        }) {
            return in.readObject();
        }
    }
}
