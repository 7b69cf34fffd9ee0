package dev.lamella.spring;

import dev.lamella.api.Events;
import dev.lamella.api.ModRefusal;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.PayloadApplicationEvent;
import org.springframework.util.ClassUtils;

/**
 * Carries an application event from one context to all others over the runtime's event bus, so that it waits out a reload. Spring's
 * own events stay in their context. As within one context, what a listener throws reaches the publisher.
 */
final class EventRelay implements ApplicationListener<ApplicationEvent> {
    private final ConfigurableApplicationContext context;
    private final Events bus;
    private final HostLibraries libraries;

    /** The event that this thread is bringing in from another context, which must not go out again. */
    private static final ThreadLocal<@Nullable ApplicationEvent> ARRIVING = new ThreadLocal<>();

    /** One event on the bus. */
    private static final class Relayed {
        final ApplicationEvent event;
        final EventRelay sender;

        @Nullable
        RuntimeException failure;

        Relayed(ApplicationEvent event, EventRelay sender) {
            this.event = event;
            this.sender = sender;
        }
    }

    private EventRelay(ConfigurableApplicationContext context, Events bus, HostLibraries libraries) {
        this.libraries = libraries;
        this.context = context;
        this.bus = bus;
    }

    static void connect(ConfigurableApplicationContext context, Events bus, HostLibraries libraries) {
        var relay = new EventRelay(context, bus, libraries);
        context.addApplicationListener(relay);
        bus.on(Relayed.class, relay::receive);
    }

    @Override
    public void onApplicationEvent(ApplicationEvent event) {
        if (!event.equals(ARRIVING.get()) && !libraries.isSprings(typeOf(event))) {
            RuntimeException failure = bus.publish(new Relayed(event, this)).failure;
            if (failure != null) {
                throw failure;
            }
        }
    }

    /** A context remembers the type of each event, so it is given none whose class it would keep alive. */
    private void receive(Relayed relayed) {
        if (relayed.sender == this
                || relayed.failure != null
                || !ClassUtils.isCacheSafe(
                        typeOf(relayed.event), context.getBeanFactory().getBeanClassLoader())) {
            return;
        }
        ApplicationEvent outer = ARRIVING.get();
        ARRIVING.set(relayed.event);
        try {
            context.publishEvent(relayed.event);
        } catch (RuntimeException e) {
            relayed.failure = e;
            if (context instanceof ModApplicationContext child && !(e instanceof ModRefusal)) {
                child.mod.countError();
            }
        } finally {
            ARRIVING.set(outer);
        }
    }

    private static Class<?> typeOf(ApplicationEvent event) {
        return event instanceof PayloadApplicationEvent<?> wrapper
                ? wrapper.getPayload().getClass()
                : event.getClass();
    }

    @Override
    public boolean supportsAsyncExecution() {
        return false;
    }
}
