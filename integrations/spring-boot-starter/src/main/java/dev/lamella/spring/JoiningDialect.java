package dev.lamella.spring;

import dev.lamella.api.ModContext;
import dev.lamella.api.Registration;
import dev.lamella.api.ServiceUnavailableException;
import jakarta.persistence.EntityManager;
import java.sql.Connection;
import java.sql.SQLException;
import org.hibernate.engine.spi.SessionImplementor;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.orm.jpa.JpaDialect;
import org.springframework.orm.jpa.vendor.HibernateJpaDialect;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The dialect of a mod's persistence unit. Spring calls it when a transaction first uses the unit, and it joins the unit to that transaction. */
@SuppressWarnings("serial")
final class JoiningDialect extends HibernateJpaDialect {
    private final ModContext mod;
    private final SharedTransactions transactions;
    private final JpaDialect standard;

    JoiningDialect(ModContext mod, SharedTransactions transactions, JpaDialect standard) {
        this.mod = mod;
        this.transactions = transactions;
        this.standard = standard;
    }

    static Connection connectionOf(SessionImplementor session) {
        return session.getJdbcCoordinator().getLogicalConnection().getPhysicalConnection();
    }

    @Override
    public Object prepareTransaction(EntityManager manager, boolean readOnly, @Nullable String name) {
        if (TransactionSynchronizationManager.isActualTransactionActive()) {
            SharedTransaction transaction = transactions
                    .current()
                    .orElseThrow(() -> new InvalidDataAccessApiUsageException("The entities of the mod " + mod.name()
                            + " cannot take part in this transaction. Begin it with a transaction manager that is a bean"
                            + " of the application, and that manages the application's primary DataSource."));
            if (!transaction.isCommitting()) {
                join(manager, transaction);
            }
        }
        return super.prepareTransaction(manager, readOnly, name);
    }

    /** Spring ends the session's own transaction after the application's. By then that has nothing left to write. */
    private void join(EntityManager manager, SharedTransaction transaction) {
        manager.joinTransaction();
        SessionImplementor session = manager.unwrap(SessionImplementor.class);
        try {
            ModConnection.behind(connectionOf(session)).orElseThrow().join(transaction);
        } catch (SQLException e) {
            throw new DataAccessResourceFailureException("A connection could not be returned to the pool.", e);
        }
        transaction.add(mod.name(), session, this, transaction.origin == mod.classLoader() ? () -> {} : beginCall());
    }

    /** A transaction that has begun outside the mod lasts longer than its call into the mod, and an update must wait for it too. */
    private Registration beginCall() {
        try {
            return mod.mods().enterAsync(mod.name());
        } catch (ServiceUnavailableException startingOrStopping) {
            return () -> {};
        }
    }

    @Override
    public @Nullable DataAccessException translateExceptionIfPossible(RuntimeException e) {
        return standard.translateExceptionIfPossible(e);
    }
}
