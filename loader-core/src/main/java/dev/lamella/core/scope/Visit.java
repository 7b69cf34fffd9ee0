package dev.lamella.core.scope;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One thread's stay in one mod's code. Only that thread writes it, so a call into a mod costs no lock and no shared
 * counter; a disable reads all of them instead. A thread reuses its visits, one for each depth of nesting.
 */
public final class Visit {
    final Visitor visitor;
    final @Nullable Visit outer;
    final AtomicReference<@Nullable Gate> gate = new AtomicReference<>();
    volatile @Nullable Visit inner;
    /** The numbers of the first and the last operation that were asked for during this stay; 0 for none. */
    volatile long firstAsked;

    volatile long lastAsked;
    /** Set once the runtime has given up waiting for this stay. */
    volatile boolean abandoned;

    private @Nullable ClassLoader outerLoader;

    Visit(Visitor visitor, @Nullable Visit outer) {
        this.visitor = visitor;
        this.outer = outer;
    }

    void begin(Gate entered) {
        if (lastAsked != 0 || abandoned) {
            firstAsked = 0;
            lastAsked = 0;
            abandoned = false;
        }
        Thread thread = Thread.currentThread();
        outerLoader = thread.getContextClassLoader();
        gate.set(entered);
        useLoader(thread, entered.loader());
    }

    /** Ends the stay, on the thread that began it. */
    public void leave() {
        useLoader(Thread.currentThread(), outerLoader);
        outerLoader = null;
        gate.lazySet(null);
        visitor.top = outer;
    }

    private static void useLoader(Thread thread, @Nullable ClassLoader loader) {
        try {
            thread.setContextClassLoader(loader);
        } catch (SecurityException e) {
            // A few of the JDK's own threads refuse any loader; the call goes ahead without.
        }
    }
}
