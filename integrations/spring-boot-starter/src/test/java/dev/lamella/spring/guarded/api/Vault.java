package dev.lamella.spring.guarded.api;

import org.springframework.security.access.prepost.PreAuthorize;

/** A guarded class of the application's, of which a mod may make a bean. */
public class Vault {
    @PreAuthorize("@rules.allow()")
    public String open() {
        return "in";
    }
}
