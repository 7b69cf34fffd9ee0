package dev.lamella.spring;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.HierarchicalBeanFactory;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.util.ClassUtils;

/**
 * Stands between the bean factories of a mod and of the application. Spring MVC finds controller advice among the names of all
 * beans, where a name of the mod's hides the same name of the application's. This factory lists such advice under an alias, in its
 * usual place.
 */
@SuppressWarnings("serial")
final class HiddenAdvice extends DefaultListableBeanFactory {
    private static final String ADVICE = "org.springframework.web.bind.annotation.ControllerAdvice";

    private final ListableBeanFactory host;
    private final HierarchicalBeanFactory mod;

    HiddenAdvice(ListableBeanFactory host, HierarchicalBeanFactory mod) {
        super(host);
        this.host = host;
        this.mod = mod;
    }

    @Override
    public String[] getBeanNamesForType(@Nullable Class<?> type) {
        return type == Object.class
                ? Stream.of(host.getBeanNamesForType(type))
                        .map(this::visibleName)
                        .toArray(String[]::new)
                : new String[0];
    }

    private String visibleName(String name) {
        Class<?> type = mod.containsLocalBean(name) ? host.getType(name) : null;
        if (type == null
                || !MergedAnnotations.from(
                                ClassUtils.getUserClass(type), MergedAnnotations.SearchStrategy.TYPE_HIERARCHY)
                        .isPresent(ADVICE)) {
            return name;
        }
        String alias = "application#" + name;
        registerAlias(name, alias);
        return alias;
    }
}
