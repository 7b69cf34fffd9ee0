package dev.lamella.spring;

import java.util.List;
import org.springframework.aop.Advisor;
import org.springframework.beans.factory.config.EmbeddedValueResolver;
import org.springframework.context.EmbeddedValueResolverAware;
import org.springframework.context.annotation.Configuration;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.interceptor.BeanFactoryTransactionAttributeSourceAdvisor;
import org.springframework.transaction.interceptor.TransactionAttributeSource;
import org.springframework.transaction.interceptor.TransactionAttributeSourceAdvisor;
import org.springframework.transaction.interceptor.TransactionInterceptor;

/** Gives a mod the application's transaction advice, in its place among the other advisors. */
final class TransactionFeature implements ContextFeature {
    /** For an application that has not enabled transactions, where a mod may still bring its own transaction manager. */
    @Configuration(proxyBeanMethods = false)
    @EnableTransactionManagement(proxyTargetClass = true)
    static class Enabled {}

    @Override
    public void configure(ModApplicationContext context) {
        context.registerInfrastructure(
                "modTransactionalListeners",
                TransactionalListeners.class,
                () -> new TransactionalListeners(context.mod));
        if (context.hostBeans().getBeanNamesForType(BeanFactoryTransactionAttributeSourceAdvisor.class).length == 0) {
            context.register(Enabled.class);
        }
    }

    @Override
    public void adjustAdvisors(ModApplicationContext context, List<Advisor> advisors) {
        advisors.replaceAll(advisor -> advisor instanceof BeanFactoryTransactionAttributeSourceAdvisor transactions
                        && advisor.getAdvice().getClass() == TransactionInterceptor.class
                ? forMod(context, (TransactionInterceptor) advisor.getAdvice(), transactions.getOrder())
                : advisor);
    }

    /** The same rules, but a transaction manager or a placeholder that an annotation names may be the mod's. */
    private static Advisor forMod(ModApplicationContext context, TransactionInterceptor original, int order) {
        TransactionAttributeSource rules = original.getTransactionAttributeSource();
        if (rules instanceof EmbeddedValueResolverAware) {
            rules = SpringInternals.copyOf(rules);
            ((EmbeddedValueResolverAware) rules)
                    .setEmbeddedValueResolver(new EmbeddedValueResolver(context.getBeanFactory()));
        }
        var interceptor = new TransactionInterceptor();
        interceptor.setTransactionAttributeSource(rules);
        interceptor.setTransactionManager(original.getTransactionManager());
        interceptor.setBeanFactory(context.getBeanFactory());
        var advisor = new TransactionAttributeSourceAdvisor(interceptor);
        advisor.setOrder(order);
        return advisor;
    }
}
