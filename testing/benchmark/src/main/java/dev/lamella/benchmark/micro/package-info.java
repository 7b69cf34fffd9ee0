/** The calls that mods make all the time, under JMH. */
package dev.lamella.benchmark.micro;
