package dev.lamella.pf4j;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import org.springframework.beans.CachedIntrospectionResults;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.util.ClassUtils;
import org.springframework.util.ConcurrentReferenceHashMap;
import org.springframework.util.ReflectionUtils;

/** Keeps the application's Spring, if it has one, from holding the classes of a plugin that has been unloaded. */
final class SpringCaches {
    private static final ClassLoader APPLICATION = SpringCaches.class.getClassLoader();
    private static final boolean HAS_SPRING =
            APPLICATION.getResource("org/springframework/context/ApplicationContext.class") != null;

    /** The static caches of these classes have no method that clears them. */
    private static final List<String> UNCLEARED = List.of(
            "context.annotation.BeanAnnotationHelper",
            "core.BridgeMethodResolver",
            "core.GenericTypeResolver",
            "core.io.support.SpringFactoriesLoader",
            "util.ClassUtils");

    private SpringCaches() {}

    /** This class of Spring's keeps an exception, whose stack trace has the classes of whoever is the first to use it. */
    static void prepare() {
        if (HAS_SPRING) {
            try {
                Class.forName("org.springframework.cglib.core.ClassNameReader", true, APPLICATION);
            } catch (ClassNotFoundException ofAnotherVersion) {
                // Then it holds nothing.
            }
        }
    }

    static void forget(ClassLoader plugin) {
        if (HAS_SPRING) {
            UNCLEARED.stream()
                    .map("org.springframework."::concat)
                    .filter(name -> ClassUtils.isPresent(name, APPLICATION))
                    .forEach(name -> clearSoftCaches(ClassUtils.resolveClassName(name, APPLICATION)));
            CachedIntrospectionResults.clearClassLoader(plugin);
            AnnotationUtils.clearCache();
            ResolvableType.clearCache();
            ReflectionUtils.clearCache();
        }
    }

    /** The garbage collector may empty such a map at any time, so Spring does not depend on its entries. */
    private static void clearSoftCaches(Class<?> type) {
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers())
                    && field.trySetAccessible()
                    && ReflectionUtils.getField(field, null) instanceof ConcurrentReferenceHashMap<?, ?> cache) {
                cache.clear();
            }
        }
    }
}
