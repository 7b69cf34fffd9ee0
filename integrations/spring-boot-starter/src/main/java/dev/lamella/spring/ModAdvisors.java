package dev.lamella.spring;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.Advisor;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.framework.autoproxy.BeanFactoryAdvisorRetrievalHelper;
import org.springframework.aop.support.DefaultPointcutAdvisor;
import org.springframework.core.Ordered;

/** The advisors that may apply to the beans of one mod. */
final class ModAdvisors {
    private static final String CONTEXT = ModAdvisors.class.getName();

    private final ModApplicationContext context;
    private final Supplier<List<Advisor>> hosts;
    private final Supplier<List<Advisor>> aspects;
    private final List<ContextFeature> features;
    private final BeanFactoryAdvisorRetrievalHelper ownAdvisors;
    private final DefaultPointcutAdvisor marker;

    private List<Advisor> own = List.of();
    private List<Advisor> all = List.of();

    /**
     * @param hosts the application's advisors
     * @param aspects the advisors that are made from aspects, which may be new ones for each bean
     */
    ModAdvisors(
            ModApplicationContext context,
            Supplier<List<Advisor>> hosts,
            Supplier<List<Advisor>> aspects,
            List<ContextFeature> features) {
        this.aspects = aspects;
        this.context = context;
        this.hosts = hosts;
        this.features = features;
        this.ownAdvisors = new BeanFactoryAdvisorRetrievalHelper(context.getBeanFactory()) {
            @Override
            protected boolean isEligibleBean(String name) {
                return context.containsLocalBean(name) && !repeatsTheApplications(name);
            }
        };
        this.marker = new DefaultPointcutAdvisor(new Marker(context));
        marker.setOrder(Ordered.HIGHEST_PRECEDENCE);
    }

    private record Marker(ModApplicationContext context) implements MethodInterceptor {
        @Override
        public @Nullable Object invoke(MethodInvocation call) throws Throwable {
            ((ProxyMethodInvocation) call).setUserAttribute(CONTEXT, context);
            return call.proceed();
        }
    }

    /** Whether an object is a proxy with a mod's advisors, or another proxy around such a one. */
    static boolean haveBeenAppliedTo(@Nullable Object bean) {
        return bean instanceof Advised proxy
                && (Stream.of(proxy.getAdvisors()).anyMatch(advisor -> advisor.getAdvice() instanceof Marker)
                        || haveBeenAppliedTo(AopProxyUtils.getSingletonTarget(proxy)));
    }

    /** The context of the bean that is being called, if that bean is a mod's. */
    static Optional<ModApplicationContext> contextOf(MethodInvocation call) {
        return call instanceof ProxyMethodInvocation proxied
                        && proxied.getUserAttribute(CONTEXT) instanceof ModApplicationContext found
                ? Optional.of(found)
                : Optional.empty();
    }

    /** Lets {@link #contextOf} answer for a bean to which these advisors apply. */
    void markCalls(List<Advisor> applying) {
        if (!applying.isEmpty()) {
            applying.add(0, marker);
        }
    }

    /** Whether a bean is left without advice. */
    boolean skips(String beanName) {
        return !context.isTheModsOwn(beanName);
    }

    /** The list grows while the mod's own advisors are being made, since those may need other beans. */
    List<Advisor> candidates() {
        List<Advisor> made = ownAdvisors.findAdvisorBeans();
        List<Advisor> ofAspects = aspects.get();
        synchronized (this) {
            if (all.isEmpty() || made.size() > own.size()) {
                List<Advisor> advisors = new ArrayList<>(hosts.get());
                advisors.addAll(made);
                features.forEach(feature -> feature.adjustAdvisors(context, advisors));
                own = made;
                all = advisors;
            }
            List<Advisor> candidates = new ArrayList<>(all);
            candidates.addAll(ofAspects);
            return candidates;
        }
    }

    /** An application that says {@code @EnableCaching} or the like twice still has that advisor once. */
    private boolean repeatsTheApplications(String name) {
        return context.hostBeans().containsBean(name)
                && context.libraries
                        .find(context.declarerOf(name))
                        .filter(context.libraries::isSprings)
                        .isPresent();
    }
}
