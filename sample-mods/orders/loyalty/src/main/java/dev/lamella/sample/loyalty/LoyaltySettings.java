package dev.lamella.sample.loyalty;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.validation.annotation.Validated;

/** @param percent what a customer gets off from the second order on */
@Validated
@ConfigurationProperties("loyalty")
record LoyaltySettings(@Min(0) @Max(100) int percent) {}
