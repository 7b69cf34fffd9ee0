package dev.lamella.spring;

import dev.lamella.api.ModRefusal;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.springframework.aop.Advisor;
import org.springframework.aop.PointcutAdvisor;
import org.springframework.aop.support.AbstractPointcutAdvisor;
import org.springframework.aop.support.DefaultPointcutAdvisor;
import org.springframework.aop.support.Pointcuts;
import org.springframework.aop.support.StaticMethodMatcherPointcutAdvisor;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.interceptor.CacheInterceptor;
import org.springframework.cache.interceptor.CacheOperation;
import org.springframework.cache.interceptor.CacheOperationInvocationContext;
import org.springframework.cache.interceptor.CacheResolver;
import org.springframework.cache.interceptor.SimpleCacheResolver;
import org.springframework.util.function.SingletonSupplier;

/** Gives a mod the application's caching advice, and has {@link CacheEntries} note what the mod stores through it. */
final class CacheFeature implements ContextFeature {
    @Override
    public void adjustAdvisors(ModApplicationContext context, List<Advisor> advisors) {
        advisors.replaceAll(advisor -> {
            if (!(advisor instanceof AbstractPointcutAdvisor caching)
                    || !advisor.getClass().getName().startsWith("org.springframework.cache.")) {
                return advisor;
            }
            if (advisor.getAdvice().getClass() != CacheInterceptor.class) {
                return new Unsupported(caching);
            }
            var copy = new DefaultPointcutAdvisor(
                    caching.getPointcut(), new ModInterceptor(context, (CacheInterceptor) advisor.getAdvice()));
            copy.setOrder(caching.getOrder());
            return copy;
        });
    }

    /** The application's settings, but a key generator or a cache manager may be the mod's. */
    @SuppressWarnings("serial")
    private static final class ModInterceptor extends CacheInterceptor {
        private final CacheEntries entries;

        ModInterceptor(ModApplicationContext context, CacheInterceptor original) {
            entries = context.cacheEntries();
            SingletonSupplier<CacheResolver> resolver =
                    SingletonSupplier.of(() -> context.getBeanNamesForType(CacheManager.class).length > 0
                            ? new SimpleCacheResolver(context.getBean(CacheManager.class))
                            : Objects.requireNonNull(original.getCacheResolver()));
            configure(
                    original::getErrorHandler,
                    original::getKeyGenerator,
                    () -> call -> resolver.obtain().resolveCaches(call),
                    null);
            setCacheOperationSource(original.getCacheOperationSource());
            setBeanFactory(context.getBeanFactory());
            afterSingletonsInstantiated();
        }

        @Override
        protected Collection<? extends Cache> getCaches(
                CacheOperationInvocationContext<CacheOperation> call, CacheResolver resolver) {
            return super.getCaches(call, resolver).stream().map(entries::noting).toList();
        }
    }

    /** Refuses a bean to which another kind of caching would apply, since its entries would outlast the mod's version. */
    @SuppressWarnings("serial")
    private static final class Unsupported extends StaticMethodMatcherPointcutAdvisor {
        private final PointcutAdvisor original;

        Unsupported(PointcutAdvisor original) {
            this.original = original;
        }

        @Override
        public boolean matches(Method method, Class<?> type) {
            if (Pointcuts.matches(original.getPointcut(), method, type)) {
                throw new ModRefusal(
                        type.getName() + "." + method.getName() + " would be cached by "
                                + original.getAdvice().getClass().getName()
                                + ", whose entries Lamella cannot remove at an update. Use Spring's @Cacheable with its standard interceptor.");
            }
            return false;
        }
    }
}
