package dev.lamella.spring;

import dev.lamella.spring.strict.StrictApplication;

/** Guards in an application that has replaced many of Spring's defaults. */
class StrictHostTest extends SameAnswers {
    @Override
    Class<?> host() {
        return StrictApplication.class;
    }

    @Override
    String table() {
        return "strict.txt";
    }
}
