package dev.lamella.spring;

import dev.lamella.api.Events;
import dev.lamella.api.ModContext;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.core.OrderComparator;
import org.springframework.core.ResolvableType;
import org.springframework.transaction.annotation.RestrictedTransactionalEventListenerFactory;
import org.springframework.transaction.event.TransactionPhase;
import org.springframework.transaction.event.TransactionalApplicationListenerMethodAdapter;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Makes a mod's {@code @TransactionalEventListener}s. A transaction of the application's may outlast the version of the mod that heard its
 * event, so it keeps only the event, and at each phase gives that over the event bus to the version that runs then.
 */
final class TransactionalListeners extends RestrictedTransactionalEventListenerFactory {
    private final String mod;
    private final Events bus;
    private final List<Listener> listeners = new CopyOnWriteArrayList<>();

    /** An event whose transaction has reached some phases. */
    private record Due(
            Pending pending, Set<TransactionPhase> phases, AtomicReference<@Nullable RuntimeException> failure) {}

    /** A transaction keeps these in a set, so that several listeners of a mod register one. */
    private record Pending(String mod, ApplicationEvent event, Events bus) implements TransactionSynchronization {
        @Override
        public void beforeCommit(boolean readOnly) {
            reach(Set.of(TransactionPhase.BEFORE_COMMIT));
        }

        @Override
        public void afterCompletion(int status) {
            reach(
                    switch (status) {
                        case STATUS_COMMITTED ->
                            Set.of(TransactionPhase.AFTER_COMMIT, TransactionPhase.AFTER_COMPLETION);
                        case STATUS_ROLLED_BACK ->
                            Set.of(TransactionPhase.AFTER_ROLLBACK, TransactionPhase.AFTER_COMPLETION);
                        default -> Set.of(TransactionPhase.AFTER_COMPLETION);
                    });
        }

        private void reach(Set<TransactionPhase> phases) {
            RuntimeException failure = bus.publish(new Due(this, phases, new AtomicReference<>()))
                    .failure()
                    .get();
            if (failure != null) {
                throw failure;
            }
        }
    }

    TransactionalListeners(ModContext context) {
        mod = context.name();
        bus = context.events();
        bus.on(Due.class, this::deliver);
        setOrder(getOrder() - 1);
    }

    @Override
    public ApplicationListener<?> createApplicationListener(String bean, Class<?> type, Method method) {
        // Spring's own factory refuses a method with the wrong propagation.
        super.createApplicationListener(bean, type, method);
        var listener = new Listener(bean, type, method);
        listeners.add(listener);
        listeners.sort(OrderComparator.INSTANCE);
        return listener;
    }

    /** Before a commit the first failure ends it. Afterwards each listener still has its turn. */
    private void deliver(Due due) {
        ApplicationEvent event = due.pending().event();
        for (Listener listener : due.pending().mod().equals(mod) ? listeners : List.<Listener>of()) {
            boolean aborted = due.failure().get() != null && due.phases().contains(TransactionPhase.BEFORE_COMMIT);
            try {
                if (!aborted
                        && due.phases().contains(listener.getTransactionPhase())
                        && listener.supportsEventType(ResolvableType.forInstance(event))) {
                    listener.processEvent(event);
                }
            } catch (RuntimeException e) {
                if (!due.failure().compareAndSet(null, e)) {
                    Objects.requireNonNull(due.failure().get()).addSuppressed(e);
                }
            }
        }
    }

    private final class Listener extends TransactionalApplicationListenerMethodAdapter {
        Listener(String bean, Class<?> type, Method method) {
            super(bean, type, method);
        }

        @Override
        public void onApplicationEvent(ApplicationEvent event) {
            if (TransactionSynchronizationManager.isSynchronizationActive()
                    && TransactionSynchronizationManager.isActualTransactionActive()) {
                TransactionSynchronizationManager.registerSynchronization(new Pending(mod, event, bus));
            } else {
                super.onApplicationEvent(event);
            }
        }
    }
}
