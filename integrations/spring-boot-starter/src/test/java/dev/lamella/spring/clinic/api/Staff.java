package dev.lamella.spring.clinic.api;

public interface Staff {
    void hire(String name);
}
