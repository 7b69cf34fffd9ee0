package dev.lamella.stress.files;

import java.io.IOException;

/** Fails the operation of one number, and on a full disk each later one that needs space. */
final class FailingOperation implements Faults {
    private final int number;
    private final boolean diskFull;
    private int count;
    private String failed = "none";

    FailingOperation(int number, boolean diskFull) {
        this.number = number;
        this.diskFull = diskFull;
    }

    @Override
    public void before(Operation operation) throws IOException {
        count++;
        if (count == number) {
            failed = operation.toString();
        }
        if (diskFull && count >= number && operation.needsSpace()) {
            throw new DiskFull();
        }
        if (!diskFull && count == number) {
            throw new IOException("Input/output error");
        }
    }

    @Override
    public String toString() {
        return (diskFull ? "the disk is full from" : "a failure of") + " operation " + number + ", " + failed;
    }
}
