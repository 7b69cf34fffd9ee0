package dev.lamella.core.lifecycle.leak;

import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Collections;
import java.util.concurrent.Callable;

/**
 * Deregisters the JDBC drivers of its own class loader. {@link DriverManager} shows a driver only to code that can see
 * its class, so a copy of this class is defined inside the mod's loader. It may therefore use only the JDK.
 */
public final class DriverDeregistration implements Callable<Integer> {
    @Override
    public Integer call() throws SQLException {
        // Listing the drivers initialises this loader's namesakes of other mods' drivers, which then register too.
        DriverManager.getDrivers();
        int found = 0;
        for (Driver driver : Collections.list(DriverManager.getDrivers())) {
            if (driver.getClass().getClassLoader() == getClass().getClassLoader()) {
                DriverManager.deregisterDriver(driver);
                found++;
            }
        }
        return found;
    }
}
