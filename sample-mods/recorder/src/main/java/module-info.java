import org.jspecify.annotations.NullMarked;

@NullMarked
module dev.lamella.sample.recorder {
    requires dev.lamella.api;
    requires static org.jspecify;

    provides dev.lamella.api.ModEntry with
            dev.lamella.sample.recorder.Recorder;
}
