package dev.lamella.spring;

import jakarta.annotation.security.DenyAll;
import jakarta.annotation.security.PermitAll;
import jakarta.annotation.security.RolesAllowed;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.springframework.aop.support.AopUtils;
import org.springframework.core.annotation.MergedAnnotation;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.convert.support.DefaultConversionService;
import org.springframework.security.access.annotation.Secured;
import org.springframework.security.access.prepost.PostAuthorize;
import org.springframework.security.access.prepost.PostFilter;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.security.access.prepost.PreFilter;

/** Finds the security annotations that apply to a method, by Spring Security's rules. */
final class MethodRules {
    /** Of each group, the annotations on a method replace those on its class. */
    private static final List<Set<String>> GROUPS = List.of(
            Set.of(PreFilter.class.getName()),
            Set.of(PreAuthorize.class.getName()),
            Set.of(Secured.class.getName()),
            Set.of(RolesAllowed.class.getName(), DenyAll.class.getName(), PermitAll.class.getName()),
            Set.of(PostFilter.class.getName()),
            Set.of(PostAuthorize.class.getName()));

    private MethodRules() {}

    /** The annotations in the order in which they are enforced. */
    static List<MergedAnnotation<Annotation>> of(Method method, Class<?> type) {
        Method specific = AopUtils.getMostSpecificMethod(method, type);
        List<MergedAnnotation<Annotation>> rules = new ArrayList<>();
        for (Set<String> group : GROUPS) {
            List<MergedAnnotation<Annotation>> own = nearest(specific, group);
            rules.addAll(own.isEmpty() && specific.getDeclaringClass() != Object.class ? nearest(type, group) : own);
        }
        rules.removeIf(rule -> rule.getType().equals(PermitAll.class));
        return rules;
    }

    static boolean isOn(Method method) {
        return GROUPS.stream()
                .flatMap(group -> nearest(method, group).stream())
                .anyMatch(rule -> !rule.getType().equals(PermitAll.class));
    }

    /** Those of a subtype replace those of its supertypes. If unrelated supertypes both have some, all apply. */
    private static List<MergedAnnotation<Annotation>> nearest(AnnotatedElement element, Set<String> group) {
        List<MergedAnnotation<Annotation>> all =
                MergedAnnotations.from(element, MergedAnnotations.SearchStrategy.TYPE_HIERARCHY).stream()
                        .filter(found -> group.contains(found.getType().getName()))
                        .toList();
        return all.stream()
                .filter(found -> all.stream()
                        .map(MethodRules::declarer)
                        .noneMatch(other ->
                                other != declarer(found) && declarer(found).isAssignableFrom(other)))
                .toList();
    }

    private static Class<?> declarer(MergedAnnotation<Annotation> annotation) {
        return annotation.getSource() instanceof Method method
                ? method.getDeclaringClass()
                : (Class<?>) Objects.requireNonNull(annotation.getSource());
    }

    /** The expression of an annotation, with each {@code {name}} filled in from the annotation that carries it. */
    static String expressionOf(MergedAnnotation<?> rule) {
        String text = rule.getString("value");
        for (MergedAnnotation<?> carrier = rule.getMetaSource(); carrier != null; carrier = carrier.getMetaSource()) {
            for (Map.Entry<String, Object> attribute :
                    carrier.asMap(MergedAnnotation.Adapt.CLASS_TO_STRING).entrySet()) {
                text = text.replace(
                        "{" + attribute.getKey() + "}",
                        Objects.toString(DefaultConversionService.getSharedInstance()
                                .convert(attribute.getValue(), String.class)));
            }
        }
        return text;
    }
}
