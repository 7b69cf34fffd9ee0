package dev.lamella.spring;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.springframework.aop.Advisor;
import org.springframework.aop.config.AopConfigUtils;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.aop.framework.autoproxy.AbstractAdvisorAutoProxyCreator;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.core.Ordered;
import org.springframework.util.function.SingletonSupplier;

/**
 * Applies the application's advisors and aspects to a mod's beans, together with the mod's own. They are taken from the
 * application's own proxy creators, so no bean name of the mod's can hide one.
 */
final class AdviceFeature implements ContextFeature {
    private static final String CREATOR = AopConfigUtils.AUTO_PROXY_CREATOR_BEAN_NAME;

    private final ObjectProvider<ContextFeature> features;
    private final HostLibraries libraries;

    AdviceFeature(ObjectProvider<ContextFeature> features, HostLibraries libraries) {
        this.features = features;
        this.libraries = libraries;
    }

    /** The mod's {@code @Enable} annotations register a creator too, so this one is added once they have been read. */
    @Override
    public void configure(ModApplicationContext context) {
        context.addBeanFactoryPostProcessor(beans -> {
            registerCreator(context);
            HostPostProcessor.registerAll(context);
        });
    }

    private void registerCreator(ModApplicationContext context) {
        List<AbstractAdvisorAutoProxyCreator> hostCreators = context.hostBeans().getBeanPostProcessors().stream()
                .filter(AbstractAdvisorAutoProxyCreator.class::isInstance)
                .map(AbstractAdvisorAutoProxyCreator.class::cast)
                .toList();
        boolean hasAspects = hostCreators.stream()
                .anyMatch(creator -> isForAspects(creator.getClass().getName()));
        if (context.containsBeanDefinition(CREATOR)) {
            hasAspects |= isForAspects(
                    Objects.requireNonNull(context.getBeanDefinition(CREATOR).getBeanClassName()));
            context.removeBeanDefinition(CREATOR);
        }
        AbstractAdvisorAutoProxyCreator creator = creator(context, hostCreators, hasAspects);
        creator.setOrder(Ordered.HIGHEST_PRECEDENCE);
        creator.setProxyTargetClass(true);
        if (hostCreators.stream().anyMatch(AbstractAdvisorAutoProxyCreator::isExposeProxy)) {
            creator.setExposeProxy(true);
        }
        context.registerInfrastructure(CREATOR, AbstractAdvisorAutoProxyCreator.class, () -> creator);
    }

    private static boolean isForAspects(String creatorClass) {
        return creatorClass.contains("AspectJ");
    }

    private AbstractAdvisorAutoProxyCreator creator(
            ModApplicationContext context, List<AbstractAdvisorAutoProxyCreator> hostCreators, boolean hasAspects) {
        Supplier<List<Advisor>> hosts = SingletonSupplier.of(() -> advisorsOf(hostCreators));
        List<ContextFeature> all = features.orderedStream().toList();
        if (!hasAspects) {
            return new Creator(new ModAdvisors(context, hosts, List::of, all));
        }
        var aspects = new Aspects(
                context, libraries.host(), () -> hosts.get().stream().anyMatch(Aspects::isOfAnAspect));
        return Aspects.creator(new ModAdvisors(
                context, SingletonSupplier.of(() -> aspects.withNewPointcuts(hosts.get())), aspects::advisors, all));
    }

    static List<Advisor> advisorsOf(List<AbstractAdvisorAutoProxyCreator> creators) {
        Set<Advisor> advisors = new LinkedHashSet<>();
        for (AbstractAdvisorAutoProxyCreator creator : creators) {
            for (Object advisor :
                    (List<?>) Objects.requireNonNull(SpringInternals.call(creator, "findCandidateAdvisors"))) {
                advisors.add((Advisor) advisor);
            }
        }
        return List.copyOf(advisors);
    }

    /** The creator of an application without AspectJ, which Spring's other creators need. */
    @SuppressWarnings("serial")
    private static final class Creator extends AbstractAdvisorAutoProxyCreator {
        private final ModAdvisors advisors;

        Creator(ModAdvisors advisors) {
            this.advisors = advisors;
        }

        @Override
        protected List<Advisor> findCandidateAdvisors() {
            return advisors.candidates();
        }

        @Override
        protected void customizeProxyFactory(ProxyFactory factory) {
            ProxyPlacement.applyTo(factory);
        }

        @Override
        protected void extendAdvisors(List<Advisor> applying) {
            advisors.markCalls(applying);
        }

        @Override
        protected boolean shouldSkip(Class<?> type, String name) {
            return advisors.skips(name) || super.shouldSkip(type, name);
        }
    }
}
