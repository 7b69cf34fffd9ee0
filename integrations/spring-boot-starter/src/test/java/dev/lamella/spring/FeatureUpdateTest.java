package dev.lamella.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lamella.api.Outcome;
import dev.lamella.spring.clinic.ClinicApplication;
import dev.lamella.spring.clinic.api.Staff;
import dev.lamella.testkit.TestJar;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.support.TransactionTemplate;

/** What happens to a feature's tables, pages and descriptions when its mod is updated. */
class FeatureUpdateTest extends InAnApplication {
    private static final String NOTES = """
            @Entity class Note { @Id String text; Note() {} Note(String text) { this.text = text; } }
            interface Notes extends JpaRepository<Note, String> {}
            @Service class Writer implements Staff {
                @Autowired Notes notes;
                public void hire(String text) { notes.save(new Note(text)); }
            }
            """;

    @Override
    Class<?> host() {
        return ClinicApplication.class;
    }

    @Override
    List<String> properties() {
        return Stream.concat(
                        FeatureTest.CLINIC.stream(),
                        Stream.of(
                                "spring.messages.basename=messages/texts",
                                "spring.liquibase.enabled=true",
                                "spring.flyway.baseline-on-migrate=true",
                                "spring.flyway.baseline-version=0",
                                "spring.jpa.hibernate.ddl-auto=create-drop"))
                .toList();
    }

    private JdbcTemplate sql() {
        return application.getBean(JdbcTemplate.class);
    }

    private Staff staff() {
        return lamella.services().find(Staff.class).orElseThrow();
    }

    @Test
    void aModsTablesOutlastItsUpdatesEvenWhereTheApplicationDropsItsOwn() {
        install(mod("kept", NOTES));
        staff().hire("kept");
        install(overlapping("kept", NOTES + "class Second {}"));
        install(mod("kept", NOTES + "class Third {}"));

        assertThat(sql().queryForList("select text from note", String.class)).contains("kept");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anUpdateWaitsForTheApplicationsTransactionThatHasUsedTheModsEntities(boolean overlap) {
        install(mod("notes", NOTES));
        Path next = pack(overlap ? overlapping("notes", NOTES) : mod("notes", NOTES + "class Second {}"));

        CompletableFuture<Outcome> update = application
                .getBean(TransactionTemplate.class)
                .execute(status -> {
                    staff().hire("before " + overlap);
                    var asked = CompletableFuture.supplyAsync(
                            () -> lamella.mods().install(List.of(next)).join());
                    await().until(() -> lamella.mods().aboutToRestart().contains("notes"));
                    staff().hire("before " + overlap);
                    staff().hire("during " + overlap);
                    assertThat(asked).isNotDone();
                    return asked;
                });

        assertThat(update.join().problems()).isEmpty();
        assertThat(sql().queryForList("select text from note", String.class))
                .contains("before " + overlap, "during " + overlap);
    }

    @Test
    void aRepositoryIsNoService() {
        install(
                mod(
                        "notes",
                        NOTES
                                + "interface Hiring extends org.springframework.data.repository.Repository<Note, String>, Staff { default void hire(String name) {} }"));

        assertThat(lamella.services().all(Staff.class)).hasSize(1);
    }

    @Test
    void eachModsFlywayMigrationsRunOnceBeforeItsBeansAreMade() {
        String reader = """
                @Component class Reader { Reader(JdbcTemplate sql) { sql.queryForList("select * from %s"); } }""";
        TestJar first = mod("a-b", reader.formatted("one"))
                .resource(
                        "db/migration/V1__one.sql",
                        "\uFEFFcreate table one (id int);\r\ninsert into one values (1);\r\n");
        install(first);
        install(mod("a_b", reader.formatted("two")).resource("db/migration/V1__two.sql", "create table two (id int);"));
        install(first.resource("db/migration/more/V2__more.sql", "insert into one values (2);"));
        assertThat(lamella.mods().rollback(List.of("a-b")).join().problems()).isEmpty();

        assertThat(sql().queryForList("select id from one", Integer.class)).containsExactly(1, 2);
        assertThat(sql().queryForList(
                                "select \"version\" from \"flyway_schema_history\" where \"version\" is not null",
                                String.class))
                .containsExactly("0", "1", "1.1");
    }

    @Test
    void aFailedMigrationLeavesTheOldVersionRunning() {
        TestJar first = mod(
                        "broken",
                        "@RestController class Page { @GetMapping(\"/broken\") String get() { return \"old\"; } }")
                .resource("db/migration/V1__fine.sql", "create table fine (id int);");
        install(first);

        assertThat(tryToInstall(first.resource("db/migration/V2__typo.sql", "crate table typo (id int);")))
                .contains("V2__typo.sql");
        assertThat(get("/broken")).isEqualTo("old");
    }

    @Test
    void aModsLiquibaseChangesHaveTheirOwnHistory() {
        String change = """
                  - changeSet: {id: "%s", author: test, changes: [{sql: {sql: "%s"}}]}
                """;
        String first = "databaseChangeLog:\n" + change.formatted(1, "create table liquid (id int)");
        install(mod("liquid", "").resource("db/changelog/db.changelog-master.yaml", first));
        install(mod("liquid", "")
                .resource(
                        "db/changelog/db.changelog-master.yaml",
                        first + change.formatted(2, "insert into liquid values (7)")));

        assertThat(sql().queryForList("select id from liquid", Integer.class)).containsExactly(7);
        assertThat(sql().queryForList("select id from changelog_liquid", String.class))
                .containsExactly("1", "2");
        assertThat(sql().queryForList("select id from databasechangelog")).isEmpty();
    }

    @Test
    void templatesAndMessagesChangeWithAnUpdate() {
        for (String word : List.of("one", "two")) {
            install(mod(
                            "pages",
                            "@Controller class Page { @GetMapping(\"/pages\") String get() { return \"pages\"; } }")
                    .resource("application.properties", "spring.messages.basename=words")
                    .resource("words.properties", "word=" + word)
                    .resource(
                            "templates/pages.html",
                            "<a th:replace=\"~{layout :: top}\"></a>" + word
                                    + " [[#{word}]] [[${T(pages.Page).simpleName}]]"));

            assertThat(get("/pages")).isEqualTo("<b>Clinic</b>%s %s Page".formatted(word, word));
        }
    }

    @Test
    void springdocAndActuatorDescribeAModWhileItRuns() {
        String classes = """
                @RestController class Kennel {
                    enum Size { SMALL }
                    record Dog(String %s, Size size) {}
                    @GetMapping("/kennel/%s") Dog dog() { return null; }
                    @Scheduled(cron = "@daily") void feed() {}
                }
                @Configuration class Watch {
                    @Bean %s kennelHealthIndicator() { return () -> %s.Health.down().withDetail("dogs", %s).build(); }
                    @Bean io.micrometer.core.instrument.binder.MeterBinder dogs() {
                        return registry -> io.micrometer.core.instrument.Gauge.builder("dogs", () -> %s).register(registry);
                    }
                }""";
        assertThat(get("/v3/api-docs")).contains("/rows").doesNotContain("/kennel");
        for (int n = 1; n <= 2; n++) {
            install(overlapping("kennel", classes.formatted("name" + n, n, HEALTH + ".HealthIndicator", HEALTH, n, n)));

            assertThat(get("/v3/api-docs"))
                    .contains("/rows", "/kennel/" + n, "name" + n)
                    .doesNotContain("/kennel/" + (n - 1));
            assertThat(get("/actuator/mappings")).contains("/kennel/" + n).doesNotContain("/kennel/" + (n - 1));
            assertThat(get("/actuator/scheduledtasks")).containsOnlyOnce("kennel.Kennel.feed");
            assertThat(get("/actuator/health/kennel")).contains("DEGRADED", "\"dogs\":" + n);
            assertThat(get("/actuator/metrics/dogs")).contains("\"value\":" + n + ".0");
        }
        assertThat(lamella.mods().disable("kennel").join().problems()).isEmpty();

        for (String path : List.of("/v3/api-docs", "/actuator/mappings", "/actuator/scheduledtasks")) {
            assertThat(get(path)).startsWith("{").doesNotContain("ennel");
        }
        assertThat(get("/actuator/health/kennel")).isEqualTo("404");
        assertThat(get("/actuator/metrics/dogs")).isEqualTo("404");
    }

    static Stream<Arguments> unsupported() {
        return Stream.of(
                Arguments.of(
                        mod("bad", "@Entity class Visit { @Id long id; @ManyToOne Owner owner; }"),
                        "Map the other entity's id as a plain column"),
                Arguments.of(mod("bad", """
                        record Name(String name) {}
                        interface Names extends JpaRepository<Owner, Long> {
                            @org.springframework.data.jpa.repository.Query("select new bad.Name(o.name) from Owner o") List<Name> names();
                        }"""), "Return an interface projection"),
                Arguments.of(mod("bad", NOTES).resource("schema.sql", ""), "Make them a Flyway migration"),
                Arguments.of(
                        mod(
                                "bad",
                                NOTES
                                        + "@Configuration class Own { @Bean org.springframework.orm.jpa.JpaTransactionManager manager() { return null; } }"),
                        "Remove those beans"),
                Arguments.of(
                        mod("bad", "@Configuration class Own { @Bean EntityManagerFactory unit() { return null; } }"),
                        "Remove that bean"),
                Arguments.of(
                        mod(
                                "bad",
                                "@Configuration @org.springframework.data.jpa.repository.config.EnableJpaAuditing class Own {}"),
                        "Move that annotation to the application"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("unsupported")
    void whatWouldNotWorkIsRefusedWithAWayOut(TestJar mod, String advice) {
        assertThat(tryToInstall(mod)).contains(advice);
    }

    @Test
    void aTransactionOfAManagerThatIsNoBeanFailsInsteadOfLosingTheWrite() {
        install(mod("notes", NOTES));
        var foreign = new TransactionTemplate(new DataSourceTransactionManager(application.getBean(DataSource.class)));

        assertThatThrownBy(() -> foreign.executeWithoutResult(status -> staff().hire("lost")))
                .isInstanceOfAny(DataAccessException.class, TransactionException.class);
    }
}
