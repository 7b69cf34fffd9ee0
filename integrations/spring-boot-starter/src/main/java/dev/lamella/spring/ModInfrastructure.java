package dev.lamella.spring;

import dev.lamella.api.ModContext;
import java.util.Objects;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.SearchStrategy;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.validation.MessageInterpolatorFactory;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.context.annotation.Primary;
import org.springframework.context.annotation.Role;
import org.springframework.context.support.PropertySourcesPlaceholderConfigurer;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.core.task.TaskDecorator;
import org.springframework.core.task.TaskExecutor;
import org.springframework.core.task.support.CompositeTaskDecorator;
import org.springframework.core.task.support.TaskExecutorAdapter;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.validation.beanvalidation.LocalValidatorFactoryBean;
import org.springframework.validation.beanvalidation.MethodValidationPostProcessor;

/**
 * What each mod's context has of its own. The application's beans of these kinds would not know the mod's beans and settings, or would run
 * the mod's code where no reload waits for it.
 */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties
@EnableScheduling
@EnableAsync(proxyTargetClass = true)
class ModInfrastructure {
    @Bean
    static PropertySourcesPlaceholderConfigurer modPlaceholders() {
        return new PropertySourcesPlaceholderConfigurer();
    }

    @Bean
    @Primary
    @ConditionalOnMissingBean(search = SearchStrategy.CURRENT)
    TaskScheduler modTaskScheduler(ModContext mod) {
        return new ModTaskScheduler(mod.scheduler());
    }

    @Bean
    @Primary
    @ConditionalOnMissingBean(value = TaskExecutor.class, search = SearchStrategy.CURRENT)
    AsyncTaskExecutor modTaskExecutor(ModContext mod, ObjectProvider<TaskDecorator> decorators) {
        var executor = new TaskExecutorAdapter(mod.scheduler().executor());
        executor.setTaskDecorator(
                new CompositeTaskDecorator(decorators.orderedStream().toList()));
        return executor;
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.hibernate.validator.HibernateValidator")
    static class Validation {
        @Bean
        @Primary
        @Lazy
        @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
        @ConditionalOnMissingBean(value = jakarta.validation.Validator.class, search = SearchStrategy.CURRENT)
        static LocalValidatorFactoryBean modValidator(ApplicationContext context) {
            LocalValidatorFactoryBean hosts = Objects.requireNonNull(context.getParent())
                    .getBeanProvider(LocalValidatorFactoryBean.class)
                    .getIfUnique(LocalValidatorFactoryBean::new);
            // The copy is initialized again, with the application's settings and the mod's beans.
            LocalValidatorFactoryBean validator = SpringInternals.copyOf(hosts);
            validator.setMessageInterpolator(new MessageInterpolatorFactory(context).getObject());
            return validator;
        }

        @Bean
        @ConditionalOnMissingBean(search = SearchStrategy.CURRENT)
        static MethodValidationPostProcessor modMethodValidation(
                ObjectProvider<jakarta.validation.Validator> validator) {
            @SuppressWarnings("serial")
            var processor = new MethodValidationPostProcessor() {
                /** Properties are validated as they are bound, and a record can have no proxy. */
                @Override
                protected boolean isEligible(Class<?> type) {
                    return !MergedAnnotations.from(type).isPresent(ConfigurationProperties.class)
                            && super.isEligible(type);
                }
            };
            processor.setProxyTargetClass(true);
            processor.setValidatorProvider(validator);
            return processor;
        }
    }
}
