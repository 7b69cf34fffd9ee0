package dev.lamella.sample.host;

import dev.lamella.core.HomeException;
import dev.lamella.core.Lamella;
import dev.lamella.sample.host.api.Filter;
import java.nio.file.Path;

/** Prints a text after each mod's {@link Filter} has had it, in load order. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        if (args.length != 2) {
            System.err.println("Usage: host HOME TEXT");
            System.exit(2);
        }
        try (Lamella lamella = Lamella.at(Path.of(args[0]))
                .host("host", "1.0.0")
                .share(Filter.class.getModule())
                .start()) {
            String text = args[1];
            for (Filter filter : lamella.services().all(Filter.class)) {
                text = filter.apply(text);
            }
            System.out.println(text);
        } catch (HomeException e) {
            System.err.println(e.getMessage());
            System.exit(2);
        }
    }
}
