package dev.lamella.spring;

import java.util.List;
import java.util.stream.Stream;

/** The same feature where each transaction has its own Hibernate sessions, as it also has outside a request. */
class FeatureWithoutOpenSessionTest extends FeatureTest {
    @Override
    List<String> properties() {
        return Stream.concat(super.properties().stream(), Stream.of("spring.jpa.open-in-view=false"))
                .toList();
    }

    @Override
    boolean applies(String topic) {
        return !topic.endsWith("(open in view)");
    }
}
