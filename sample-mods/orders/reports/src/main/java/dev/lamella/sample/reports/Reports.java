package dev.lamella.sample.reports;

import dev.lamella.api.ModContext;
import java.util.List;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Tells the manager what sells best, and logs it each hour. */
@RestController
class Reports {
    record Sales(String item, long cents) {}

    record Report(int top, List<Sales> items) {}

    private final JdbcClient database;
    private final ModContext mod;
    private final int top;

    Reports(JdbcClient database, ModContext mod, @Value("${reports.top}") int top) {
        this.database = database;
        this.mod = mod;
        this.top = top;
    }

    @GetMapping("/reports/sales")
    @PreAuthorize("hasRole('MANAGER')")
    Report sales() {
        return report();
    }

    @Scheduled(cron = "@hourly")
    void log() {
        mod.logger().info("{}", report());
    }

    private Report report() {
        return new Report(
                top,
                database.sql("select item, sum(cents) as cents from orders group by item order by 2 desc limit ?")
                        .param(top)
                        .query(Sales.class)
                        .list());
    }
}
