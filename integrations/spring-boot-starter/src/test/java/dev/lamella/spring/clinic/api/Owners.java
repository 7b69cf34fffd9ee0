package dev.lamella.spring.clinic.api;

import org.springframework.data.jpa.repository.JpaRepository;

public interface Owners extends JpaRepository<Owner, Long> {}
