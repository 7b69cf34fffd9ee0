package dev.lamella.stress.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.Version;
import dev.lamella.api.VersionRange;
import java.util.List;
import java.util.stream.Stream;

final class RangeTarget implements Target {
    private static final List<Version> VERSIONS = Stream.of("0.0.0-0", "0.0.0", "0.1.2", "1.0.0-rc.1", "1.2.3", "2.0.0")
            .map(Version::parse)
            .toList();

    @Override
    public boolean read(byte[] input) {
        VersionRange range;
        try {
            range = VersionRange.parse(new String(input, UTF_8));
        } catch (IllegalArgumentException e) {
            Target.assertDocumented(e);
            return false;
        }
        VersionRange again = VersionRange.parse(range.toString());
        for (Version version : VERSIONS) {
            assertThat(again.contains(version)).isEqualTo(range.contains(version));
            if (range.contains(version)) {
                assertThat(VERSIONS).allMatch(lower -> lower.compareTo(version) >= 0 || range.reachesAbove(lower));
            }
        }
        return true;
    }

    @Override
    public List<byte[]> corpus() {
        return Target.texts(
                "1.2.3",
                "^0.1.2 || ~1.2",
                ">= 1.0.0-rc.1 <2",
                "1 - 2.x",
                "*",
                "<=1.2 >0",
                "~>1",
                "||",
                ">=",
                "1.x.3",
                "[1.0,2.0)");
    }
}
