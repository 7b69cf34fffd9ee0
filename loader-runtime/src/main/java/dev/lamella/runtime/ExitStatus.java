package dev.lamella.runtime;

import java.lang.StackWalker.StackFrame;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.OptionalInt;

/**
 * Reads the status that the JVM is exiting with, so that an exit that has to be forced can keep it.
 *
 * <p>No API tells it. But {@code System.exit} and the signals all pass it to {@code java.lang.Shutdown.exit(int)}, and
 * the JDK has an internal stack walker that shows a frame's arguments. This class only reads. It does without {@code
 * sun.misc.Unsafe}, whose use makes Java 25 write a warning to a standard error that may be blocked.
 */
final class ExitStatus {
    private ExitStatus() {}

    /** The status, if this thread is the one that starts the shutdown hooks and the JDK is as described. Never throws. */
    static OptionalInt ofCurrentThread() {
        try {
            Lookup lookup = lookupInJavaLang();
            Class<?> liveFrame = Class.forName("java.lang.LiveStackFrame");
            Class<?> slot = Class.forName("java.lang.LiveStackFrame$PrimitiveSlot");
            var walker = (StackWalker)
                    lookup.findStatic(liveFrame, "getStackWalker", MethodType.methodType(StackWalker.class))
                            .invoke();
            StackFrame exit = walker.walk(
                            frames -> frames.filter(ExitStatus::isExit).findFirst())
                    .orElseThrow();
            var locals = (Object[]) lookup.findVirtual(liveFrame, "getLocals", MethodType.methodType(Object[].class))
                    .invoke(exit);
            long word = (long) lookup.findVirtual(slot, "longValue", MethodType.methodType(long.class))
                    .invoke(locals[0]);
            // An int takes the first four bytes of its slot.
            return OptionalInt.of(ByteBuffer.allocate(Long.BYTES)
                    .order(ByteOrder.nativeOrder())
                    .putLong(word)
                    .getInt(0));
        } catch (Throwable e) {
            // Whatever escaped from here would keep the JVM from starting its other hooks.
            return OptionalInt.empty();
        }
    }

    private static boolean isExit(StackFrame frame) {
        return frame.getClassName().equals("java.lang.Shutdown")
                && frame.getMethodName().equals("exit");
    }

    /** The factory for serialization libraries may call any constructor. Naming it in code is a compiler warning. */
    private static Lookup lookupInJavaLang() throws ReflectiveOperationException {
        Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
        var constructor =
                (Constructor<?>) factory.getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                        .invoke(
                                factory.getMethod("getReflectionFactory").invoke(null),
                                Lookup.class,
                                Lookup.class.getDeclaredConstructor(Class.class));
        return (Lookup) constructor.newInstance(Thread.class);
    }
}
