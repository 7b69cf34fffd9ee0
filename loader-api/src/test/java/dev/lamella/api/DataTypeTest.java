package dev.lamella.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.InvocationTargetException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class DataTypeTest {
    record Box<T>(List<T> items) {}

    record Order(@Live int count, Box<TimeUnit> units) {
        Order {
            if (count < 0) {
                throw new IllegalArgumentException("The count is negative.");
            }
        }
    }

    private final DataType<Order> order = DataType.of(Order.class, member -> member.setAccessible(true));

    @Test
    void aRecordsFieldsHaveTheirMarksAndTheirTypeArguments() {
        assertThat(order.fields().get(0))
                .isEqualTo(new DataType.Field("count", DataType.of(int.class), Set.of(Live.class)));
        DataType<?> items = order.fields().get(1).type().fields().get(0).type();
        assertThat(items).isEqualTo(DataType.containerOf(List.class, DataType.of(TimeUnit.class)));
        assertThat(items.argument(0).choices()).contains("SECONDS");
    }

    @Test
    void aRecordIsMadeAndReadWhetherOrNotItHasAClass() throws Exception {
        for (DataType<?> type : List.of(order, DataType.recordOf(order.fields()))) {
            assertThat(type.get(type.make(3, null), "count")).isEqualTo(3);
            assertThatThrownBy(() -> type.make(3)).hasMessageContaining("has 2 fields");
        }
        assertThatThrownBy(() -> order.make(-1, null)).isInstanceOf(InvocationTargetException.class);
    }

    @Test
    void aNumberIsConvertedOnlyIfItStaysTheSame() {
        assertThat(DataType.of(int.class).exactly(new BigDecimal("3.00"))).contains(3);
        assertThat(DataType.of(BigInteger.class).exactly(3L)).contains(BigInteger.valueOf(3));
        assertThat(DataType.of(float.class).exactly(Double.NaN)).contains(Float.NaN);
        assertThat(DataType.of(int.class).exactly(1.5)).isEmpty();
        assertThat(DataType.of(int.class).exactly(3_000_000_000L)).isEmpty();
        assertThat(DataType.of(long.class).exactly(Double.POSITIVE_INFINITY)).isEmpty();
        assertThat(DataType.of(double.class).exactly((1L << 60) + 1)).isEmpty();
    }
}
