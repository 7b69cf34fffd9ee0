package dev.lamella.core.facility.scope;

import dev.lamella.api.ModContext;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells whether a thread that the runtime has not started belongs to a mod. */
final class ModThreads {
    private static final StackWalker STACK = StackWalker.getInstance(
            Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE, StackWalker.Option.SHOW_HIDDEN_FRAMES));

    private ModThreads() {}

    /**
     * A thread is a mod's if it is running that mod's code. Its context class loader alone is no proof, as a pool of the
     * host's inherits one from whoever first wakes it. That counts only for a mod without classes, such as a script, or
     * where nobody else's code is on the stack.
     */
    static boolean isCurrentThreadOf(Collection<CallGate> gates, @Nullable ClassLoader contextLoader) {
        Set<ClassLoader> loaders = Collections.newSetFromMap(new IdentityHashMap<>());
        gates.stream().map(CallGate::loader).filter(Objects::nonNull).forEach(loaders::add);
        List<Class<?>> frames = STACK.walk(stack ->
                stack.<Class<?>>map(StackWalker.StackFrame::getDeclaringClass).toList());
        if (frames.stream().map(Class::getClassLoader).anyMatch(loaders::contains)) {
            return true;
        }
        return loaders.contains(contextLoader)
                && contextLoader instanceof ModContext.Source source
                && (!source.context().manifest().isNative() || frames.stream().allMatch(ModThreads::isOfJdkOrRuntime));
    }

    /** The runtime's own include the classes of handles, which it defines under its own code source. */
    private static boolean isOfJdkOrRuntime(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null
                || loader == ClassLoader.getPlatformClassLoader()
                || Objects.equals(
                        type.getProtectionDomain().getCodeSource(),
                        ModThreads.class.getProtectionDomain().getCodeSource());
    }
}
