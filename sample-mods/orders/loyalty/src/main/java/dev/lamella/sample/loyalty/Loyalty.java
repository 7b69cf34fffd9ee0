package dev.lamella.sample.loyalty;

import dev.lamella.sample.orders.api.Discount;
import dev.lamella.sample.orders.api.OrderPlaced;
import dev.lamella.sample.orders.api.OwnAccount;
import java.security.Principal;
import org.springframework.context.event.EventListener;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.ModelAndView;

/** Gives a stamp for each order, and a discount to whoever has one. */
@RestController
class Loyalty implements Discount {
    public record Card(int stamps, int percent) {}

    private final Stamps stamps;
    private final LoyaltySettings settings;

    Loyalty(Stamps stamps, LoyaltySettings settings) {
        this.stamps = stamps;
        this.settings = settings;
    }

    @Override
    public int percentFor(String customer) {
        return cardOf(customer).percent();
    }

    /** The stamp is saved in the application's transaction, together with the order. */
    @EventListener
    @Transactional
    void stamp(OrderPlaced order) {
        stamps.save(new Stamp(order.customer()));
    }

    @GetMapping("/loyalty")
    ModelAndView page(Principal customer) {
        return new ModelAndView("loyalty/card", "card", cardOf(customer.getName()));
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
        int count = stamps.countByCustomer(customer);
        return new Card(count, count == 0 ? 0 : settings.percent());
    }
}
