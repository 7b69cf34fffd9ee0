package dev.lamella.spring;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.AdvisedSupport;
import org.springframework.aop.framework.AopProxy;
import org.springframework.aop.framework.DefaultAopProxyFactory;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.util.ClassUtils;

/**
 * Makes the proxy of a mod's bean in the class loader of the bean's class, which may be the application's or another mod's. CGLIB
 * defines a subclass there in any case. If it were told of this mod's loader, the subclass would keep the mod in memory, and the
 * mod's next version would get that old subclass, with the old choice of guarded methods.
 */
record ProxyPlacement(AopProxy proxy, AdvisedSupport settings) implements AopProxy {
    static void applyTo(ProxyFactory factory) {
        factory.setAopProxyFactory(
                settings -> new ProxyPlacement(DefaultAopProxyFactory.INSTANCE.createAopProxy(settings), settings));
    }

    @Override
    public Object getProxy() {
        return getProxy(null);
    }

    @Override
    public Object getProxy(@Nullable ClassLoader mod) {
        return proxy.getProxy(loader(mod));
    }

    @Override
    public Class<?> getProxyClass(@Nullable ClassLoader mod) {
        return proxy.getProxyClass(loader(mod));
    }

    private @Nullable ClassLoader loader(@Nullable ClassLoader mod) {
        ClassLoader own = Objects.requireNonNull(settings.getTargetClass()).getClassLoader();
        boolean seesAll = own != null
                && Stream.concat(Stream.of(AopProxy.class), Stream.of(settings.getProxiedInterfaces()))
                        .allMatch(type -> ClassUtils.isVisible(type, own));
        return seesAll ? own : mod;
    }
}
