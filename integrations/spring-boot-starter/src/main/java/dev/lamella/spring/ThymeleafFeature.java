package dev.lamella.spring;

import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.context.support.AbstractApplicationContext;
import org.springframework.core.Ordered;
import org.springframework.web.servlet.View;
import org.springframework.web.servlet.ViewResolver;
import org.thymeleaf.dialect.IDialect;
import org.thymeleaf.spring6.SpringTemplateEngine;
import org.thymeleaf.spring6.expression.SPELVariableExpressionEvaluator;
import org.thymeleaf.spring6.view.AbstractThymeleafView;
import org.thymeleaf.spring6.view.ThymeleafViewResolver;
import org.thymeleaf.templateresolver.AbstractTemplateResolver;
import org.thymeleaf.templateresolver.ITemplateResolver;

/**
 * Gives a mod that has templates or messages its own template engine, whose caches go with the mod's version. The engine looks for a
 * template in the mod first and then in the application, and it has the application's dialects.
 */
final class ThymeleafFeature implements ContextFeature {
    static final String VIEWS = "thymeleafViewResolver";

    private static final String TEMPLATES = "defaultTemplateResolver";

    /** This class keeps the context class loader of whoever uses it first, so that must be no mod. */
    ThymeleafFeature() {
        var unused = SPELVariableExpressionEvaluator.INSTANCE;
    }

    @Override
    public void autoConfigure(ModApplicationContext context, AutoConfigurations configurations) {
        String prefix = context.setting("spring.thymeleaf.prefix", String.class).orElse("classpath:/templates/");
        String folder = MigrationFeature.pathOf(prefix) + "/";
        boolean isNeeded = context.jar.names().stream().anyMatch(file -> file.startsWith(folder))
                || context.containsBeanDefinition(AbstractApplicationContext.MESSAGE_SOURCE_BEAN_NAME);
        if (isNeeded && !context.hasOwnCopyOf(SpringTemplateEngine.class.getName())) {
            AutoConfigurations.find(
                            context,
                            "org.springframework.boot.thymeleaf.autoconfigure.ThymeleafAutoConfiguration",
                            "org.springframework.boot.autoconfigure.thymeleaf.ThymeleafAutoConfiguration")
                    .ifPresent(configurations::add);
            context.forceSettings(Map.of(
                    "spring.thymeleaf.prefix", prefix,
                    "spring.thymeleaf.check-template", "true",
                    "spring.thymeleaf.check-template-location", "false"));
            context.getBeanFactory().addBeanPostProcessor(new LikeTheApplications(context));
        }
    }

    private record LikeTheApplications(ModApplicationContext context) implements BeanPostProcessor {
        @Override
        public Object postProcessBeforeInitialization(Object bean, String name) {
            if (context.isDeclaredByTheMod(name)) {
                return bean;
            }
            if (bean instanceof AbstractTemplateResolver resolver && name.equals(TEMPLATES)) {
                resolver.setOrder(Ordered.HIGHEST_PRECEDENCE);
            } else if (bean instanceof SpringTemplateEngine engine) {
                context.hostBeans()
                        .getBeanProvider(SpringTemplateEngine.class)
                        .ifUnique(hosts -> complete(engine, hosts));
            } else if (bean instanceof ThymeleafViewResolver views) {
                context.hostBeans()
                        .getBeanProvider(ThymeleafViewResolver.class)
                        .ifUnique(hosts -> views.setStaticVariables(hosts.getStaticVariables()));
            }
            return bean;
        }

        private static void complete(SpringTemplateEngine engine, SpringTemplateEngine hosts) {
            Set<ITemplateResolver> resolvers = new LinkedHashSet<>(engine.getTemplateResolvers());
            resolvers.addAll(hosts.getTemplateResolvers());
            engine.setTemplateResolvers(resolvers);
            Set<Class<?>> known =
                    engine.getDialects().stream().map(Object::getClass).collect(Collectors.toSet());
            for (IDialect dialect : hosts.getDialects()) {
                if (known.add(dialect.getClass())) {
                    engine.addDialect(dialect);
                }
            }
        }
    }

    /** The mod's own version of a view that the application's resolvers have chosen, if that is a template and the mod has an engine. */
    static Optional<View> ownView(ModApplicationContext context, View chosen, String name, Locale locale)
            throws Exception {
        return chosen instanceof AbstractThymeleafView
                ? Optional.ofNullable(context.getBean(VIEWS, ViewResolver.class).resolveViewName(name, locale))
                : Optional.empty();
    }
}
