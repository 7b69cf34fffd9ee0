package dev.lamella.sample.loyalty;

import org.springframework.data.repository.CrudRepository;

interface Stamps extends CrudRepository<Stamp, Long> {
    int countByCustomer(String customer);
}
