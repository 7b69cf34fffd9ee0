import org.jspecify.annotations.NullMarked;

@NullMarked
module dev.lamella.sample.shop {
    requires dev.lamella.api;
    requires dev.lamella.sample.economy;
    requires static org.jspecify;

    provides dev.lamella.api.ModEntry with
            dev.lamella.sample.shop.Shop;
}
