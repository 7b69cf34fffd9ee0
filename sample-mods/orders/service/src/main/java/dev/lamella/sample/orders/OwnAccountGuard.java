package dev.lamella.sample.orders;

import org.aspectj.lang.annotation.Aspect;
import org.aspectj.lang.annotation.Before;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.stereotype.Component;

/** Keeps customers out of each other's accounts, in the application and in its mods. */
@Aspect
@Component
class OwnAccountGuard {
    @Before("@annotation(dev.lamella.sample.orders.api.OwnAccount) && args(customer, ..)")
    void check(String customer) {
        Authentication user = SecurityContextHolder.getContext().getAuthentication();
        if (user == null || !(user.getName().equals(customer) || isManager(user))) {
            throw new AccessDeniedException("This is another customer's account.");
        }
    }

    private static boolean isManager(Authentication user) {
        return AuthorityUtils.authorityListToSet(user.getAuthorities()).contains("ROLE_MANAGER");
    }
}
