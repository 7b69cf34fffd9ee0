package dev.lamella.spring.clinic;

import dev.lamella.spring.ModServices;
import dev.lamella.spring.clinic.api.Money;
import dev.lamella.spring.clinic.api.Owner;
import dev.lamella.spring.clinic.api.Owners;
import dev.lamella.spring.clinic.api.Staff;
import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Converter;
import org.flywaydb.core.api.migration.BaseJavaMigration;
import org.flywaydb.core.api.migration.JavaMigration;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.data.jpa.repository.config.EnableJpaAuditing;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** An application with JPA, Flyway, Thymeleaf and springdoc, and otherwise Boot's defaults. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableJpaAuditing
public class ClinicApplication {
    @Bean
    SecurityFilterChain open(HttpSecurity http) throws Exception {
        return http.authorizeHttpRequests(requests -> requests.anyRequest().permitAll())
                .build();
    }

    /** A mod's migrations must not run it. */
    @Bean
    JavaMigration hostsOwnMigration() {
        return new V1_1__Marker();
    }

    static class V1_1__Marker extends BaseJavaMigration {
        @Override
        public void migrate(org.flywaydb.core.api.migration.Context context) {
            new JdbcTemplate(new SingleConnectionDataSource(context.getConnection(), true))
                    .execute("create table marker (id int)");
        }
    }

    @Converter(autoApply = true)
    static class MoneyAsText implements AttributeConverter<Money, String> {
        @Override
        public String convertToDatabaseColumn(Money money) {
            return money == null ? null : money.cents() + " cents";
        }

        @Override
        public Money convertToEntityAttribute(String text) {
            return text == null ? null : new Money(Integer.parseInt(text.replace(" cents", "")));
        }
    }

    @RestController
    record Reception(
            Owners owners,
            JdbcTemplate sql,
            TransactionTemplate transaction,
            ApplicationEventPublisher events,
            ObjectProvider<Staff> own,
            ObjectProvider<ModServices<Staff>> ofMods) {
        @GetMapping("/rows")
        String rows() {
            String rows = sql.queryForList("select name from owner order by name", String.class) + " "
                    + sql.queryForList("select name from vet order by name", String.class);
            sql.batchUpdate("delete from vet_skills", "delete from vet", "delete from owner");
            return rows;
        }

        @GetMapping("/register")
        long register(String owner, String vet, boolean fail) {
            var added = new Owner(owner);
            transaction.executeWithoutResult(status -> {
                events.publishEvent(owners.save(added));
                if (vet != null) {
                    own.getIfAvailable(() -> ofMods.getObject().first().orElseThrow())
                            .hire(vet);
                }
                if (fail) {
                    throw new IllegalStateException();
                }
            });
            return added.getSeenAfterCommit();
        }
    }
}
