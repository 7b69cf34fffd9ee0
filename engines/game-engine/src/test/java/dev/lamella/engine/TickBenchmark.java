package dev.lamella.engine;

import com.sun.management.ThreadMXBean;
import dev.lamella.api.Platform;
import dev.lamella.engine.testing.Simulation;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Locale;

/** Times ticks of 100,000 components, and counts what they allocate. Exits with 1 if a target is missed. */
final class TickBenchmark {
    private static final int COMPONENTS = 100_000;
    private static final int WARM_UP = 300;
    private static final int MEASURED = 1000;
    private static final double BUDGET_MILLIS = 5;

    private TickBenchmark() {}

    @Component
    static final class Body {
        double x;
        double speed = 1;
    }

    @Component
    static final class Life {
        long age;
    }

    @Component
    static final class Heat {
        int degrees;
    }

    @Component
    static final class Spin {
        float angle;
    }

    /** Several systems, so that the compiler cannot specialise the engine's loop for one. */
    @Subsystem
    static final class Systems {
        @On(Step.UPDATE)
        void move(Body body) {
            body.x += body.speed;
        }

        @On(Step.UPDATE)
        void age(Entity entity, Life life) {
            life.age++;
        }

        @On(Step.UPDATE)
        void warm(Entity entity, Heat heat) {
            heat.degrees += (int) entity.get(Body.class).speed;
        }

        @On(Step.LATE_UPDATE)
        void turn(Spin spin) {
            spin.angle += 0.5f;
        }
    }

    public static void main(String[] args) {
        try (var game =
                new Simulation(Platform.SERVER, Body.class, Life.class, Heat.class, Spin.class, Systems.class)) {
            Entities entities = game.engine().entities();
            for (int i = 0; i < COMPONENTS / 4; i++) {
                entities.create()
                        .add(new Body())
                        .add(new Life())
                        .add(new Heat())
                        .add(new Spin());
            }
            game.step(WARM_UP);

            var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            var millis = new double[MEASURED];
            long allocatedBefore = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < MEASURED; i++) {
                long start = System.nanoTime();
                game.step(1);
                millis[i] = (System.nanoTime() - start) / 1e6;
            }
            long bytes = (threads.getCurrentThreadAllocatedBytes() - allocatedBefore) / MEASURED;
            Arrays.sort(millis);
            System.out.printf(
                    Locale.ROOT,
                    "Java %s, %,d components: median %.2f ms, 99th percentile %.2f ms, %d bytes a tick%n",
                    Runtime.version().feature(),
                    COMPONENTS,
                    millis[MEASURED / 2],
                    millis[MEASURED * 99 / 100],
                    bytes);
            boolean allTicked =
                    entities.all().stream().allMatch(entity -> entity.get(Life.class).age == WARM_UP + MEASURED);
            if (!allTicked || millis[MEASURED / 2] >= BUDGET_MILLIS || bytes >= COMPONENTS / 10) {
                System.exit(1);
            }
        }
    }
}
