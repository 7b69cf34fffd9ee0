package dev.lamella.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonParser;
import dev.lamella.testkit.ManualPage;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private static Settings of(String zookeeper, String secret) {
        Settings other = Settings.DEFAULTS;
        return new Settings(
                zookeeper,
                secret,
                other.name(),
                "",
                List.of(),
                25,
                other.sessionTimeout(),
                other.stepTimeout(),
                other.tls());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            127.0.0.1:2181                        | false
            LocalHost, [::1]:2181, 127.0.0.2/shop | false
            127.0.0.1:2181,zk2:2181               | true
            127.0.0.1.example.com:2181            | true
            localhost.example.com                 | true
            """)
    void onlyLoopbackDoesWithoutTls(String zookeeper, boolean usesTls) {
        assertThat(of(zookeeper, WithMembers.SECRET).usesTls()).isEqualTo(usesTls);
    }

    @Test
    void theManualHasEverySettingAndItsExampleHasNoOther() {
        ManualPage page = ManualPage.named("fleet.md");
        List<String> keys = Stream.of(Settings.class.getRecordComponents())
                .map(RecordComponent::getName)
                .toList();
        assertThat(keys).allMatch(key -> page.text().contains("| `" + key + "` |"));
        String example = page.blocks("json").get(0);
        assertThat(JsonParser.parseString(example).getAsJsonObject().keySet()).isSubsetOf(keys);
        assertThat(of(
                                JsonParser.parseString(example)
                                        .getAsJsonObject()
                                        .get("zookeeper")
                                        .getAsString(),
                                WithMembers.SECRET)
                        .usesTls())
                .isTrue();
    }

    @Test
    void aShortSecretAndAMalformedListAreRefused() {
        assertThatThrownBy(() -> of("localhost", "short")).hasMessageContaining("at least 16 characters");
        assertThatThrownBy(() -> of("zk://localhost", WithMembers.SECRET)).hasMessageContaining("must have a comma");
    }
}
