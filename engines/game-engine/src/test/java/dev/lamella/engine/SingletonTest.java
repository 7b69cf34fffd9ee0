package dev.lamella.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.api.Registration;
import dev.lamella.engine.Journal.Writer;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.Test;

class SingletonTest extends Simulated {
    @Singleton(category = "economy")
    static class Bank extends Writer {
        int rate;

        Bank(Engine engine) {
            super(engine);
        }

        @Initializer(Procedures.GAME_READY)
        void open() {
            rate = 3;
            note(name() + " opens");
            engine.manager("game", "main").every(1, () -> note(name() + " pays"));
        }

        @On(Step.EXIT)
        void exit() {
            note(name() + " exits");
        }

        String name() {
            return getClass().getSimpleName();
        }
    }

    @Singleton
    static class Mint extends Bank {
        Mint(Engine engine) {
            super(engine);
        }
    }

    @Singleton
    static class Rival extends Bank {
        Rival(Engine engine) {
            super(engine);
        }
    }

    @Singleton
    static class Bust extends Bank {
        Bust(Engine engine) {
            super(engine);
            throw new IllegalStateException("no money");
        }
    }

    @Test
    void existsOnceUnderItsCategory() {
        start(Bank.class, Mint.class);
        assertThat(engine.singletons("economy")).containsExactly(engine.singleton(Bank.class));
        assertThat(engine.singleton(Bank.class)).isSameAs(engine.singleton(Mint.class));
        assertThat(notes()).containsExactly("Mint opens");
        assertThatThrownBy(() -> engine.singleton(Rival.class)).isInstanceOf(NoSuchElementException.class);
    }

    @Test
    void givesWayToASubclassAndReturnsWhenItsModGoes() {
        start(Bank.class);
        Registration mod = game.enable("mint", Mint.class);
        game.step(1);
        assertThat(engine.singleton(Bank.class)).isInstanceOf(Mint.class);
        mod.close();
        game.step(1);
        assertThat(notes())
                .containsExactly(
                        "Bank opens", "Bank exits", "Mint opens", "Mint pays", "Mint exits", "Bank opens", "Bank pays");
        assertThat(engine.singleton(Bank.class).rate).isEqualTo(3);
    }

    @Test
    void refusesASecondSubclass() {
        start(Bank.class);
        game.enable("mint", Mint.class);
        assertThatThrownBy(() -> game.enable("rival", Rival.class)).hasMessageContainingAll("$Rival", "$Mint", "$Bank");
        assertThat(engine.singleton(Bank.class)).isInstanceOf(Mint.class);
    }

    @Test
    void staysAsItWasIfItsSubclassCannotBeMade() {
        start(Bank.class);
        Bank bank = engine.singleton(Bank.class);
        assertThatThrownBy(() -> game.enable("bust", Bust.class)).hasMessageContainingAll("$Bust", "no money");
        assertThat(engine.singleton(Bank.class)).isSameAs(bank);
        game.step(1);
        assertThat(notes()).containsExactly("Bank opens", "Bank pays");
    }
}
