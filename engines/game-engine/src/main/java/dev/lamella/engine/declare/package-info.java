/** Reads annotated classes into checked values. It runs none of their code, and uses only the exported API. */
package dev.lamella.engine.declare;
