package dev.lamella.spring;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.ProxyProcessorSupport;
import org.springframework.aop.framework.autoproxy.AbstractAdvisorAutoProxyCreator;
import org.springframework.beans.PropertyValues;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.DestructionAwareBeanPostProcessor;
import org.springframework.beans.factory.config.InstantiationAwareBeanPostProcessor;
import org.springframework.core.Ordered;
import org.springframework.scheduling.annotation.AsyncAnnotationBeanPostProcessor;
import org.springframework.validation.beanvalidation.MethodValidationPostProcessor;

/**
 * Runs one of the application's post-processors on a mod's beans, since a guard may be written as one. It takes those that make
 * proxies, and all that are not part of Spring.
 */
class HostPostProcessor implements InstantiationAwareBeanPostProcessor, DestructionAwareBeanPostProcessor {
    private final BeanPostProcessor processor;
    private final ModApplicationContext context;

    private HostPostProcessor(BeanPostProcessor processor, ModApplicationContext context) {
        this.context = context;
        this.processor = processor;
    }

    static void registerAll(ModApplicationContext context) {
        List<BeanPostProcessor> processors = context.hostBeans().getBeanPostProcessors().stream()
                .filter(processor -> applies(processor, context))
                .toList();
        for (int i = 0; i < processors.size(); i++) {
            BeanPostProcessor processor = forMod(BeansOfBoth.givenTo(processors.get(i), context), context);
            String name = HostPostProcessor.class.getName() + "#" + i;
            if (processor instanceof Ordered ordered) {
                context.registerInfrastructure(
                        name, InOrder.class, () -> new InOrder(processor, context, ordered.getOrder()));
            } else {
                context.registerInfrastructure(
                        name, HostPostProcessor.class, () -> new HostPostProcessor(processor, context));
            }
        }
    }

    /** A mod has its own processors for advisors, {@code @Async} and validation, and may have enabled others itself. */
    private static boolean applies(BeanPostProcessor processor, ModApplicationContext context) {
        return (processor instanceof ProxyProcessorSupport || !context.libraries.isSprings(processor.getClass()))
                && !(processor instanceof AbstractAdvisorAutoProxyCreator
                        || processor instanceof AsyncAnnotationBeanPostProcessor
                        || processor instanceof MethodValidationPostProcessor)
                && context.getBeanNamesForType(processor.getClass(), true, false).length == 0;
    }

    /** The proxy of a mod's class belongs in the mod's class loader. */
    private static BeanPostProcessor forMod(BeanPostProcessor processor, ModApplicationContext context) {
        if (!(processor instanceof ProxyProcessorSupport proxies)) {
            return processor;
        }
        ProxyProcessorSupport copy = SpringInternals.copyOf(proxies);
        copy.setProxyClassLoader(context.mod.classLoader());
        return (BeanPostProcessor) copy;
    }

    private Optional<InstantiationAwareBeanPostProcessor> earlyFor(String name) {
        return processor instanceof InstantiationAwareBeanPostProcessor early && context.isTheModsOwn(name)
                ? Optional.of(early)
                : Optional.empty();
    }

    @Override
    public @Nullable Object postProcessBeforeInstantiation(Class<?> type, String name) {
        return earlyFor(name)
                .map(early -> early.postProcessBeforeInstantiation(type, name))
                .orElse(null);
    }

    @Override
    public boolean postProcessAfterInstantiation(Object bean, String name) {
        return earlyFor(name)
                .map(early -> early.postProcessAfterInstantiation(bean, name))
                .orElse(true);
    }

    @Override
    public @Nullable PropertyValues postProcessProperties(PropertyValues values, Object bean, String name) {
        Optional<InstantiationAwareBeanPostProcessor> early = earlyFor(name);
        return early.isPresent() ? early.get().postProcessProperties(values, bean, name) : values;
    }

    @Override
    public @Nullable Object postProcessBeforeInitialization(Object bean, String name) {
        return context.isTheModsOwn(name) ? processor.postProcessBeforeInitialization(bean, name) : bean;
    }

    @Override
    public @Nullable Object postProcessAfterInitialization(Object bean, String name) {
        return context.isTheModsOwn(name) ? processor.postProcessAfterInitialization(bean, name) : bean;
    }

    @Override
    public boolean requiresDestruction(Object bean) {
        return processor instanceof DestructionAwareBeanPostProcessor aware && aware.requiresDestruction(bean);
    }

    @Override
    public void postProcessBeforeDestruction(Object bean, String name) {
        if (context.isTheModsOwn(name)) {
            ((DestructionAwareBeanPostProcessor) processor).postProcessBeforeDestruction(bean, name);
        }
    }

    private static final class InOrder extends HostPostProcessor implements Ordered {
        private final int order;

        InOrder(BeanPostProcessor processor, ModApplicationContext context, int order) {
            super(processor, context);
            this.order = order;
        }

        @Override
        public int getOrder() {
            return order;
        }
    }
}
