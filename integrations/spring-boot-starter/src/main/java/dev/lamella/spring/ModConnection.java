package dev.lamella.spring;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.support.AopUtils;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/**
 * The connection of one of a mod's Hibernate sessions. Which real connection it stands for is decided at each statement:
 *
 * <ol>
 *   <li>After {@link #join}, it is the connection of the application's transaction. Only the application commits or closes that.
 *   <li>Outside a transaction, it is the connection that the application's session holds for the request. If every request took a
 *       second connection while it held the first, a busy application would empty its pool and deadlock.
 *   <li>Otherwise it is a connection of its own from the pool. Hibernate needs that for work that must commit by itself, such as
 *       taking the next id from a table.
 * </ol>
 */
final class ModConnection implements InvocationHandler {
    private final SharedTransactions transactions;
    private @Nullable SharedTransaction joined;
    private @Nullable Connection own;
    private boolean autoCommit = true;
    private boolean closed;

    private ModConnection(SharedTransactions transactions) {
        this.transactions = transactions;
    }

    /** A data source whose connections are of this kind. */
    static DataSource source(SharedTransactions transactions) {
        return new DelegatingDataSource(transactions.dataSource) {
            @Override
            public Connection getConnection() {
                return (Connection) Proxy.newProxyInstance(
                        ModConnection.class.getClassLoader(),
                        new Class<?>[] {Connection.class},
                        new ModConnection(transactions));
            }
        };
    }

    /** The handler behind a connection, if it has come from {@link #source}. */
    static Optional<ModConnection> behind(Connection connection) {
        return Proxy.isProxyClass(connection.getClass())
                        && Proxy.getInvocationHandler(connection) instanceof ModConnection handler
                ? Optional.of(handler)
                : Optional.empty();
    }

    void join(SharedTransaction transaction) throws SQLException {
        releaseOwn();
        joined = transaction;
    }

    private void releaseOwn() throws SQLException {
        Connection released = own;
        own = null;
        if (released != null) {
            released.close();
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] given) throws Throwable {
        @Nullable Object[] arguments = given == null ? new Object[0] : given;
        return switch (method.getName()) {
            case "equals" -> proxy == arguments[0];
            case "hashCode" -> hashCode();
            case "toString" -> "a mod's connection to " + transactions.dataSource;
            case "isClosed" -> closed;
            case "getAutoCommit" -> autoCommit;
            case "close" -> {
                closed = true;
                releaseOwn();
                yield null;
            }
            case "setAutoCommit" -> {
                autoCommit = Boolean.TRUE.equals(arguments[0]);
                yield callOwn(method, arguments);
            }
            case "commit", "getWarnings", "clearWarnings" -> callOwn(method, arguments);
            case "rollback" -> arguments.length == 0 ? callOwn(method, arguments) : callTarget(method, arguments);
            default -> callTarget(method, arguments);
        };
    }

    private @Nullable Object callOwn(Method method, @Nullable Object[] arguments) throws Throwable {
        return own == null ? null : AopUtils.invokeJoinpointUsingReflection(own, method, arguments);
    }

    private @Nullable Object callTarget(Method method, @Nullable Object[] arguments) throws Throwable {
        Object result = AopUtils.invokeJoinpointUsingReflection(target(), method, arguments);
        if (joined != null && result instanceof Statement statement) {
            DataSourceUtils.applyTransactionTimeout(statement, transactions.dataSource);
        }
        return result;
    }

    private Connection target() throws SQLException {
        if (joined != null) {
            return joined.connectionForMod();
        }
        Connection target = own == null && autoCommit ? transactions.idleConnectionOfRequest() : own;
        if (target == null) {
            target = transactions.dataSource.getConnection();
            own = target;
            target.setAutoCommit(autoCommit);
        }
        return target;
    }
}
