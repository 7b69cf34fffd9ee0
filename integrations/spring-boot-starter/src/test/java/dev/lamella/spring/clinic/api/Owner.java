package dev.lamella.spring.clinic.api;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.Transient;

@Entity
public class Owner {
    @Id
    @GeneratedValue
    private Long id;

    private String name;

    @Transient
    private long seenAfterCommit;

    protected Owner() {}

    public Owner(String name) {
        this.name = name;
    }

    public Long getId() {
        return id;
    }

    public String getName() {
        return name;
    }

    public void setName(String name) {
        this.name = name;
    }

    public long getSeenAfterCommit() {
        return seenAfterCommit;
    }

    public void setSeenAfterCommit(long vets) {
        seenAfterCommit = vets;
    }
}
