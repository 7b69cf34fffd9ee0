package dev.lamella.spring.guarded.api;

/** The application resolves an argument of this type itself, so that no request parameter can set it. */
public record Tenant(String name) {}
