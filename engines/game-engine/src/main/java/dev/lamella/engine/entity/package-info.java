/** Entities, their components, the systems that run over them, and their JSON. It uses {@code part} and below. */
package dev.lamella.engine.entity;
