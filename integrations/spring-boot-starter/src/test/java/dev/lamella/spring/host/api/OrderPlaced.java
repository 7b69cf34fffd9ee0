package dev.lamella.spring.host.api;

import java.util.List;

/** An event, on which each listener notes that it has heard it. */
public record OrderPlaced(List<String> heard) {}
