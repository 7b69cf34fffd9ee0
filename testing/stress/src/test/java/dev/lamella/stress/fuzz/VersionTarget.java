package dev.lamella.stress.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.Version;
import dev.lamella.api.VersionRange;
import java.util.List;

final class VersionTarget implements Target {
    @Override
    public boolean read(byte[] input) {
        Version version;
        try {
            version = Version.parse(new String(input, UTF_8));
        } catch (IllegalArgumentException e) {
            Target.assertDocumented(e);
            return false;
        }
        // Completing a version can take it past the limit on length.
        if (version.toString().length() <= 256) {
            assertThat(Version.parse(version.toString())).isEqualTo(version);
            assertThat(VersionRange.parse("=" + version).contains(version)).isTrue();
        }
        return true;
    }

    @Override
    public List<byte[]> corpus() {
        return Target.texts(
                "1.2.3", "v1", " 1.0-SNAPSHOT ", "0.0.1-rc.10+b.007", "1.x", "01.2", "99999999999999999999", "");
    }
}
