package dev.lamella.core.lifecycle.leak;

import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.loading.layer.ModClassLoader;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Text;
import java.sql.DriverManager;
import java.util.List;
import java.util.concurrent.Callable;

/** Registers a mod's JDBC drivers with {@link DriverManager}, and deregisters them. Both run mod code. */
public final class JdbcDrivers {
    private JdbcDrivers() {}

    public static void register(ModClassLoader loader, List<String> drivers, Scope scope) {
        for (String driver : drivers) {
            try {
                Class.forName(driver, true, loader);
            } catch (ClassNotFoundException | LinkageError e) {
                scope.logger()
                        .warn("The JDBC driver {} cannot be used: {}", Text.printable(driver), ErrorText.describe(e));
            }
        }
    }

    static void deregister(ModClassLoader loader) throws Exception {
        ((Callable<?>) loader.inject(DriverDeregistration.class)
                        .getConstructor()
                        .newInstance())
                .call();
    }
}
