package dev.lamella.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.api.Registration;
import dev.lamella.engine.Journal.Writer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** What outlasts a reload, which a simulation makes by enabling a mod again. */
class CarryOverTest extends Simulated {
    record End(String why, Entity winner) implements Command<Void> {}

    record Unreadable(Runnable task) implements Command<Void> {}

    @Singleton(replicated = true)
    static class Round {
        int number;
    }

    @Subsystem
    static class Rules extends Writer {
        final Manager manager;
        final AtomicInteger beats;

        Rules(Engine engine, Manager manager) {
            super(engine);
            this.manager = manager;
            beats = engine.keep("beats", new AtomicInteger());
        }

        @Every(ticks = 10)
        void beat() {
            note("beat " + beats.incrementAndGet() + " at " + engine.tick());
        }

        @Handle
        void end(End end) {
            note(end.why() + " at " + engine.tick() + " " + end.winner());
        }
    }

    private Manager rules() {
        return main.find(Rules.class).orElseThrow().manager;
    }

    @Test
    void timersAndStateGoOnAsIfThereHadBeenNoReload() {
        start();
        Registration mod = game.enable("rules", Rules.class, Round.class);
        Entity winner = entities.create();
        engine.singleton(Round.class).number = 3;
        rules().schedule("a", 12, new End("ticks", winner));
        rules().schedule("b", Duration.ofMillis(750), new End("time", null));
        for (int i = 0; i < 7; i++) {
            game.step(3);
            mod.close();
            mod = game.enable("rules", Rules.class, Round.class);
        }
        assertThat(notes()).containsExactly("beat 1 at 10", "ticks at 12 " + winner, "time at 15 null", "beat 2 at 20");
        assertThat(engine.singleton(Round.class).number).isEqualTo(3);
    }

    @Test
    void aNameReplacesCancelsAndTellsTheTimeLeft() {
        start(Rules.class);
        rules().schedule("a", 2, new End("first", null));
        rules().schedule("a", 4, new End("second", null));
        rules().schedule("b", 1, new End("cancelled", null));
        assertThat(List.of(rules().cancel("b"), rules().cancel("b"))).containsExactly(true, false);
        assertThat(rules().remaining("a")).contains(Duration.ofMillis(200));
        assertThat(notesOfTicks(5)).containsExactly("second at 4 null");
        assertThat(rules().remaining("a")).isEmpty();
    }

    @Singleton(replicated = true)
    static class Wrong {
        Thread thread = Thread.currentThread();
    }

    @Test
    void whatJsonCannotHoldIsRefusedAtOnce() {
        start(Rules.class);
        assertThatThrownBy(() -> rules().schedule("a", 1, new Unreadable(() -> {})))
                .hasMessageContaining("The command of the timer \"a\" cannot be read back");
        assertThatThrownBy(() -> game.enable("wrong", Wrong.class))
                .hasMessageContainingAll("cannot replicate its field thread", "transient");
    }
}
