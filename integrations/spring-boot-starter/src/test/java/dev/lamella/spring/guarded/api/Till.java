package dev.lamella.spring.guarded.api;

import org.springframework.security.access.prepost.PreAuthorize;

/** An interface of the application's, whose rule names a bean of the application's. */
public interface Till {
    @PreAuthorize("@hostRules.isClerk(authentication.name)")
    String open();
}
