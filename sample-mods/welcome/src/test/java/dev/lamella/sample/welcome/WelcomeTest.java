package dev.lamella.sample.welcome;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.junit.LamellaExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class WelcomeTest {
    @RegisterExtension
    final LamellaExtension welcome = new LamellaExtension().beside("../storage");

    @Test
    void eachWorldCountsItsOwnVisits() {
        welcome.run("world \"Bedrock level\"");
        welcome.run("visit ada");

        welcome.run("world other");
        assertThat(welcome.run("visit ada")).isEqualTo("Welcome, ada!");
        welcome.run("world \"Bedrock level\"");
        assertThat(welcome.run("visit ada")).isEqualTo("Welcome back, ada. This is visit 2.");
        welcome.assertReloadsCleanly();
    }

    @Test
    void aFirstVisitBringsAGiftWhereThereIsAnEconomy() {
        assertThat(welcome.beside("../economy").run("visit ada")).isEqualTo("Welcome, ada! Here are 25 coins.");
    }
}
