package dev.lamella.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.api.Cancellable;
import dev.lamella.api.ModRefusal;
import dev.lamella.api.Platform;
import dev.lamella.api.Registration;
import dev.lamella.engine.Journal.Writer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubsystemTest extends Simulated {
    abstract static class Named extends Writer {
        Named(Engine engine) {
            super(engine);
        }

        @On(Step.TICK)
        void tick() {
            note(getClass().getSimpleName());
        }
    }

    @Subsystem(side = Platform.SERVER)
    static class Physics extends Named {
        Physics(Engine engine) {
            super(engine);
        }
    }

    @Subsystem(side = Platform.CLIENT, after = Physics.class)
    static class Camera extends Named {
        Camera(Engine engine) {
            super(engine);
        }
    }

    @Subsystem(after = {Egg.class, Physics.class})
    static class Hen extends Named {
        Hen(Engine engine) {
            super(engine);
        }
    }

    @Subsystem(after = Hen.class)
    static class Egg extends Named {
        Egg(Engine engine) {
            super(engine);
        }
    }

    record Price(String item) implements Command<Integer> {}

    static final class Shout extends Cancellable {}

    static class Shop extends Writer {
        Shop(Engine engine) {
            super(engine);
        }

        @Listen
        void hear(CharSequence text) {
            note(getClass().getSimpleName() + " hears " + text);
        }

        @Listen
        void hush(Shout shout) {
            note(getClass().getSimpleName() + " hushes");
            shout.cancel();
        }

        @Handle
        int price(Price price) {
            if (price.item().isEmpty()) {
                throw new ModRefusal("nothing has no price");
            }
            return price.item().length();
        }
    }

    @Subsystem(engine = "town", system = "market")
    static class Stall extends Shop {
        Stall(Engine engine) {
            super(engine);
        }
    }

    @Subsystem(engine = "village", system = "market")
    static class Barn extends Shop {
        Barn(Engine engine) {
            super(engine);
        }
    }

    static class Eavesdropper extends Writer {
        Eavesdropper(Engine engine) {
            super(engine);
        }

        @Listen
        void hear(Object event) {
            note("overheard " + event);
        }
    }

    @Subsystem(system = "signals")
    static class Signals extends Writer {
        Signals(Engine engine) {
            super(engine);
        }

        @On(Step.INIT)
        void init() {
            note("init");
        }

        @Listen
        void hear(EngineEvent event) {
            if (!(event instanceof EngineEvent.Entered || event instanceof EngineEvent.Left)) {
                note(event.getClass().getSimpleName());
            }
        }

        @Initializer(Procedures.GAME_READY)
        void loadTables() {
            note("tables");
        }
    }

    @Subsystem
    static class Builder extends Writer {
        Builder(Engine engine) {
            super(engine);
        }

        @On(Step.INIT)
        void init() {
            engine.manager("by", "hand").add(new LoopTest.A(engine));
        }
    }

    @ParameterizedTest
    @CsvSource({"SERVER, Physics", "CLIENT, Camera", "UNIVERSAL, Physics Camera"})
    void runsThoseOfItsSideAfterWhatTheyNeed(Platform side, String order) {
        start(side, Camera.class, Physics.class);
        assertThat(notesOfTicks(1)).containsExactly(order.split(" "));
        assertThat(logs.complaints()).isEmpty();
    }

    @Test
    void runsACycleInTheOrderOfRegistrationAndWarnsOnce() {
        start(Hen.class, Egg.class, Physics.class);
        game.enable("later", Stall.class);
        assertThat(notesOfTicks(1)).containsExactly("Physics", "Hen", "Egg");
        assertThat(logs.complaints()).singleElement().asString().contains("WARN", "cycle", "$Hen", "$Egg");
    }

    @Test
    void keepsEachManagersEventsAndCommandsToItself() {
        start(Stall.class, Barn.class);
        Manager town = engine.manager("town", "market");
        town.publish("news");
        main.publish("gossip");
        assertThat(notes()).containsExactly("Stall hears news");
        assertThat(town.send(new Price("bread"))).isEqualTo(5);
        assertThat(town.find(Shop.class)).containsInstanceOf(Stall.class);
        assertThat(main.find(Shop.class)).isEmpty();
        assertThatThrownBy(() -> main.send(new Price("bread"))).hasMessageContainingAll("game/main", "Price");
        assertThatThrownBy(() -> town.send(new Price(""))).isInstanceOf(ModRefusal.class);
    }

    @Test
    void stopsAnEventOnceItIsCancelled() {
        start(Stall.class);
        Manager town = engine.manager("town", "market");
        town.add(new Eavesdropper(engine));
        game.step(0);
        notes();
        assertThat(town.publish(new Shout()).isCancelled()).isTrue();
        town.publish(7);
        assertThat(notes()).containsExactly("Stall hushes", "overheard 7");
    }

    @Test
    void signalsInitializedAndThenPreloadedOnceToEachBatch() {
        start(Signals.class);
        assertThat(notes()).containsExactly("init", "Initialized", "Registered", "tables", "Preloaded");
        engine.manager("game", "signals").add(new Signals(engine));
        assertThat(notesOfTicks(1)).containsExactly("init", "Initialized", "tables", "Preloaded");
    }

    @Test
    void buildsAManagerByHandFromPlainObjects() {
        start();
        Manager stand = engine.manager("fair", "stand");
        Registration shop = stand.add(new Shop(engine));
        game.step(0);
        assertThat(stand.send(new Price("pie"))).isEqualTo(3);
        assertThatThrownBy(() -> stand.add(new Shop(engine))).hasMessageContainingAll("Shop.price()", "fair/stand");
        shop.close();
        assertThat(stand.find(Shop.class)).isEmpty();
    }

    @Test
    void endsWhatWasAddedByHandWithTheModThatAddedIt() {
        start();
        Registration mod = game.enable("builder", Builder.class);
        game.step(1);
        mod.close();
        game.step(1);
        assertThat(notes()).containsExactly("A pre-init", "A init", "A tick", "A exit");
    }
}
