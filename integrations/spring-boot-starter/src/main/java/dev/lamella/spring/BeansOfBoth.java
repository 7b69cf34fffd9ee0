package dev.lamella.spring;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.context.ApplicationContext;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * The application's bean factory or context as one of its post-processors must see it while it works on a mod's bean. A question about
 * a bean of the mod's, such as which annotations it has, goes to the mod. Everything else goes to the application.
 */
record BeansOfBoth(Object host, ModApplicationContext mod) implements InvocationHandler {
    /** A copy of a post-processor whose fields have this view in place of the application's factory, or itself if it has no such field. */
    static <T> T givenTo(T processor, ModApplicationContext mod) {
        List<Field> fields = new ArrayList<>();
        ReflectionUtils.doWithFields(
                processor.getClass(),
                fields::add,
                field -> BeanFactory.class.isAssignableFrom(field.getType())
                        && field.getType().isInterface()
                        && !Modifier.isStatic(field.getModifiers()));
        if (fields.isEmpty() || processor instanceof Record) {
            return processor;
        }
        T copy = SpringInternals.copyOf(processor);
        for (Field field : fields) {
            ReflectionUtils.makeAccessible(field);
            ReflectionUtils.setField(field, copy, around(ReflectionUtils.getField(field, copy), mod));
        }
        return copy;
    }

    @SuppressWarnings("ReferenceEquality")
    private static @Nullable Object around(@Nullable Object value, ModApplicationContext mod) {
        if (value == null || (value != mod.hostBeans() && value != mod.getParent())) {
            return value;
        }
        return Proxy.newProxyInstance(
                mod.hostBeans().getBeanClassLoader(), ClassUtils.getAllInterfaces(value), new BeansOfBoth(value, mod));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] given) throws Throwable {
        @Nullable Object[] arguments = given == null ? new Object[0] : given;
        Object own = host instanceof ApplicationContext ? mod : mod.getBeanFactory();
        boolean aboutTheMod = arguments.length > 0
                && arguments[0] instanceof String name
                && method.getDeclaringClass().isInstance(own)
                && mod.containsBeanDefinition(name)
                && mod.isTheModsOwn(name);
        Object result = AopUtils.invokeJoinpointUsingReflection(aboutTheMod ? own : host, method, arguments);
        return method.getReturnType().isInterface() ? around(result, mod) : result;
    }
}
