package dev.lamella.spring;

import dev.lamella.api.Registration;
import java.lang.ref.WeakReference;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.hibernate.engine.spi.SessionImplementor;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.dao.support.DataAccessUtils;
import org.springframework.jdbc.datasource.ConnectionHandle;
import org.springframework.orm.jpa.JpaDialect;
import org.springframework.transaction.TransactionExecution;

/**
 * One transaction of the application's, with the mods' Hibernate sessions that take part in it. They all use its connection.
 *
 * <p>One session writes its inserts first and its deletes last, so that foreign keys hold. To keep that order for keys from a mod's
 * tables to the application's, the application's inserts are written before any statement of a mod's, and the mods' changes are written
 * before any delete of the application's.
 */
final class SharedTransaction {
    /** @param call keeps an update from closing the session's factory before the transaction ends */
    private record Member(String mod, SessionImplementor session, JpaDialect dialect, Registration call) {}

    /** The context class loader of the code that has begun it. */
    final @Nullable ClassLoader origin = Thread.currentThread().getContextClassLoader();

    private final WeakReference<TransactionExecution> execution;
    private final ConnectionHandle connection;
    private final @Nullable SessionImplementor application;
    private final List<Member> members = new ArrayList<>();
    private boolean flushing;
    private boolean clearing;
    private boolean committing;

    SharedTransaction(
            TransactionExecution execution, ConnectionHandle connection, @Nullable SessionImplementor application) {
        this.execution = new WeakReference<>(execution);
        this.connection = connection;
        this.application = application;
    }

    /** A manager also reports savepoints, and transactions on other data sources. */
    boolean is(TransactionExecution reported) {
        return execution.refersTo(reported);
    }

    /** Whether the mods' changes have been written for the commit, so that no further session can take part. */
    boolean isCommitting() {
        return committing;
    }

    void add(String mod, SessionImplementor session, JpaDialect dialect, Registration call) {
        // The mod has been updated during this transaction, and the new version must see what the old one has changed.
        boolean succeeds = members.stream().anyMatch(member -> member.mod().equals(mod));
        members.add(new Member(mod, session, dialect, call));
        if (succeeds) {
            flushMods();
        }
    }

    @SuppressWarnings("removal") // Hibernate has no other way to write only the inserts.
    Connection connectionForMod() {
        if (application != null && application.isOpen()) {
            application.getActionQueue().executeInserts();
        }
        return connection.getConnection();
    }

    void flushMods() {
        flush(null, false);
    }

    /** Completes an explicit flush of one of the mods' sessions, which in one persistence unit would have written everything. */
    void flushOthers(SessionImplementor flushed) {
        if (members.stream().anyMatch(member -> member.session() == flushed)) {
            flush(flushed, true);
        }
    }

    /** Completes the clearing of one session, which in one persistence unit would have detached all entities. */
    void clearOthers(SessionImplementor cleared) {
        List<SessionImplementor> sessions = Stream.concat(
                        Stream.ofNullable(application), members.stream().map(Member::session))
                .toList();
        if (!clearing && sessions.stream().anyMatch(session -> session == cleared)) {
            clearing = true;
            try {
                sessions.stream()
                        .filter(session -> session != cleared && session.isOpen())
                        .forEach(SessionImplementor::clear);
            } finally {
                clearing = false;
            }
        }
    }

    private void flush(@Nullable SessionImplementor except, boolean withApplication) {
        if (flushing || committing) {
            return;
        }
        flushing = true;
        try {
            forEachActive(session -> {
                if (session != except) {
                    session.flush();
                }
            });
            if (withApplication && application != null) {
                application.flush();
            }
        } finally {
            flushing = false;
        }
    }

    /**
     * Writes what the mods have changed. It never throws a {@code TransactionException}, because a transaction manager takes that to mean
     * that the transaction has already ended, and would not roll it back.
     */
    void prepareCommit() {
        flushing = true;
        try {
            if (!Objects.requireNonNull(execution.get()).isRollbackOnly()) {
                if (members.stream().map(Member::session).anyMatch(SharedTransaction::hasFailed)) {
                    throw new InvalidDataAccessApiUsageException(
                            "The transaction is rolled back, because an operation on a mod's entities has failed in it.");
                }
                forEachActive(SessionImplementor::beforeTransactionCompletion);
            }
        } finally {
            committing = true;
        }
    }

    /** Spring closes a session just before the commit. Hibernate keeps it until its transaction ends, unless that has failed. */
    private static boolean hasFailed(SessionImplementor session) {
        return !session.isOpenOrWaitingForAutoClose()
                || session.getTransaction().getRollbackOnly();
    }

    /** A flush may bring in further sessions, so the list can grow during the loop. */
    private void forEachActive(Consumer<SessionImplementor> action) {
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            try {
                if (member.session().isOpenOrWaitingForAutoClose()
                        && member.session().getTransaction().isActive()) {
                    action.accept(member.session());
                }
            } catch (RuntimeException e) {
                throw DataAccessUtils.translateIfNecessary(e, member.dialect());
            }
        }
    }

    void end() {
        members.forEach(member -> member.call().close());
    }
}
