package dev.lamella.spring;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.boot.autoconfigure.context.MessageSourceProperties;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.support.AbstractApplicationContext;
import org.springframework.context.support.ResourceBundleMessageSource;

/** Gives a mod that has message bundles a message source for them. A code that they lack is looked up in the application's. */
final class MessageFeature implements ContextFeature {
    private static final String PREFIX = "spring.messages";

    /** Boot's auto-configuration cannot do this, because it remembers for the whole JVM whether a bundle exists. */
    @Override
    public void autoConfigure(ModApplicationContext context, AutoConfigurations configurations) {
        String[] bundles = Stream.of(
                        context.setting(PREFIX + ".basename", String[].class).orElse(new String[] {"messages"}))
                .filter(name -> context.jar.names().stream()
                        .anyMatch(
                                Pattern.compile(Pattern.quote(name.strip().replace('.', '/')) + "(_\\w+)?\\.properties")
                                        .asMatchPredicate()))
                .toArray(String[]::new);
        if (bundles.length > 0
                && !context.containsBeanDefinition(AbstractApplicationContext.MESSAGE_SOURCE_BEAN_NAME)) {
            MessageSourceProperties settings =
                    Binder.get(context.getEnvironment()).bindOrCreate(PREFIX, MessageSourceProperties.class);
            var messages = new ResourceBundleMessageSource();
            messages.setBasenames(bundles);
            messages.setDefaultEncoding(settings.getEncoding().name());
            messages.setFallbackToSystemLocale(settings.isFallbackToSystemLocale());
            messages.setAlwaysUseMessageFormat(settings.isAlwaysUseMessageFormat());
            messages.setUseCodeAsDefaultMessage(settings.isUseCodeAsDefaultMessage());
            context.registerInfrastructure(
                    AbstractApplicationContext.MESSAGE_SOURCE_BEAN_NAME,
                    ResourceBundleMessageSource.class,
                    () -> messages);
        }
    }
}
