package dev.lamella.spring;

import dev.lamella.api.ModContext;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.aopalliance.intercept.MethodInterceptor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;

/**
 * Remembers the keys that one mod has stored in Spring's caches, and evicts them when the mod stops. So a new version never serves
 * what the old one has computed, and the application's entries in the same cache stay.
 */
final class CacheEntries {
    /** A cache drops old entries without telling anybody. So past this many keys, the whole cache is cleared instead. */
    static final int MOST_KEYS = 100_000;

    private final Map<Cache, Noting> caches = new ConcurrentHashMap<>();
    private final Map<CacheManager, Object> managers = new ConcurrentHashMap<>();

    private final ModContext mod;

    CacheEntries(ModContext mod) {
        this.mod = mod;
    }

    Cache noting(Cache cache) {
        // Two versions that overlap would read each other's entries, so this waits until the old one's have been
        // evicted.
        mod.takeOver();
        return cache instanceof Noting ? cache : caches.computeIfAbsent(cache, Noting::new);
    }

    /** A proxy of the manager's own class, so that a mod can still inject it by that class. */
    Object noting(CacheManager manager) {
        return managers.computeIfAbsent(manager, unused -> {
            var proxy = new ProxyFactory(manager);
            proxy.setProxyTargetClass(!Modifier.isFinal(manager.getClass().getModifiers()));
            proxy.addAdvice((MethodInterceptor) call -> {
                Object result = call.proceed();
                return call.getMethod().getReturnType() == Cache.class && result instanceof Cache cache
                        ? noting(cache)
                        : result;
            });
            return proxy.getProxy(manager.getClass().getClassLoader());
        });
    }

    void evictAll(Logger log) {
        for (Noting noting : caches.values()) {
            try {
                noting.evictNoted();
            } catch (RuntimeException e) {
                log.error("Its entries in the cache {} could not be evicted. Clear that cache.", noting.getName(), e);
            }
        }
        caches.clear();
    }

    private static final class Noting implements Cache {
        private final Cache cache;
        private final Set<Object> keys = ConcurrentHashMap.newKeySet();

        Noting(Cache cache) {
            this.cache = cache;
        }

        private void note(Object key) {
            if (keys.size() <= MOST_KEYS) {
                keys.add(key);
            }
        }

        void evictNoted() {
            if (keys.size() > MOST_KEYS) {
                cache.invalidate();
            } else {
                keys.forEach(cache::evictIfPresent);
            }
        }

        @Override
        public void put(Object key, @Nullable Object value) {
            note(key);
            cache.put(key, value);
        }

        @Override
        public @Nullable ValueWrapper putIfAbsent(Object key, @Nullable Object value) {
            ValueWrapper existing = cache.putIfAbsent(key, value);
            if (existing == null) {
                note(key);
            }
            return existing;
        }

        @Override
        public <T> @Nullable T get(Object key, Callable<T> loader) {
            return cache.get(key, () -> {
                note(key);
                return loader.call();
            });
        }

        @Override
        public <T> CompletableFuture<T> retrieve(Object key, Supplier<CompletableFuture<T>> loader) {
            return cache.retrieve(key, () -> {
                note(key);
                return loader.get();
            });
        }

        @Override
        public String getName() {
            return cache.getName();
        }

        @Override
        public Object getNativeCache() {
            return cache.getNativeCache();
        }

        @Override
        public @Nullable ValueWrapper get(Object key) {
            return cache.get(key);
        }

        @Override
        public <T> @Nullable T get(Object key, @Nullable Class<T> type) {
            return cache.get(key, type);
        }

        @Override
        public @Nullable CompletableFuture<?> retrieve(Object key) {
            return cache.retrieve(key);
        }

        @Override
        public void evict(Object key) {
            cache.evict(key);
        }

        @Override
        public boolean evictIfPresent(Object key) {
            return cache.evictIfPresent(key);
        }

        @Override
        public void clear() {
            cache.clear();
        }

        @Override
        public boolean invalidate() {
            return cache.invalidate();
        }
    }
}
