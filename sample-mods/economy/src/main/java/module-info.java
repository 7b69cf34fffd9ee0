import org.jspecify.annotations.NullMarked;

@NullMarked
module dev.lamella.sample.economy {
    requires dev.lamella.api;
    requires dev.lamella.sample.storage;
    requires static org.jspecify;

    exports dev.lamella.sample.economy.api;

    provides dev.lamella.api.ModEntry with
            dev.lamella.sample.economy.Economy;
}
