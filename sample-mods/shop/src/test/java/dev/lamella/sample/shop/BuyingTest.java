package dev.lamella.sample.shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.lamella.api.Problem;
import dev.lamella.junit.LamellaExtension;
import dev.lamella.junit.TestSender;
import dev.lamella.sample.economy.api.Bank;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BuyingTest {
    @RegisterExtension
    final LamellaExtension shop =
            new LamellaExtension().beside("../economy", "../storage").settings("{\"prices\": {\"tea\": 4}}");

    @Test
    void aCustomerPaysAndReadsTheirOwnLanguage() {
        var ada = new TestSender("ada", "shop.buy").in(Locale.GERMAN);

        assertEquals("ada hat tea für 4 Münzen gekauft.", shop.run(ada, "buy ada tea"));
        assertEquals(96, shop.service(Bank.class).balance("ada"));
        assertEquals(Problem.Code.FORBIDDEN, shop.refusal(ada, "deposit ada 4").code());

        shop.assertReloadsCleanly();
    }
}
