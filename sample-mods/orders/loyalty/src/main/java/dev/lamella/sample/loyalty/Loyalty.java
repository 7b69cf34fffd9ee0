package dev.lamella.sample.loyalty;

import dev.lamella.sample.orders.api.Discount;
import dev.lamella.sample.orders.api.OrderPlaced;
import dev.lamella.sample.orders.api.OwnAccount;
import java.security.Principal;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Gives a stamp for each order, and a discount to whoever has one. */
@RestController
class Loyalty implements Discount {
    record Card(int stamps, int percent) {}

    private final JdbcClient database;
    private final LoyaltySettings settings;

    Loyalty(JdbcClient database, LoyaltySettings settings) {
        this.database = database;
        this.settings = settings;
        database.sql("create table if not exists stamps (customer varchar not null)")
                .update();
    }

    @Override
    public int percentFor(String customer) {
        return cardOf(customer).percent();
    }

    @EventListener
    @Transactional
    void stamp(OrderPlaced order) {
        database.sql("insert into stamps values (?)").param(order.customer()).update();
    }

    @GetMapping("/loyalty/card")
    Card card(Principal customer) {
        return cardOf(customer.getName());
    }

    @GetMapping("/loyalty/cards/{customer}")
    @OwnAccount
    Card cardByName(@PathVariable String customer) {
        return cardOf(customer);
    }

    private Card cardOf(String customer) {
        int stamps = database.sql("select count(*) from stamps where customer = ?")
                .param(customer)
                .query(Integer.class)
                .single();
        return new Card(stamps, stamps == 0 ? 0 : settings.percent());
    }
}
