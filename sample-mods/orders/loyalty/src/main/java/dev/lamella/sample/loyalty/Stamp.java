package dev.lamella.sample.loyalty;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import org.jspecify.annotations.Nullable;

/** One stamp on a customer's card. The mod's own migration makes its table. */
@Entity
class Stamp {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    @Nullable
    Long id;

    String customer = "";

    Stamp() {}

    Stamp(String customer) {
        this.customer = customer;
    }
}
