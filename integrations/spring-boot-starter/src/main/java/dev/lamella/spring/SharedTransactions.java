package dev.lamella.spring;

import jakarta.persistence.EntityManagerFactory;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import javax.sql.DataSource;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.engine.spi.SessionImplementor;
import org.hibernate.event.service.spi.EventListenerRegistry;
import org.hibernate.event.spi.ClearEventListener;
import org.hibernate.event.spi.EventType;
import org.hibernate.event.spi.FlushEventListener;
import org.hibernate.event.spi.PreDeleteEventListener;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.ConnectionHandle;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.orm.jpa.EntityManagerFactoryInfo;
import org.springframework.orm.jpa.EntityManagerFactoryUtils;
import org.springframework.orm.jpa.EntityManagerHolder;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Follows the application's transactions on one data source, so that the mods' persistence units can take part in them.
 *
 * <p>It listens to the transaction managers themselves. A {@code TransactionSynchronization} would not do, since one that is registered
 * during {@code beforeCommit} is never asked to flush, and its writes would be lost.
 */
final class SharedTransactions implements TransactionExecutionListener {
    final DataSource dataSource;

    private final @Nullable EntityManagerFactory application;
    /** The keys are weak because a manager does not report the end of every transaction that fails. */
    private final ThreadLocal<Map<ConnectionHolder, SharedTransaction>> open =
            ThreadLocal.withInitial(WeakHashMap::new);

    SharedTransactions(DataSource dataSource, @Nullable EntityManagerFactory application) {
        this.dataSource = dataSource;
        this.application = application;
        if (application != null) {
            EventListenerRegistry events = eventsOf(application);
            FlushEventListener beforeFlush = event -> flushModsFor(event.getSession());
            PreDeleteEventListener beforeDelete = event -> {
                current().ifPresent(SharedTransaction::flushMods);
                return false;
            };
            events.getEventListenerGroup(EventType.FLUSH).prependListener(beforeFlush);
            events.getEventListenerGroup(EventType.PRE_DELETE).prependListener(beforeDelete);
            followClears(events);
        }
    }

    private static EventListenerRegistry eventsOf(EntityManagerFactory factory) {
        return factory.unwrap(SessionFactoryImplementor.class).getEventEngine().getListenerRegistry();
    }

    private void flushModsFor(SessionImplementor flushing) {
        if (flushing == applicationSession()) {
            current().ifPresent(SharedTransaction::flushMods);
        }
    }

    private void followClears(EventListenerRegistry events) {
        ClearEventListener afterClear = event -> current().ifPresent(shared -> shared.clearOthers(event.getSession()));
        events.getEventListenerGroup(EventType.CLEAR).appendListener(afterClear);
    }

    /** Has an explicit flush or clear of a mod's session apply to the sessions of the application and of the other mods too. */
    void follow(EntityManagerFactory mod) {
        FlushEventListener afterFlush = event -> current().ifPresent(shared -> shared.flushOthers(event.getSession()));
        eventsOf(mod).getEventListenerGroup(EventType.FLUSH).appendListener(afterFlush);
        followClears(eventsOf(mod));
    }

    private @Nullable SessionImplementor applicationSession() {
        return application != null
                        && TransactionSynchronizationManager.getResource(application)
                                instanceof EntityManagerHolder holder
                ? holder.getEntityManager().unwrap(SessionImplementor.class)
                : null;
    }

    private @Nullable ConnectionHolder holder() {
        return (ConnectionHolder) TransactionSynchronizationManager.getResource(dataSource);
    }

    /** The transaction that this thread has on the data source. */
    Optional<SharedTransaction> current() {
        return Optional.ofNullable(open.get().get(holder()));
    }

    /** The connection of the application's open session, unless a transaction is using it. */
    @Nullable
    Connection idleConnectionOfRequest() throws SQLException {
        SessionImplementor session = applicationSession();
        if (session == null || session.getTransaction().isActive()) {
            return null;
        }
        Connection connection = JoiningDialect.connectionOf(session);
        return connection.getAutoCommit() ? connection : null;
    }

    /** A mod's session that is open for the request joins at once, because the transaction may change its entities without calling it. */
    @Override
    public void afterBegin(TransactionExecution transaction, @Nullable Throwable failure) {
        ConnectionHolder holder = holder();
        if (failure != null
                || holder == null
                || !transaction.isNewTransaction()
                || open.get().containsKey(holder)) {
            return;
        }
        ConnectionHandle connection = holder.getConnectionHandle();
        if (connection != null) {
            SessionImplementor session = applicationSession();
            boolean takesPart = session != null && session.getTransaction().isActive();
            open.get().put(holder, new SharedTransaction(transaction, connection, takesPart ? session : null));
            for (Object resource :
                    TransactionSynchronizationManager.getResourceMap().keySet().toArray()) {
                if (resource instanceof EntityManagerFactoryInfo unit
                        && unit.getJpaDialect() instanceof JoiningDialect) {
                    EntityManagerFactoryUtils.getTransactionalEntityManager((EntityManagerFactory) resource);
                }
            }
        }
    }

    @Override
    public void beforeCommit(TransactionExecution transaction) {
        current().filter(shared -> shared.is(transaction)).ifPresent(SharedTransaction::prepareCommit);
    }

    @Override
    public void afterCommit(TransactionExecution transaction, @Nullable Throwable failure) {
        end(transaction);
    }

    @Override
    public void afterRollback(TransactionExecution transaction, @Nullable Throwable failure) {
        end(transaction);
    }

    private void end(TransactionExecution transaction) {
        current().filter(shared -> shared.is(transaction)).ifPresent(shared -> {
            open.get().remove(holder());
            shared.end();
        });
    }
}
