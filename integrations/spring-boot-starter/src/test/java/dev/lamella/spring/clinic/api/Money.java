package dev.lamella.spring.clinic.api;

public record Money(int cents) {}
