package dev.lamella.spring;

import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.Advisor;
import org.springframework.aop.PointcutAdvisor;
import org.springframework.aop.aspectj.AbstractAspectJAdvice;
import org.springframework.aop.aspectj.AspectJExpressionPointcut;
import org.springframework.aop.aspectj.DeclareParentsAdvisor;
import org.springframework.aop.aspectj.InstantiationModelAwarePointcutAdvisor;
import org.springframework.aop.aspectj.annotation.BeanFactoryAspectJAdvisorsBuilder;
import org.springframework.aop.aspectj.annotation.ReflectiveAspectJAdvisorFactory;
import org.springframework.aop.aspectj.autoproxy.AspectJAwareAdvisorAutoProxyCreator;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.aop.framework.autoproxy.AbstractAdvisorAutoProxyCreator;
import org.springframework.aop.support.DefaultPointcutAdvisor;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.OrderUtils;

/**
 * Applies AspectJ's pointcuts to a mod. This class is loaded only in an application that has AspectJ.
 *
 * <p>AspectJ knows a class by its name, and remembers what it has seen. So the application's pointcuts are parsed again for each
 * mod, where they see the classes of both. The aspects that run are still the application's own beans.
 */
final class Aspects {
    private final DefaultListableBeanFactory both;
    private final BeanFactoryAspectJAdvisorsBuilder ofHost;
    private final BeanFactoryAspectJAdvisorsBuilder ofMod;

    /** @param hostHasAspects whether the application applies its {@code @Aspect} beans */
    Aspects(ModApplicationContext context, ClassLoader host, BooleanSupplier hostHasAspects) {
        both = new DefaultListableBeanFactory(context.getBeanFactory());
        both.setBeanClassLoader(new ModThenHost(context.mod.classLoader(), host));
        var factory = new ReflectiveAspectJAdvisorFactory(both);
        ofHost = new BeanFactoryAspectJAdvisorsBuilder(context.hostBeans(), factory) {
            @Override
            protected boolean isEligibleBean(String name) {
                return hostHasAspects.getAsBoolean();
            }
        };
        ofMod = new BeanFactoryAspectJAdvisorsBuilder(context.getBeanFactory(), factory) {
            @Override
            protected boolean isEligibleBean(String name) {
                return context.containsLocalBean(name);
            }
        };
    }

    /** The application's advisors that are not made from aspects, with pointcuts for this mod. */
    List<Advisor> withNewPointcuts(List<Advisor> hosts) {
        return hosts.stream()
                .filter(advisor -> !isOfAnAspect(advisor))
                .map(advisor -> withNewPointcut(advisor, both))
                .toList();
    }

    /** The advisors of the application's aspects and then of the mod's. Each call makes new ones for a {@code perthis} aspect. */
    List<Advisor> advisors() {
        List<Advisor> advisors = new ArrayList<>(ofHost.buildAspectJAdvisors());
        advisors.addAll(ofMod.buildAspectJAdvisors());
        for (Advisor advisor : advisors) {
            if (makesAnAspect(advisor)
                    && ((PointcutAdvisor) advisor).getPointcut() instanceof AspectJExpressionPointcut perClause) {
                perClause.setBeanFactory(both);
            }
        }
        return advisors;
    }

    static boolean isOfAnAspect(Advisor advisor) {
        return advisor instanceof InstantiationModelAwarePointcutAdvisor
                || advisor instanceof DeclareParentsAdvisor
                || makesAnAspect(advisor);
    }

    /** An aspect with {@code perthis} or {@code pertarget} applies only once this advisor has made its instance. */
    private static boolean makesAnAspect(Advisor advisor) {
        return advisor.getClass().getEnclosingClass() == ReflectiveAspectJAdvisorFactory.class;
    }

    private static Advisor withNewPointcut(Advisor advisor, BeanFactory beans) {
        if (!(advisor instanceof PointcutAdvisor original)
                || !(original.getPointcut() instanceof AspectJExpressionPointcut expression)
                || advisor.getAdvice() instanceof AbstractAspectJAdvice) {
            return advisor;
        }
        AspectJExpressionPointcut pointcut = SpringInternals.copyOf(expression);
        pointcut.setBeanFactory(beans);
        new DirectFieldAccessor(pointcut).setPropertyValue("pointcutExpression", null);
        var copy = new DefaultPointcutAdvisor(pointcut, advisor.getAdvice());
        copy.setOrder(
                advisor instanceof Ordered ordered
                        ? ordered.getOrder()
                        : OrderUtils.getOrder(advisor.getClass(), Ordered.LOWEST_PRECEDENCE));
        return copy;
    }

    static AbstractAdvisorAutoProxyCreator creator(ModAdvisors advisors) {
        return new Creator(advisors);
    }

    @SuppressWarnings("serial")
    private static final class Creator extends AspectJAwareAdvisorAutoProxyCreator {
        private final ReflectiveAspectJAdvisorFactory aspects = new ReflectiveAspectJAdvisorFactory();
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
            super.extendAdvisors(applying);
        }

        /** The inherited method skips a bean that has the name of an aspect, which here may be the application's. */
        @Override
        protected boolean shouldSkip(Class<?> type, String name) {
            return advisors.skips(name) || aspects.isAspect(type);
        }
    }

    /** A pointcut may name classes of the application's that the mod cannot see. */
    private static final class ModThenHost extends ClassLoader {
        private final ClassLoader host;

        ModThenHost(ClassLoader mod, ClassLoader host) {
            super(mod);
            this.host = host;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            return Class.forName(name, false, host);
        }

        @Override
        protected @Nullable URL findResource(String name) {
            return host.getResource(name);
        }
    }
}
