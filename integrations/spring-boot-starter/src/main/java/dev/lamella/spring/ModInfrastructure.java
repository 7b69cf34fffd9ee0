package dev.lamella.spring;

import dev.lamella.api.ModContext;
import java.util.Objects;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnSingleCandidate;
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
import org.springframework.context.annotation.Scope;
import org.springframework.context.event.EventListenerFactory;
import org.springframework.context.support.PropertySourcesPlaceholderConfigurer;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.core.task.TaskDecorator;
import org.springframework.core.task.TaskExecutor;
import org.springframework.core.task.support.CompositeTaskDecorator;
import org.springframework.core.task.support.TaskExecutorAdapter;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcOperations;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.validation.beanvalidation.LocalValidatorFactoryBean;
import org.springframework.validation.beanvalidation.MethodValidationPostProcessor;
import org.springframework.web.client.RestClient;
import tools.jackson.databind.json.JsonMapper;

/**
 * What each mod's context has of its own, where the application's would remember the mod's classes or run its code unseen by a
 * reload.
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
    @ConditionalOnClass(PlatformTransactionManager.class)
    @EnableTransactionManagement(proxyTargetClass = true)
    static class Transactions {
        @Bean
        static EventListenerFactory modTransactionalListeners(ModContext mod) {
            return new TransactionalListeners(mod);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(JsonMapper.class)
    static class Json {
        @Bean
        @Primary
        @Lazy
        @ConditionalOnMissingBean(search = SearchStrategy.CURRENT)
        JsonMapper modJsonMapper(ApplicationContext context) {
            return Objects.requireNonNull(context.getParent())
                    .getBeanProvider(JsonMapper.class)
                    .getIfUnique(JsonMapper::shared)
                    .rebuild()
                    .build();
        }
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
            var validator = new LocalValidatorFactoryBean();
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

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(JdbcClient.class)
    @ConditionalOnBean(name = "jdbcClient")
    @ConditionalOnSingleCandidate(type = "org.springframework.jdbc.core.namedparam.NamedParameterJdbcOperations")
    static class Jdbc {
        @Bean
        @ConditionalOnMissingBean(search = SearchStrategy.CURRENT)
        JdbcClient jdbcClient(NamedParameterJdbcOperations template) {
            return JdbcClient.create(template);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(RestClient.class)
    @ConditionalOnBean(name = "restClientBuilder")
    static class Rest {
        @Bean
        @Scope(BeanDefinition.SCOPE_PROTOTYPE)
        @ConditionalOnMissingBean(search = SearchStrategy.CURRENT)
        RestClient.Builder restClientBuilder(ApplicationContext context) {
            return Objects.requireNonNull(context.getParent())
                    .getBean("restClientBuilder", RestClient.Builder.class)
                    .configureMessageConverters(
                            converters -> converters.configureMessageConvertersList(JsonConverters::replaceWithCopies));
        }
    }
}
