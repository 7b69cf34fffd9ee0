import org.jspecify.annotations.NullMarked;

@NullMarked
module dev.lamella.sample.page {
    requires dev.lamella.api;
    requires static org.jspecify;

    provides dev.lamella.api.ModManager with
            dev.lamella.sample.page.PageManager;
}
