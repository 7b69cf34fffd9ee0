package dev.lamella.fleet;

import java.util.Map;
import org.apache.curator.test.InstanceSpec;

/** Describes ZooKeeper servers on loopback that notice a dead client quickly, and are patient with each other. */
final class Servers {
    private Servers() {}

    static InstanceSpec spec() {
        return new InstanceSpec(
                null,
                -1,
                -1,
                -1,
                true,
                -1,
                500,
                0,
                Map.of(
                        "initLimit",
                        "60",
                        "syncLimit",
                        "40",
                        "maxSessionTimeout",
                        "60000",
                        "clientPortAddress",
                        "127.0.0.1"),
                "127.0.0.1");
    }
}
