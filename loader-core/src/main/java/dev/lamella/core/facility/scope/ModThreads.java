package dev.lamella.core.facility.scope;

import dev.lamella.api.ModContext;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells whether a thread that the runtime has not started belongs to a mod. */
final class ModThreads {
    private static final StackWalker STACK = StackWalker.getInstance(
            Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE, StackWalker.Option.SHOW_HIDDEN_FRAMES));

    private ModThreads() {}

    /**
     * Finds the mod that the current thread belongs to, which is the mod whose code it is running. The context class
     * loader alone is no proof, because a thread of the host's pool inherits that loader from whoever first wakes the
     * pool. The context class loader counts only for a mod without classes, such as a script, or when nobody else's
     * code is on the stack.
     */
    static @Nullable CallGate ownerOfCurrentThread(Collection<CallGate> gates, @Nullable ClassLoader contextLoader) {
        Map<@Nullable ClassLoader, CallGate> byLoader = new HashMap<>();
        gates.forEach(gate -> byLoader.put(gate.loader(), gate));
        byLoader.remove(null);
        List<Class<?>> frames = STACK.walk(stack ->
                stack.<Class<?>>map(StackWalker.StackFrame::getDeclaringClass).toList());
        for (int i = frames.size() - 1; i >= 0; i--) {
            CallGate gate = byLoader.get(frames.get(i).getClassLoader());
            if (gate != null) {
                return gate;
            }
        }
        boolean isProof = contextLoader instanceof ModContext.Source source
                && byLoader.containsKey(contextLoader)
                && (!source.context().manifest().isNative() || frames.stream().allMatch(ModThreads::isOfJdkOrRuntime));
        return isProof ? byLoader.get(contextLoader) : null;
    }

    /**
     * Whether a class belongs to the JDK or the runtime. The classes of service handles count as the runtime's, because
     * the runtime defines them under its own code source.
     */
    private static boolean isOfJdkOrRuntime(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null
                || loader == ClassLoader.getPlatformClassLoader()
                || Objects.equals(
                        type.getProtectionDomain().getCodeSource(),
                        ModThreads.class.getProtectionDomain().getCodeSource());
    }
}
