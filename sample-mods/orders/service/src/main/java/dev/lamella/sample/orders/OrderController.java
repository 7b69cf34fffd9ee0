package dev.lamella.sample.orders;

import dev.lamella.sample.orders.api.Discount;
import dev.lamella.sample.orders.api.OrderPlaced;
import dev.lamella.spring.ModServices;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Positive;
import java.security.Principal;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Takes orders, at the best discount that any mod gives. */
@RestController
class OrderController {
    record Order(
            @NotBlank String item, @Positive @Max(1_000_000) int cents) {}

    private final JdbcClient database;
    private final ModServices<Discount> discounts;
    private final ApplicationEventPublisher events;

    OrderController(JdbcClient database, ModServices<Discount> discounts, ApplicationEventPublisher events) {
        this.database = database;
        this.discounts = discounts;
        this.events = events;
    }

    @PostMapping("/orders")
    @Transactional
    OrderPlaced place(@Valid @RequestBody Order order, Principal customer) {
        int percent = discounts.stream()
                .mapToInt(discount -> discount.percentFor(customer.getName()))
                .max()
                .orElse(0);
        var placed = new OrderPlaced(customer.getName(), order.item(), order.cents() * (100 - percent) / 100);
        database.sql("insert into orders values (:customer, :item, :cents)")
                .paramSource(placed)
                .update();
        events.publishEvent(placed);
        return placed;
    }
}
