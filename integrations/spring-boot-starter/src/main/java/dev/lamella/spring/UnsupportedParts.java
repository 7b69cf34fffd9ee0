package dev.lamella.spring;

import dev.lamella.api.ModRefusal;
import java.util.Objects;
import java.util.Optional;
import org.springframework.beans.factory.NoSuchBeanDefinitionException;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.stereotype.Controller;
import org.springframework.util.ClassUtils;
import org.springframework.web.servlet.ViewResolver;

/** Refuses a mod that has a part which would silently do nothing, because neither the application nor Lamella would run it. */
final class UnsupportedParts {
    static final String NEEDS_JPA =
            "it has JPA entities, but the application has no JPA. Add spring-boot-starter-data-jpa to the application.";

    private static final String ENTITY = "jakarta.persistence.Entity";
    private static final String AUDITING = "org.springframework.data.jpa.repository.config.EnableJpaAuditing";
    private static final String RESPONSE_BODY = "org.springframework.web.bind.annotation.ResponseBody";

    private UnsupportedParts() {}

    /** It runs before the old version stops. */
    static void refuseAnnotations(ModJar jar, ClassLoader mod) {
        jar.annotations().forEach((type, annotations) -> {
            if (annotations.contains(ENTITY) && !ClassUtils.isPresent("org.hibernate.Session", mod)) {
                throw new ModRefusal(NEEDS_JPA);
            } else if (annotations.contains(AUDITING)) {
                throw new ModRefusal(type + " uses @EnableJpaAuditing, which would replace the application's auditing."
                        + " Move that annotation to the application, whose auditing applies to its mods.");
            }
        });
    }

    static void refuseControllers(ModApplicationContext context) {
        for (String bean : context.getBeanNamesForAnnotation(Controller.class)) {
            if (!context.containsLocalBean("requestMappingHandlerMapping")) {
                throw new ModRefusal("its controller " + context.declarerOf(bean)
                        + " would get no requests, because the application does not run Spring MVC on a servlet container."
                        + " Add spring-boot-starter-webmvc to the application.");
            }
            Class<?> type = Objects.requireNonNull(context.getType(bean));
            if (!MergedAnnotations.from(ClassUtils.getUserClass(type)).isPresent(RESPONSE_BODY)
                    && context.getBeansOfType(ViewResolver.class).keySet().stream()
                            .allMatch("mvcViewResolver"::equals)) {
                refuseTemplates(context);
            }
        }
    }

    private static void refuseTemplates(ModApplicationContext context) {
        for (String file : context.jar.names()) {
            if (file.matches("templates/.*\\.(html|ftlh|mustache|tpl)")) {
                throw new ModRefusal(
                        "its template " + file
                                + " would not be found, because a mod's pages need the application's Thymeleaf."
                                + " Add spring-boot-starter-thymeleaf to the application, or declare a ViewResolver in the mod.");
            }
        }
    }

    /** What to do about a failure of the refresh that one of Lamella's limits explains. */
    static Optional<ModRefusal> explain(Throwable cause) {
        if (cause.getClass().getName().equals("org.hibernate.AnnotationException")
                && String.valueOf(cause.getMessage())
                        .matches("(?s).*(unknown entity|not an '@Entity'|same persistence unit).*")) {
            return Optional.of(
                    new ModRefusal(
                            cause.getMessage()
                                    + ". An entity of a mod can have an association only with another entity of that mod."
                                    + " Map the other entity's id as a plain column, and load that entity through its own repository."));
        } else if (String.valueOf(cause.getMessage()).contains("named for instantiation")) {
            return Optional.of(
                    new ModRefusal(
                            cause.getMessage()
                                    + ". A query of the application's entities cannot construct a class of a mod. Return an interface projection instead."));
        } else if (cause instanceof NoSuchBeanDefinitionException missing
                && missing.getNumberOfBeansFound() == 0
                && missing.getBeanType() != null
                && ModBeans.supertypesOf(missing.getBeanType())
                        .anyMatch(type -> type.getName().equals("org.springframework.data.repository.Repository"))) {
            return Optional.of(
                    new ModRefusal(
                            "it needs the repository " + missing.getBeanType().getName()
                                    + ", of which there is no bean. Lamella sets up only JPA repositories that are not nested in a class. For another store,"
                                    + " put its annotation, such as @EnableMongoRepositories, on a @Configuration class of the mod."));
        }
        return Optional.empty();
    }
}
