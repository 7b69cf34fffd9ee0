package dev.lamella.engine.entity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.gson.JsonParser;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
    private final Json json = new Json(id -> null);

    record Small(boolean flag, byte tiny, Short little, Map<Boolean, Byte> keyed) {}

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{flag: 'yes'}",
                "{flag: 1}",
                "{tiny: 200}",
                "{tiny: 1.5}",
                "{little: 40000}",
                "{little: 1e999999999}"
            })
    void aValueThatDoesNotFitIsRefused(String text) {
        assertThatIllegalArgumentException().isThrownBy(() -> json.read(JsonParser.parseString(text), Small.class));
    }

    @Test
    void valuesThatFitComeBack() {
        var small = new Small(true, (byte) -128, null, Map.of(true, (byte) 1));
        assertThat(json.read(json.write(small), Small.class)).isEqualTo(small);
        assertThat(json.read(json.write(List.of(5, 0.5, Long.MAX_VALUE)), Object.class))
                .isEqualTo(List.of(5.0, 0.5, Long.MAX_VALUE));
    }
}
