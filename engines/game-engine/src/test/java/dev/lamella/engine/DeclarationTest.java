package dev.lamella.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeclarationTest extends Simulated {
    record Ask() implements Command<String> {}

    @Component("taken")
    record Good() {}

    @Component("taken")
    record SameName() {}

    @Subsystem
    static class First {
        @Remote
        void ping() {}
    }

    @Subsystem
    static class SameRemote {
        @Remote
        void ping() {}
    }

    @Subsystem
    static class TickWithParameter {
        @On(Step.TICK)
        void wrong(int delta) {}
    }

    @Subsystem
    static class StaticMethod {
        @On(Step.TICK)
        static void wrong() {}
    }

    @Subsystem
    static class NoComponent {
        @On(Step.UPDATE)
        void wrong(Entity entity, String text) {}
    }

    @Subsystem
    static class TwoComponents {
        @On(Step.UPDATE)
        void wrong(Good one, Good two) {}
    }

    @Subsystem
    static class TwoPeriods {
        @Every(ticks = 1, millis = 1)
        void wrong() {}
    }

    @Subsystem
    static class NoEvent {
        @Listen
        void wrong() {}
    }

    @Subsystem
    static class WrongResult {
        @Handle
        int wrong(Ask ask) {
            return 0;
        }
    }

    @Subsystem
    static class PlainFuture {
        @Initializer("match")
        Future<?> wrong() {
            return new FutureTask<>(() -> 0);
        }
    }

    @Subsystem
    static class LatePeer {
        @Remote
        void wrong(int x, Peer peer) {}
    }

    @Subsystem
    static class ReservedName {
        @Remote("engine/hello")
        void wrong() {}
    }

    @Subsystem
    static class WrongWords {
        @Console(name = "x", help = "x")
        void wrong(List<Integer> words) {}
    }

    @Subsystem
    static class WrongConstructor {
        WrongConstructor(String name) {}
    }

    @Subsystem
    abstract static class Abstract {}

    @Subsystem(after = String.class)
    static class AfterNothing {}

    @Subsystem
    @Singleton
    static class Both {}

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TickWithParameter | .wrong() is marked @On, so it must take no parameters
            StaticMethod      | .wrong() is marked @On, so it must not be static
            NoComponent       | .wrong() is marked @On, so it must take a @Component class
            TwoComponents     | .wrong() is marked @On, so it must take nothing after its component
            TwoPeriods        | .wrong() is marked @Every, so it must give either ticks or millis
            NoEvent           | .wrong() is marked @Listen, so it must take one event
            WrongResult       | .wrong() is marked @Handle, so it must return its command's result, String
            PlainFuture       | .wrong() is marked @Initializer, so it must return nothing, or a CompletionStage
            LatePeer          | .wrong() is marked @Remote, so it must take its Peer first
            ReservedName      | .wrong() is marked @Remote, so it must have a name of letters
            WrongWords        | .wrong() is marked @Console, so it must take a Sender, a record, both or nothing, or a List<String>
            SameRemote        | .ping() is the remote method "ping", but so is dev.lamella.engine.DeclarationTest$First.ping()
            WrongConstructor  | must have one constructor
            Abstract          | it is abstract
            AfterNothing      | comes after java.lang.String
            Both              | must be exactly one of
            SameName          | has the name "taken"
            """)
    void namesTheClassAndTheMethodAndRegistersNothingOfTheMod(String name, String rule) throws Exception {
        start(Good.class, First.class);
        Class<?> wrong = Class.forName(getClass().getName() + "$" + name);
        assertThatThrownBy(() -> game.enable("bad", LoopTest.A.class, wrong))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith(wrong.getName())
                .hasMessageContaining(rule);
        game.step(1);
        assertThat(notes()).isEmpty();
    }
}
